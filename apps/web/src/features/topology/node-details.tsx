import { CloseButton, Code, Group, Stack, Text } from "@mantine/core";
import type { NodeFlow, OperatorMetrics, TopologyNode } from "@millrace/shared";
import type { RunDetail } from "millrace/router";
import type { ReactElement } from "react";
import { formatBytes, formatDuration } from "../../common/format.ts";
import { LANGUAGES } from "../../common/languages.ts";
import { SourceExcerpt } from "../../common/source-excerpt.tsx";
import { FactList, type Figure } from "../../common/stats.tsx";
import { factsOf } from "./node-figures.ts";

function furtherFacts({ meanLatencyMs, maxLatencyMs, peakQueuedBytes }: OperatorMetrics): Figure[] {
  return [
    {
      label: "Latency",
      value: `${formatDuration(meanLatencyMs)} · at most ${formatDuration(maxLatencyMs)}`,
      hint: "From a row's arrival at the job until this operator has dealt with it: the mean, and the longest",
    },
    { label: "Peak queue", value: formatBytes(peakQueuedBytes), hint: "The most that has waited for it, estimated" },
  ];
}

interface NodeDetailsProps {
  run: RunDetail;
  node: TopologyNode;
  flow: NodeFlow | undefined;
  /** For an operator of the queries. */
  operator: OperatorMetrics | undefined;
  /** The text of the query that it belongs to, if that was added to the run. */
  addedText: string | undefined;
  /** What is wrong with it, or what to try. */
  remark: string | undefined;
  onClose: () => void;
}

export function NodeDetails({ run, node, flow, operator, addedText, remark, onClose }: NodeDetailsProps): ReactElement {
  const { label, kind, location } = node;
  const facts = [...(flow ? factsOf(node, flow) : []), ...(operator ? furtherFacts(operator) : [])];
  // A query that was added to the run has its place in a text of its own.
  const isInSource = location?.file.endsWith(LANGUAGES[run.language].fileName);
  return (
    <Stack role="group" aria-label="Chosen operator" className="topology-details" gap={8} px="sm" pb="sm">
      <Group gap="xs" wrap="nowrap" align="start">
        <Text size="xs" flex={1} style={{ overflowWrap: "anywhere" }}>
          <b>{label}</b>{" "}
          <Text span inherit c="dimmed">
            {kind}
            {operator && ` for ${operator.queries.join(", ")}`}
          </Text>
        </Text>
        <CloseButton size="sm" aria-label="Close the operator" onClick={onClose} />
      </Group>
      {remark && (
        <Text size="xs" c="orange" style={{ overflowWrap: "anywhere" }}>
          {remark}
        </Text>
      )}
      {facts.length > 0 && <FactList facts={facts} />}
      {location && isInSource && (
        <div>
          <SourceExcerpt run={run} location={location} before={0} after={0} />
        </div>
      )}
      {!isInSource && addedText && (
        <Code block flex="none" style={{ whiteSpace: "pre-wrap" }}>
          {addedText}
        </Code>
      )}
    </Stack>
  );
}

import { Anchor, CloseButton, Group, Stack, Text } from "@mantine/core";
import type { OperatorMetrics, TopologyNode } from "@millrace/shared";
import type { RunDetail } from "millrace/router";
import { useState, type ReactElement } from "react";
import { Link } from "react-router";
import { isActive } from "../../api/live.ts";
import { EmptyState } from "../../common/empty-state.tsx";
import { LANGUAGES } from "../../common/languages.ts";
import { Panel } from "../../common/panel.tsx";
import { editPath } from "../../common/paths.ts";
import { FactList } from "../../common/stats.tsx";
import { FURTHER_FIGURES, OPERATOR_FIGURES } from "../queries/operator-figures.ts";
import { TopologyPanel } from "../topology/topology-panel.tsx";

interface NodeDetailsProps {
  run: RunDetail;
  node: TopologyNode;
  operator: OperatorMetrics | undefined;
  onClose: () => void;
}

function NodeDetails({ run, node: { label, kind, location }, operator, onClose }: NodeDetailsProps): ReactElement {
  const facts =
    operator &&
    [...OPERATOR_FIGURES, ...FURTHER_FIGURES].map(({ label, hint, of, format }) => ({
      label,
      hint,
      value: format(of(operator)),
    }));
  // A query that was added to the run has its place in a text of its own.
  const isInSource = location?.file.endsWith(LANGUAGES[run.language].fileName);
  return (
    <Stack role="group" aria-label="Chosen operator" gap={6} p="sm">
      <Group gap="xs" wrap="nowrap" align="start">
        <Text size="xs" fw={600} flex={1} lineClamp={3} title={label} style={{ overflowWrap: "anywhere" }}>
          {label}
        </Text>
        <CloseButton size="xs" aria-label="Close the operator" onClick={onClose} />
      </Group>
      <Text size="xs" c="dimmed" lineClamp={2}>
        {location && isInSource && (
          <>
            <Anchor component={Link} to={editPath(run.jobId, location)} inherit>
              Line {location.line}
            </Anchor>
            {" · "}
          </>
        )}
        {kind}
        {operator && ` for ${operator.queries.join(", ")}`}
      </Text>
      {facts && <FactList facts={facts} />}
    </Stack>
  );
}

interface RunTopologyProps {
  run: RunDetail;
  operators: OperatorMetrics[];
  focus: string | null;
  onFocus: (name: string | null) => void;
}

/** A click on a node opens its figures. */
export function RunTopology({ run, operators, focus, onFocus }: RunTopologyProps): ReactElement {
  const [chosenId, setChosenId] = useState<string>();
  if (!run.description) {
    return (
      <Panel title="Topology" flex={1}>
        <EmptyState title={isActive(run) ? "Building the job…" : "The job was not built"} />
      </Panel>
    );
  }
  const { topology } = run.description;
  const node = topology.nodes.find(({ id }) => id === chosenId);
  const operator = operators.find(({ id }) => id === chosenId);
  return (
    <TopologyPanel
      flex={1}
      topology={topology}
      focus={focus}
      onFocus={onFocus}
      chosenId={chosenId}
      onChoose={({ id }) => setChosenId(id)}
      details={
        node ? <NodeDetails run={run} node={node} operator={operator} onClose={() => setChosenId(undefined)} /> : null
      }
    />
  );
}

import { Button, CloseButton, Group, Stack, Text } from "@mantine/core";
import type { GraphPart } from "@millrace/shared";
import type { BatchOverview } from "millrace/router";
import type { ReactNode } from "react";
import { formatEventTime } from "../../common/event-time.ts";
import { countOf, formatCount, spaceOut, truncate } from "../../common/format.ts";
import { Panel } from "../../common/panel.tsx";
import { SourceExcerpt } from "../../common/source-excerpt.tsx";
import { FactList } from "../../common/stats.tsx";
import { useRun } from "../runs/run-layout.tsx";
import { WhyLink } from "../why/why-link.tsx";
import { usePartNavigation } from "./graph/use-part.ts";
import { keyName, outcomeText, transactionNumber } from "./names.ts";

const MAX_VALUE_LENGTH = 400;

/** The selected vertex as the batch left it, and the ways on from it. Nothing if none is selected. */
export function OperationPanel({ summary, part }: { summary: BatchOverview; part: GraphPart }): ReactNode {
  const run = useRun();
  const { view, adjust, follow } = usePartNavigation();
  const vertex = part.vertices.find(({ id }) => id === view.selected);
  if (!vertex) return null;
  const { id, table, key, location, hiddenNeighbours } = vertex;
  const transaction = part.transactions[vertex.transaction];
  const row = table !== null && key !== null ? { table, key } : null;
  const hasRun = vertex.state !== "aborted" || vertex.before !== null || vertex.after !== null;
  const values: [string, string | null | false][] = [
    ["Operation", `${vertex.kind} ${row ? keyName(row) : ""}`],
    ["State", `${vertex.state}, at rank ${formatCount(vertex.rank)}`],
    ["Before", row && hasRun && spaceOut(vertex.before ?? "no row")],
    ["After", row && hasRun && vertex.state !== "failed" && spaceOut(vertex.after ?? "no row")],
    ["Result", vertex.result && spaceOut(vertex.result)],
    ["Transaction", `${transactionNumber(vertex.transaction)} of ${transaction.operator}`],
    ["Time", formatEventTime(run.description, transaction.ts)],
    ["Event", spaceOut(transaction.event)],
  ];
  const facts = values.flatMap(([label, value]) =>
    value ? [{ label, value: truncate(value, MAX_VALUE_LENGTH) }] : [],
  );
  const from = Math.max(0, vertex.placeOnKey - Math.floor(view.count / 2));
  return (
    <Panel
      title="Operation"
      note={vertex.label}
      flex="none"
      aside={<CloseButton size="sm" aria-label="Close the operation" onClick={() => adjust({ selected: null })} />}
    >
      <Stack gap={8} px="sm" pb="sm">
        <FactList facts={facts} />
        <Text size="xs" style={{ overflowWrap: "anywhere" }}>
          {outcomeText(transaction)}. <WhyLink run={run} about={{ batch: summary.batch, index: vertex.transaction }} />
        </Text>
        {location && <SourceExcerpt run={{ ...run, ...summary }} location={location} before={0} after={2} />}
        <Group gap={6}>
          {row && (
            <Button
              variant="default"
              size="compact-xs"
              onClick={() => follow({ kind: "key", ...row }, { from, selected: id })}
            >
              Follow its key
            </Button>
          )}
          <Button
            variant="default"
            size="compact-xs"
            onClick={() => follow({ kind: "around", transaction: vertex.transaction }, { selected: id })}
          >
            Around its transaction
          </Button>
          {hiddenNeighbours > 0 && (
            <Button variant="default" size="compact-xs" onClick={() => adjust({ expanded: [...view.expanded, id] })}>
              Add {countOf(hiddenNeighbours, "neighbour")}
            </Button>
          )}
        </Group>
      </Stack>
    </Panel>
  );
}

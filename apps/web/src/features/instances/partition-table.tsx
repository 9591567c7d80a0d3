import { Table, Text } from "@mantine/core";
import type { ReactElement } from "react";
import { figureText, formatDuration, formatRate, NO_VALUE } from "../../common/format.ts";
import { Panel } from "../../common/panel.tsx";
import { FigureCells, Headings, StateBadge, WRAPS } from "./cells.tsx";
import { crossedIn, troublesOf, type PartitionRow } from "./figures.ts";

const FIGURES = {
  Events: 80,
  Lag: 80,
  Committed: 105,
  Aborted: 90,
  Crossed: 85,
  Rejected: 80,
  Late: 65,
  "Snapshot age": 110,
};

export function PartitionTable({ rows }: { rows: PartitionRow[] }): ReactElement {
  return (
    <Panel title="Partitions" note="counts are since each partition's first event, under all its owners">
      <Table aria-label="Partitions" layout="fixed">
        <Headings texts={{ Partition: 80, State: 110, Owner: null }} figures={FIGURES} />
        <Table.Tbody>
          {rows.map((row) => (
            <Row key={row.partition} {...row} />
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}

function Row({ partition, state, owner, report }: PartitionRow): ReactElement {
  const current = state === "stale" ? null : report;
  // A partition that is opening has yet to read its counts.
  const counted = report?.state === "opening" ? null : report;
  const totals = counted?.totals;
  const troubles = current ? troublesOf(current) : [];
  return (
    <>
      <Table.Tr>
        <Table.Td>{partition}</Table.Td>
        <Table.Td>
          <StateBadge state={state} />
        </Table.Td>
        <Table.Td style={WRAPS}>{owner?.name ?? NO_VALUE}</Table.Td>
        <FigureCells
          figures={[
            figureText(current?.rates.eventsPerSecond, formatRate),
            ...[current?.lag, totals?.committed, totals?.aborted].map((figure) => figureText(figure)),
            ...[counted && crossedIn(counted), totals?.rejected, totals?.late].map((figure) => figureText(figure)),
            figureText(current?.snapshotAgeMs, formatDuration),
          ]}
        />
      </Table.Tr>
      {troubles.map((trouble) => (
        <Table.Tr key={trouble}>
          <Table.Td />
          <Table.Td colSpan={2 + Object.keys(FIGURES).length} style={WRAPS}>
            <Text size="xs" c="var(--mantine-color-error)">
              {trouble}
            </Text>
          </Table.Td>
        </Table.Tr>
      ))}
    </>
  );
}

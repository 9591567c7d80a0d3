import { Box, Table, Text } from "@mantine/core";
import type { InstancesView } from "millrace/router";
import type { ReactElement } from "react";
import { TimeChart, type ChartSeries } from "../../common/chart/time-chart.tsx";
import { formatMoment } from "../../common/chart/units.ts";
import { formatCount } from "../../common/format.ts";
import { Legend } from "../../common/legend.tsx";
import { SERIES_COLORS, THROUGHPUT_COLOR } from "../../common/palette.ts";
import { Panel } from "../../common/panel.tsx";
import { FigureCells, Headings, WRAPS } from "./cells.tsx";
import { formatRanges, type AbortRow } from "./figures.ts";

const SAMPLE_MS = 1000;
const LEAST_RANGE_MS = 30_000;

export function ThroughputPanel({ samples }: Pick<InstancesView, "samples">): ReactElement {
  const series: ChartSeries[] = [
    { label: "Committed", color: THROUGHPUT_COLOR, line: "solid", values: samples.map((s) => s.committedPerSecond) },
    { label: "Aborted", color: SERIES_COLORS.failure, line: "dashed", values: samples.map((s) => s.abortedPerSecond) },
  ];
  const intervals = samples.map(({ at }, index) => ({
    fromAt: Math.max(at - SAMPLE_MS, samples[index - 1]?.at ?? 0),
    toAt: at,
  }));
  const toAt = samples.at(-1)?.at ?? 0;
  const range = { fromAt: Math.min(intervals.at(0)?.fromAt ?? 0, toAt - LEAST_RANGE_MS), toAt };
  return (
    <Panel title="Transactions" note="of all instances" aside={<Legend items={series} />}>
      <Box px="xs" pb="xs">
        <TimeChart label="Transactions" unit="rate" intervals={intervals} series={series} range={range} height={140} />
      </Box>
    </Panel>
  );
}

function Nothing({ children }: { children: string }): ReactElement {
  return (
    <Text size="sm" c="dimmed" px="sm" pb="sm">
      {children}
    </Text>
  );
}

export function AbortsPanel({ aborts }: { aborts: AbortRow[] }): ReactElement {
  return (
    <Panel title="Aborts" note="by reason">
      {aborts.length === 0 ? (
        <Nothing>No transaction has aborted.</Nothing>
      ) : (
        <Table aria-label="Aborts" layout="fixed">
          <Headings texts={{ Operator: 130, Reason: null }} figures={{ Count: 100 }} />
          <Table.Tbody>
            {aborts.map(({ operator, reason, count }) => (
              <Table.Tr key={JSON.stringify([operator, reason])}>
                <Table.Td style={WRAPS}>{operator}</Table.Td>
                <Table.Td style={WRAPS}>{reason}</Table.Td>
                <FigureCells figures={[formatCount(count)]} />
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
    </Panel>
  );
}

export function ChangesPanel({
  changes,
  watchedFromAt,
}: Pick<InstancesView, "changes" | "watchedFromAt">): ReactElement {
  return (
    <Panel title="Changes of owner" note={`seen since ${formatMoment(watchedFromAt)}`}>
      {changes.length === 0 ? (
        <Nothing>No partition has changed hands.</Nothing>
      ) : (
        <Table aria-label="Changes of owner" layout="fixed">
          <Headings texts={{ Time: 130, Partitions: null, From: null, To: null }} figures={{}} />
          <Table.Tbody>
            {changes.map(({ at, partitions, from, to }) => (
              <Table.Tr key={`${at} ${partitions[0]}`}>
                <Table.Td>{formatMoment(at)}</Table.Td>
                <Table.Td>{formatRanges(partitions)}</Table.Td>
                <Table.Td style={WRAPS}>{from ?? "Unowned"}</Table.Td>
                <Table.Td style={WRAPS}>{to}</Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
    </Panel>
  );
}

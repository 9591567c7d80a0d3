import { SimpleGrid } from "@mantine/core";
import { SCHEMES } from "@millrace/shared/schemes";
import type { HistoryPoint, InvocationFigures } from "millrace/router";
import { memo, type ReactElement } from "react";
import { SERIES_COLORS, THROUGHPUT_COLOR } from "../../common/palette.ts";
import { Band } from "../monitor/history/band.tsx";
import { HistoryChart, type Series } from "../monitor/history/history-chart.tsx";
import { latenciesOf } from "../monitor/history/series.ts";

interface InvocationChartsProps {
  operator: string;
  isSimulated: boolean;
}

export const InvocationCharts = memo(function InvocationCharts({
  operator,
  isSimulated,
}: InvocationChartsProps): ReactElement {
  const read =
    <Value,>(figure: (figures: InvocationFigures) => Value) =>
    ({ invocations }: HistoryPoint): Value | undefined => {
      const figures = invocations.find((each) => each.operator === operator);
      return figures && figure(figures);
    };
  const rate = (count: "calls" | "failed"): Series["of"] =>
    read((figures) => (1000 * figures[count]) / figures.durationMs);

  const calls: Series[] = [
    { label: "Measured", color: THROUGHPUT_COLOR, line: "solid", isShaded: true, of: rate("calls") },
    { label: "Model", color: SERIES_COLORS.model, line: "dashed", of: read(({ means }) => means?.modelRate) },
    { label: "Failed", color: SERIES_COLORS.failure, line: "dotted", of: rate("failed") },
  ];
  const times: Series[] = [
    { label: "i", color: THROUGHPUT_COLOR, line: "solid", of: read(({ means }) => means?.intervalMs) },
    { label: "t", color: SERIES_COLORS.second, line: "dashed", of: read(({ means }) => means?.transactionMs) },
    {
      label: isSimulated ? "d (simulated)" : "d",
      color: SERIES_COLORS.third,
      line: "dotted",
      of: read(({ means }) => means?.roundTripMs),
    },
  ];
  const waiting: Series[] = [
    { label: "In flight", color: THROUGHPUT_COLOR, line: "solid", of: read(({ peakInFlight }) => peakInFlight) },
    { label: "Queue depth", color: SERIES_COLORS.second, line: "dashed", of: read((each) => each.peakQueueDepth) },
  ];
  const latency = latenciesOf(read(({ latencyMs }) => latencyMs));
  const band = <Band subject="Scheme" choices={SCHEMES} of={read(({ schemes }) => schemes)} />;
  return (
    <>
      <HistoryChart title="Calls" note={`of ${operator}`} unit="rate" series={calls} band={band} />
      <SimpleGrid cols={3} spacing="sm">
        <HistoryChart title="Call latency" note="from arrival to result" unit="time" series={latency} />
        <HistoryChart title="Interval, transaction, round trip" unit="time" series={times} />
        <HistoryChart title="Calls under way" note="at their peak" unit="count" series={waiting} />
      </SimpleGrid>
    </>
  );
});

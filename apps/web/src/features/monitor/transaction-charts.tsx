import { SimpleGrid } from "@mantine/core";
import { FIXED_STRATEGIES } from "@millrace/shared/strategies";
import { memo, type ReactElement } from "react";
import { SERIES_COLORS, THROUGHPUT_COLOR, TIME_PARTS } from "../../common/palette.ts";
import { Band } from "./history/band.tsx";
import { HistoryChart, type Series } from "./history/history-chart.tsx";
import { latenciesOf, peakOf, rateOf } from "./history/series.ts";

const transactionRate = rateOf(({ committed, aborted }) => committed + aborted);

const THROUGHPUT: Series[] = [
  { label: "Transactions", color: THROUGHPUT_COLOR, line: "solid", isShaded: true, of: transactionRate },
  { label: "Aborted", color: SERIES_COLORS.failure, line: "dashed", of: rateOf(({ aborted }) => aborted) },
  peakOf("transactions", transactionRate),
];

const LATENCY = latenciesOf(({ latencyMs }) => latencyMs.transactions);

const TIME: Series[] = TIME_PARTS.map(({ part, label, color }) => ({
  label,
  color,
  of: ({ batches }) => (batches ? batches.timeMs[part] / batches.count : undefined),
}));

export const TransactionCharts = memo(function TransactionCharts(): ReactElement {
  const band = (
    <Band subject="Strategy" countedBy="batches" choices={FIXED_STRATEGIES} of={({ batches }) => batches?.strategies} />
  );
  return (
    <>
      <HistoryChart title="Throughput" unit="rate" series={THROUGHPUT} band={band} />
      <SimpleGrid cols={2} spacing="sm">
        <HistoryChart title="Latency" note="from arrival to commit" unit="time" series={LATENCY} />
        <HistoryChart title="Time breakdown" note="mean for a batch" unit="time" series={TIME} />
      </SimpleGrid>
    </>
  );
});

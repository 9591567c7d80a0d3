import { SimpleGrid } from "@mantine/core";
import { SCHEDULERS } from "@millrace/shared/schedulers";
import { memo, type ReactElement } from "react";
import { SERIES_COLORS, THROUGHPUT_COLOR } from "../../common/palette.ts";
import { Band } from "./history/band.tsx";
import { HistoryChart, type Series } from "./history/history-chart.tsx";
import { latenciesOf, peakOf, rateOf } from "./history/series.ts";

const eventRate = rateOf(({ events }) => events);

const FLOW: Series[] = [
  { label: "Events in", color: THROUGHPUT_COLOR, line: "solid", isShaded: true, of: eventRate },
  peakOf("events", eventRate),
  { label: "Output rows", color: SERIES_COLORS.second, line: "dashed", of: rateOf(({ outputRows }) => outputRows) },
];

const LATENCY = latenciesOf(({ latencyMs }) => latencyMs.queries);

const MEMORY: Series[] = [
  { label: "Synopses", color: SERIES_COLORS.third, line: "solid", of: ({ queries }) => queries?.peakSynopsisBytes },
  { label: "Queues", color: SERIES_COLORS.second, line: "dashed", of: ({ queries }) => queries?.peakQueuedBytes },
];

/** What goes into the job and what comes out, and how its queries fare. */
export const FlowCharts = memo(function FlowCharts({ withQueries }: { withQueries: boolean }): ReactElement {
  const band = withQueries && (
    <Band subject="Scheduler" choices={SCHEDULERS} of={({ queries }) => queries?.schedulers} />
  );
  return (
    <>
      <HistoryChart title="Flow" unit="rate" series={FLOW} band={band} />
      {withQueries && (
        <SimpleGrid cols={2} spacing="sm">
          <HistoryChart title="Query latency" note="from a row's arrival" unit="time" series={LATENCY} />
          <HistoryChart title="Query memory" note="estimated, at its peak" unit="bytes" series={MEMORY} />
        </SimpleGrid>
      )}
    </>
  );
});

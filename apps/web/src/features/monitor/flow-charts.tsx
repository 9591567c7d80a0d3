import { SimpleGrid } from "@mantine/core";
import { SCHEDULERS } from "@millrace/shared/schedulers";
import { memo, type ReactElement } from "react";
import { PERCENTILES, SERIES_COLORS, THROUGHPUT_COLOR } from "../../common/palette.ts";
import { TimelineBand, TimelineChart, type Series } from "./timeline-chart.tsx";
import { rateOf, type Step } from "./timeline.ts";

const FLOW: Series[] = [
  { label: "Events in", color: THROUGHPUT_COLOR, line: "solid", of: (step) => rateOf(step, ({ events }) => events) },
  {
    label: "Output rows",
    color: SERIES_COLORS.second,
    line: "dashed",
    of: (step) => rateOf(step, ({ outputRows }) => outputRows),
  },
];

const LATENCY: Series[] = PERCENTILES.map((percentile) => ({
  ...percentile,
  of: ({ sample }) => sample.queries?.latencyMs?.[percentile.label],
}));

const MEMORY: Series[] = [
  { label: "Synopses", color: SERIES_COLORS.third, line: "solid", of: ({ sample }) => sample.queries?.synopsisBytes },
  {
    label: "Queues at their peak",
    color: SERIES_COLORS.second,
    line: "dashed",
    of: ({ sample }) => sample.queries?.peakQueuedBytes,
  },
];

interface FlowChartsProps {
  steps: readonly Step[];
  withQueries: boolean;
}

/** What goes into the job and what comes out, and how its queries fare. */
export const FlowCharts = memo(function FlowCharts({ steps, withQueries }: FlowChartsProps): ReactElement {
  const flow = { title: "Flow", note: "rows a second", unit: "rate", height: 240, steps, series: FLOW } as const;
  if (!withQueries) return <TimelineChart {...flow} />;
  return (
    <>
      <TimelineChart {...flow}>
        <TimelineBand
          subject="Scheduler"
          steps={steps}
          choices={SCHEDULERS}
          of={({ sample }) => sample.settings.scheduler}
        />
      </TimelineChart>
      <SimpleGrid cols={2} spacing="sm">
        <TimelineChart title="Query latency" note="ms" unit="time" steps={steps} series={LATENCY} />
        <TimelineChart title="Query memory" note="estimated" unit="bytes" steps={steps} series={MEMORY} />
      </SimpleGrid>
    </>
  );
});

import { SimpleGrid, Stack } from "@mantine/core";
import type { InvocationRecord } from "@millrace/shared";
import { SCHEMES } from "@millrace/shared/schemes";
import type { RunSample } from "millrace/router";
import { memo, type ReactElement } from "react";
import { SERIES_COLORS, THROUGHPUT_COLOR } from "../../common/palette.ts";
import { TimelineBand, TimelineChart, type Series } from "../monitor/timeline-chart.tsx";
import type { Step } from "../monitor/timeline.ts";
import { modelRate } from "./model.ts";

interface InvocationChartsProps {
  operator: string;
  isSimulated: boolean;
  steps: readonly Step[];
}

export const InvocationCharts = memo(function InvocationCharts({
  operator,
  isSimulated,
  steps,
}: InvocationChartsProps): ReactElement {
  const recordOf = (sample: RunSample): InvocationRecord | undefined =>
    sample.invocations.find((record) => record.operator === operator);
  const read =
    (figure: (record: InvocationRecord, sample: RunSample) => number | undefined): Series["of"] =>
    ({ sample }) => {
      const record = recordOf(sample);
      return record && figure(record, sample);
    };
  const rate =
    (count: "calls" | "failed"): Series["of"] =>
    (step) =>
      callRate(step, recordOf, count);

  const calls: Series[] = [
    { label: "Measured", color: THROUGHPUT_COLOR, line: "solid", of: rate("calls") },
    {
      label: "Model",
      color: SERIES_COLORS.model,
      line: "dashed",
      of: read((record, { settings }) => modelRate(record, settings)),
    },
  ];
  if (steps.some(({ sample }) => recordOf(sample)?.failed)) {
    calls.push({ label: "Failed", color: SERIES_COLORS.failure, line: "dotted", of: rate("failed") });
  }
  const times: Series[] = [
    { label: "i", color: THROUGHPUT_COLOR, line: "solid", of: read(({ times }) => times?.intervalMs) },
    { label: "t", color: SERIES_COLORS.second, line: "dashed", of: read(({ times }) => times?.transactionMs) },
    {
      label: isSimulated ? "d (simulated)" : "d",
      color: SERIES_COLORS.third,
      line: "dotted",
      of: read(({ times }) => times?.roundTripMs),
    },
  ];
  const waiting: Series[] = [
    { label: "In flight", color: THROUGHPUT_COLOR, line: "solid", of: read(({ inFlight }) => inFlight) },
    { label: "Queue depth", color: SERIES_COLORS.second, line: "dashed", of: read(({ queueDepth }) => queueDepth) },
  ];
  return (
    <Stack gap="sm">
      <TimelineChart title="Calls" note="a second" unit="rate" steps={steps} series={calls}>
        <TimelineBand subject="Scheme" steps={steps} choices={SCHEMES} of={({ sample }) => recordOf(sample)?.scheme} />
      </TimelineChart>
      <SimpleGrid cols={2} spacing="sm">
        <TimelineChart title="Interval, transaction, round trip" note="ms" unit="time" steps={steps} series={times} />
        <TimelineChart title="Calls under way" unit="count" steps={steps} series={waiting} />
      </SimpleGrid>
    </Stack>
  );
});

/** A record has its own clock, which ticks apart from the samples'. */
function callRate(
  { sample, before }: Step,
  recordOf: (sample: RunSample) => InvocationRecord | undefined,
  count: "calls" | "failed",
): number | undefined {
  const [now, earlier] = [recordOf(sample), before ? recordOf(before) : undefined];
  const durationMs = (now?.atMs ?? 0) - (earlier?.atMs ?? 0);
  return now && durationMs > 0 ? ((now[count] - (earlier?.[count] ?? 0)) * 1000) / durationMs : undefined;
}

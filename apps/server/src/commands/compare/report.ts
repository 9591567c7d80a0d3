import type { ComparisonPoint, ComparisonResult, Measurement } from "@millrace/shared";
import { alignColumns } from "../../bench/format.ts";
import { pointName } from "../../compare/contest.ts";

const FIGURE = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const figure = (value: number | undefined, unit = ""): string | null =>
  value === undefined ? null : FIGURE.format(value) + unit;

const COLUMNS: Record<string, (measurement: Measurement) => string | null> = {
  "events/s": ({ throughput }) => figure(throughput.median),
  "min to max": ({ throughput }) => `${figure(throughput.min)} to ${figure(throughput.max)}`,
  model: ({ invocation }) => figure(invocation?.modelThroughput),
  p50: ({ latencyMs }) => figure(latencyMs?.p50, " ms"),
  p99: ({ p99Ms }) => figure(p99Ms?.median, " ms"),
  "peak queues": ({ peakQueuedBytes: peak }) => peak && figure(peak.median / 1000, " kB"),
};

/** A comparison for a person: a table for each point, and then what follows from all of them. */
export function comparisonReport(result: ComparisonResult): string {
  const { job, rounds, cores, points, agreement, verdict, variants } = result;
  const simulatedMs = points[0].measurements[0].invocation?.simulatedRoundTripMs;
  const { difference } = agreement;
  const lines = difference?.lines.map((line, at) => [`  ${variants[difference.variants[at]].label}`, line ?? "(none)"]);
  return [
    `${job}: the median of ${rounds === 1 ? "1 round" : `${rounds} rounds`} on ${cores === 1 ? "1 core" : `${cores} cores`}`,
    ...(simulatedMs ? [`The round trip of ${simulatedMs} ms is simulated.`] : []),
    ...points.flatMap((point) => ["", ...pointLines(result, point)]),
    "",
    agreement.summary,
    ...(lines ? alignColumns(lines) : []),
    verdict.reason,
    "",
  ].join("\n");
}

function pointLines({ sweeps, variants, phases }: ComparisonResult, point: ComparisonPoint): string[] {
  const { measurements, verdict } = point;
  const columns = Object.entries(COLUMNS).filter(([, cellOf]) => measurements.some((each) => cellOf(each) !== null));
  const name = pointName(sweeps, point);
  const table = alignColumns([
    [name ?? "", ...columns.map(([title]) => title), ...phases.map((phase) => phase.name)],
    ...measurements.map((each) => [
      variants[each.variant].label,
      ...columns.map(([, cellOf]) => cellOf(each) ?? ""),
      ...phases.map(
        (phase, at) => figure(throughputBetween(each, phases[at - 1]?.transactions ?? 0, phase.transactions)) ?? "",
      ),
    ]),
  ]);
  return name === null ? table : [...table, verdict.reason];
}

function throughputBetween({ batches }: Measurement, from: number, to: number): number | undefined {
  const start = batches.findLast(({ transactions }) => transactions <= from) ?? { transactions: 0, atMs: 0 };
  const end = batches.find(({ transactions }) => transactions >= to);
  return end && (1000 * (end.transactions - start.transactions)) / (end.atMs - start.atMs);
}

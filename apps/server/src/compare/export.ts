import { spreadsheetLine, type CsvCell } from "@millrace/engine";
import type { ComparisonResult } from "@millrace/shared";

const COLUMNS = [
  ...["sweep", "value", "variant", "round", "events", "events_per_second", "p99_latency_ms", "peak_queued_bytes"],
  ...["model_events_per_second", "state_digest", "output_digest", "results", "winner"],
];

/** The whole result, led by the two answers that a script asks for. */
export function comparisonJson(result: ComparisonResult): string {
  const { agreement, verdict, variants } = result;
  const winner = verdict.winner === null ? null : variants[verdict.winner].value;
  return `${JSON.stringify({ version: 1, identical: agreement.kind !== "different", winner, ...result })}\n`;
}

/** A line for each point, variant and round. */
export function comparisonCsv({ points, sweeps, variants }: ComparisonResult): string {
  const lines = points.flatMap(({ sweep, value, measurements, agreement, verdict }) =>
    measurements.flatMap(({ variant, totals, throughput, p99Ms, peakQueuedBytes, invocation, digests }) =>
      throughput.rounds.map((rate, round) => [
        sweep === null ? null : sweeps[sweep].name,
        value !== null && /^-?\d+(\.\d+)?$/.test(value) ? { value, isText: false } : value,
        variants[variant].label,
        round + 1,
        totals.events,
        rate,
        p99Ms?.rounds[round],
        peakQueuedBytes?.rounds[round],
        invocation?.modelThroughput,
        // A spreadsheet would take a digest such as 12e4… for a number.
        `#${digests.state}`,
        `#${digests.output}`,
        agreement.kind,
        verdict.winner === variant,
      ]),
    ),
  );
  return [COLUMNS, ...lines].map((line) => spreadsheetLine(line.map(cellOf))).join("");
}

function cellOf(value: string | number | boolean | CsvCell | undefined): CsvCell {
  if (value === undefined || typeof value === "object") return value ?? null;
  return { value: String(value), isText: typeof value === "string" };
}

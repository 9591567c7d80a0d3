import type { RunTotals } from "@millrace/shared";
import type { RunStatus, RunSummary } from "../api/run-types.ts";
import { mergeLatencies } from "../history/merge-spans.ts";
import { percentilesOf } from "../history/span.ts";
import { highestTotalsOf } from "../services/runs/run-recorder.ts";
import type { Workspace } from "../services/workspace.ts";

const LATENCY_WINDOW_MS = 60_000;

const STATUSES: RunStatus[] = [
  ...(["starting", "running", "paused", "deploying", "restarting", "stopping"] as const),
  ...(["finished", "stopped", "failed", "interrupted"] as const),
];

const COUNTERS: [name: string, total: keyof RunTotals, help: string][] = [
  ["events", "events", "Events that entered the job's streams."],
  ["commits", "committed", "Transactions that committed."],
  ["aborts", "aborted", "Transactions that aborted."],
  ["rejected", "rejected", "Records that didn't fit their stream."],
  ["late", "late", "Events that came too late."],
  ["duplicates", "duplicates", "Events that dedupe answered with an earlier outcome."],
  ["errors", "errors", "Errors in the job's code."],
  ["output_rows", "outputRows", "Rows that the job put out."],
];

export type Labels = Record<string, string>;

/** Takes one value. A name that ends in `_total` is a counter's, and a value that is unknown is left out. */
export type Put = (name: string, help: string, value: number | boolean | null | undefined, labels?: Labels) => void;

/** The figures of a job's live run, or else of its newest. */
export function putRunMetrics(put: Put, workspace: Workspace, run: RunSummary): void {
  for (const status of STATUSES) put("status", "1 for the status of the run.", status === run.status, { status });
  put("run_number", "The run's number within its job.", run.number);
  put("version", "The version of the job that the run is on.", run.jobVersion);
  const totals = highestTotalsOf(run);
  for (const [name, total, help] of COUNTERS) put(`${name}_total`, help, totals[total]);
  put("restarts_total", "Restarts of the run's process after a crash.", run.restarts);
  put("output_cut", "1 if the stored output has reached --max-output.", run.health?.isOutputCut ?? false);
  for (const { name: sink, lag, deadLetters } of run.health?.sinks ?? []) {
    put("sink_lag_rows", "Rows that wait for the sink.", lag, { sink });
    put("sink_dead_letters", "Rows that the sink has given up.", deadLetters, { sink });
  }
  if (run.endedAt !== null) return;
  putHealth(put, run, workspace.metrics.spans.extent(run.id)?.toAt ?? run.startedAt);
  putLatencies(put, workspace, run.id);
}

function putHealth(put: Put, { health }: RunSummary, reportedAt: number): void {
  if (health === null) return;
  const { durability, memory, refusal, sources, sinks } = health;
  // A process that hangs or is down reports nothing, while its snapshot grows older.
  const silenceMs = Math.max(0, Date.now() - reportedAt);
  put("report_age_seconds", "Time since the run's process last reported.", silenceMs / 1000);
  if (durability !== null) {
    const { snapshotAgeMs: ageMs, snapshotBytes, logBytes } = durability;
    put("snapshot_age_seconds", "Time since the last snapshot.", ageMs === null ? null : (ageMs + silenceMs) / 1000);
    put("snapshot_bytes", "The size of the last snapshot.", snapshotBytes);
    put("log_bytes", "The size of the log.", logBytes);
  }
  put("resident_memory_bytes", "The resident memory of the run's process.", memory?.residentBytes);
  put("state_bytes", "The memory of tables and synopses.", memory?.stateBytes);
  put("state_limit_bytes", "The limit on the memory of tables and synopses.", memory?.limitBytes);
  put("state_full", "1 if the run takes no input, since it is at its memory limit.", refusal !== null);
  for (const { stream, backlog, waiting, time, trouble } of sources) {
    put("source_lag_records", "Records that wait at the source or in the job.", (backlog ?? 0) + waiting, { stream });
    put("source_time_seconds", "The event time that the stream has reached.", time && time / 1000, { stream });
    put("source_up", "0 while the source is disconnected.", trouble === null, { stream });
  }
  for (const { name: sink, state, isBlocking } of sinks) {
    put("sink_up", "0 while the sink is failing.", state !== "retrying", { sink });
    put("sink_blocking", "1 while the rows that wait for the sink hold up the job.", isBlocking, { sink });
  }
}

function putLatencies(put: Put, workspace: Workspace, runId: number): void {
  const spans = workspace.metrics.spans.between(runId, Date.now() - LATENCY_WINDOW_MS);
  for (const kind of ["transactions", "queries"] as const) {
    const percentiles = percentilesOf(spans.map(({ latencies }) => latencies[kind]).reduce(mergeLatencies, null));
    if (percentiles === null) continue;
    const { p50, p95, p99, max } = percentiles;
    for (const [percentile, latencyMs] of Object.entries({ 50: p50, 95: p95, 99: p99, 100: max }))
      put("latency_seconds", "Latency over the last minute.", latencyMs / 1000, { kind, percentile });
  }
}

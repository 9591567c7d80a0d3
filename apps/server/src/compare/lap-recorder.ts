import type { OutputSlice, Run, RunOptions } from "@millrace/engine";
import type { BatchPoint, BatchRecord, CallSpan, InvocationRecord, QueuePoint } from "@millrace/shared";
import type { RunTotals, TimeBreakdownMs } from "@millrace/shared";
import { ThinnedSeries } from "./thinned-series.ts";

const SERIES_POINTS = 120;
const TIMELINE_CALLS = 200;
const LATENCY_SAMPLES = 2048;
const QUEUE_SAMPLE_MS = 20;

/** What one timed pass over the input has shown. */
export interface Lap {
  readonly totals: RunTotals;
  /** Of evenly spaced output rows or, without any, of batches. */
  readonly latenciesMs: readonly number[];
  readonly timeMs: TimeBreakdownMs | null;
  readonly batches: BatchPoint[];
  readonly peakQueuedBytes: number | null;
  readonly queueMemory: QueuePoint[];
  readonly invocation: InvocationRecord | null;
  readonly timeline: CallSpan[];
  /** Between the events of a paced generator; 0 at full speed. */
  readonly intervalMs: number;
}

type Stretch = Pick<BatchRecord, "transactions" | "aborted" | "strategy"> & { endMs: number; p99Ms: number };

/** Listens to a run while it is timed. It does a bounded amount of work for each batch, and none for each row. */
export class LapRecorder {
  private startMs = performance.now();
  private readonly stretches = new ThinnedSeries<Stretch>(SERIES_POINTS, (earlier, later) => ({
    ...later,
    transactions: earlier.transactions + later.transactions,
    aborted: earlier.aborted + later.aborted,
    p99Ms: Math.max(earlier.p99Ms, later.p99Ms),
  }));
  private readonly queues = new ThinnedSeries<QueuePoint>(SERIES_POINTS, (earlier, later) => ({
    atMs: later.atMs,
    bytes: Math.max(earlier.bytes, later.bytes),
  }));
  private readonly batchLatencies = new ThinnedSeries<number>(LATENCY_SAMPLES, (earlier) => earlier);
  private readonly timeMs: TimeBreakdownMs = { useful: 0, construction: 0, exploration: 0, abort: 0 };
  private readonly calls = new Map<string, CallSpan[]>();
  private latenciesMs: number[] = [];
  private rowsBetweenSamples = 1;
  private rowsToSkip = 0;
  private peakQueuedBytes: number | null = null;
  private queueTimer: NodeJS.Timeout | undefined;

  readonly listeners: Pick<RunOptions, "onOutput" | "onBatch" | "onQueries" | "onCall"> = {
    onOutput: (slices): void => this.sampleLatencies(slices),
    onBatch: ({ transactions, aborted, strategy, latencyMs, timeMs }): void => {
      const endMs = performance.now() - this.startMs;
      this.stretches.add({ transactions, aborted, strategy, endMs, p99Ms: latencyMs.p99 });
      this.batchLatencies.add(latencyMs.p50);
      for (const part of Object.keys(timeMs) as (keyof TimeBreakdownMs)[]) this.timeMs[part] += timeMs[part];
    },
    onQueries: ({ peakQueuedBytes }): void => {
      this.peakQueuedBytes = Math.max(this.peakQueuedBytes ?? 0, peakQueuedBytes);
    },
    onCall: (operator, step, { number, arrivedMs }): void => {
      if (number >= TIMELINE_CALLS) return;
      const nowMs = performance.now();
      const spans = this.calls.get(operator) ?? [];
      this.calls.set(operator, spans);
      // A row that the end of the input has caused never arrived.
      const times = { arrivedMs: Math.min(arrivedMs, nowMs), startedMs: nowMs, answeredMs: nowMs, releasedMs: nowMs };
      (spans[number] ??= { call: number, ...times })[`${step}Ms`] = nowMs;
    },
  };

  /** For a run that has just started. */
  follow(run: Run): void {
    this.startMs = performance.now();
    if (run.queries.list().length === 0) return;
    this.queues.add({ atMs: 0, bytes: 0 });
    this.queueTimer = setInterval(() => {
      const bytes = run.queries.operators().reduce((sum, { queuedBytes }) => sum + queuedBytes, 0);
      this.queues.add({ atMs: performance.now() - this.startMs, bytes });
    }, QUEUE_SAMPLE_MS).unref();
  }

  finish(totals: RunTotals, invocation: InvocationRecord | null = null, intervalMs = 0): Lap {
    clearInterval(this.queueTimer);
    if (this.queueTimer) this.queues.add({ atMs: Math.max(1000 * totals.seconds, this.lastQueueSampleMs), bytes: 0 });
    const batches = this.batchPoints();
    return {
      totals,
      latenciesMs: this.latenciesMs.length > 0 ? this.latenciesMs : this.batchLatencies.items,
      timeMs: batches.length > 0 ? this.timeMs : null,
      batches,
      peakQueuedBytes: this.peakQueuedBytes,
      queueMemory: this.queues.items,
      invocation,
      timeline: fromFirstArrival((invocation && this.calls.get(invocation.operator)) ?? []),
      intervalMs,
    };
  }

  private get lastQueueSampleMs(): number {
    return this.queues.items.at(-1)?.atMs ?? 0;
  }

  private sampleLatencies(slices: readonly OutputSlice[]): void {
    const nowMs = performance.now();
    for (const { rows, from, to } of slices) {
      let row = from + this.rowsToSkip;
      for (; row < to; row += this.rowsBetweenSamples) {
        if (this.latenciesMs.length === LATENCY_SAMPLES) {
          this.latenciesMs = this.latenciesMs.filter((_, at) => at % 2 === 0);
          this.rowsBetweenSamples *= 2;
        }
        if (Number.isFinite(rows.arrivedMs[row])) this.latenciesMs.push(Math.max(0, nowMs - rows.arrivedMs[row]));
      }
      this.rowsToSkip = row - to;
    }
  }

  private batchPoints(): BatchPoint[] {
    let total = 0;
    return this.stretches.items.map(({ transactions, aborted, strategy, endMs, p99Ms }, at, all) => ({
      transactions: (total += transactions),
      atMs: endMs,
      throughput: (1000 * transactions) / (endMs - (all[at - 1]?.endMs ?? 0)),
      p99Ms,
      abortRatio: aborted / Math.max(1, transactions),
      strategy,
    }));
  }
}

function fromFirstArrival(spans: readonly CallSpan[]): CallSpan[] {
  const zeroMs = Math.min(...spans.map(({ arrivedMs }) => arrivedMs));
  return spans.map(({ call, arrivedMs, startedMs, answeredMs, releasedMs }) => ({
    call,
    arrivedMs: arrivedMs - zeroMs,
    startedMs: startedMs - zeroMs,
    answeredMs: answeredMs - zeroMs,
    releasedMs: releasedMs - zeroMs,
  }));
}

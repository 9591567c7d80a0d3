import type {
  BatchRecord,
  ExecutionSettings,
  InvocationRecord,
  Latencies,
  LatencyHistogram,
  QueryRecord,
} from "@millrace/shared";
import type { Counts } from "../api/history-types.ts";
import { invocationFiguresOf } from "./invocation-figures.ts";
import { mergeBatches, mergeInvocations, mergeLatencies, mergeQueries } from "./merge-spans.ts";
import { combineCounts, type Span } from "./span.ts";

/** A run may be over before its first report, so at first spans end with batches: this share of its age apart. */
const EARLY_SPAN_SHARE = 1 / 40;
const EARLY_MS = 4000;
/** Counts move in batches, so a rate over a shorter time says more about the cuts than about the job. */
const MIN_PEAK_MS = 100;
/** The times of a span are its key. */
const MIN_SPAN_MS = 0.01;

/** The run that is measured. */
interface Measured {
  totals(): Counts;
  readonly settings: ExecutionSettings;
}

type Gathered = Pick<Span, "batches" | "queries" | "invocations" | "latencies">;

function nothingGathered(): Gathered {
  return { batches: null, queries: null, invocations: [], latencies: { transactions: null, queries: null } };
}

/** Milliseconds since 1970. It follows the wall clock forward, as after the machine has slept, but never back. */
function steadyClock(): () => number {
  let offsetMs = -Infinity;
  return () => (offsetMs = Math.max(offsetMs, Date.now() - performance.now())) + performance.now();
}

/** Gathers a run's records into spans, in the run's own process. */
export class SpanMeter {
  synopsisBytes: number | null = null;
  private fromAt: number | null = null;
  private gathered = nothingGathered();
  private slowest: BatchRecord | null = null;
  private readonly ended: Span[] = [];
  private readonly lastInvocations = new Map<string, InvocationRecord>();

  /**
   * Only what goes beyond `counted` is new, so work that is done again after a crash counts once. `onSlowest` gets
   * the batch that each span names.
   */
  constructor(
    private readonly run: Measured,
    private counted: Counts,
    private readonly onSlowest: (record: BatchRecord) => void,
    private readonly now = steadyClock(),
  ) {}

  /** Starts the first span, `agoMs` back, unless it has been. */
  start(agoMs = 0): number {
    return (this.fromAt ??= this.now() - agoMs);
  }

  addBatch(record: BatchRecord, histogram: LatencyHistogram): void {
    const { gathered } = this;
    const { id, timeMs, strategy, latencyMs, endedAtMs } = record;
    const slowest = { id, latencyMs: latencyMs.max };
    const figures = { count: 1, firstId: id, lastId: id, slowest, timeMs, strategies: { [strategy]: 1 } };
    gathered.batches = mergeBatches(gathered.batches, figures);
    if (gathered.batches?.slowest === slowest) this.slowest = record;
    const { latencies } = gathered;
    latencies.transactions = mergeLatencies(latencies.transactions, { histogram, maxMs: latencyMs.max });
    const fromAt = this.start(endedAtMs);
    if (endedAtMs < EARLY_MS && this.now() - fromAt >= endedAtMs * EARLY_SPAN_SHARE) this.endSpan();
  }

  addQueries(record: QueryRecord, histogram: LatencyHistogram): void {
    const { gathered } = this;
    const { synopsisBytes, peakQueuedBytes, scheduler, durationMs, latencyMs } = record;
    const figures = { peakSynopsisBytes: synopsisBytes, peakQueuedBytes, schedulers: { [scheduler]: durationMs } };
    gathered.queries = mergeQueries(gathered.queries, figures);
    const { latencies } = gathered;
    latencies.queries = mergeLatencies(latencies.queries, latencyMs && { histogram, maxMs: latencyMs.max });
    this.synopsisBytes = synopsisBytes;
  }

  addInvocation(record: InvocationRecord, latencies: Latencies | null): void {
    const figures = invocationFiguresOf(record, this.lastInvocations.get(record.operator), this.run.settings);
    if (!figures) return;
    this.lastInvocations.set(record.operator, record);
    this.gathered.invocations = mergeInvocations(this.gathered.invocations, [{ ...figures, latencies }]);
  }

  /** All that the spans will have counted once they reach the present. */
  get reached(): Counts {
    return combineCounts(this.counted, this.run.totals(), Math.max);
  }

  /** The spans since the last call, up to now. */
  take(): Span[] {
    if (this.fromAt !== null) this.endSpan();
    return this.ended.splice(0);
  }

  private endSpan(): void {
    const fromAt = this.start();
    const toAt = Math.max(this.now(), fromAt + MIN_SPAN_MS);
    const { reached } = this;
    const counts = combineCounts(reached, this.counted, (now, before) => now - before);
    const peak = (count: number): number => (toAt - fromAt < MIN_PEAK_MS ? 0 : (1000 * count) / (toAt - fromAt));
    const peakRates = { events: peak(counts.events), transactions: peak(counts.committed + counts.aborted) };
    this.ended.push({ fromAt, toAt, ...counts, peakRates, ...this.gathered });
    if (this.slowest) this.onSlowest(this.slowest);
    [this.fromAt, this.counted, this.gathered, this.slowest] = [toAt, reached, nothingGathered(), null];
  }
}

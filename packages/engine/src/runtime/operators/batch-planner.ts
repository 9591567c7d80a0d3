import { performance } from "node:perf_hooks";
import { earlier, END, precedes, type Position, type StampedRows } from "../../columns/batch.ts";
import type { ExpiryGate } from "../../transactions/expiry-gate.ts";
import type { TransactionBatch } from "../../transactions/transaction-batch.ts";
import type { Queue } from "../queue.ts";
import type { RunContext } from "../run-context.ts";
import { countByInput, merge } from "./merge.ts";

/** A batch that isn't full closes once its first event has waited this long. */
const LINGER_MS = 1;

/** Forms a group's batches from its operators' queues and its tables' expiries, in serial order. */
export class BatchPlanner {
  /** The members are the gates', then the queues'. */
  constructor(
    private readonly context: RunContext,
    private readonly gates: readonly ExpiryGate[],
    private readonly queues: readonly Queue[],
  ) {}

  /** No transaction that is yet to run comes before this. */
  get frontier(): Position {
    const { clock } = this.context;
    const expiries = this.gates.map(({ next }) => next).filter(({ time }) => time <= clock.latest || !clock.hasStopped);
    const frontier = [...expiries, ...this.queues.map(({ head }) => head)].reduce(earlier, END);
    return frontier.time === Infinity ? END : frontier;
  }

  /** The events in the queues. */
  get waiting(): number {
    return this.queues.reduce((sum, { length }) => sum + length, 0);
  }

  /** Whether a batch should be formed now. If only time stands in the way, it asks to be woken. */
  isDue(): boolean {
    const { queues, context } = this;
    const heads = queues.map(({ head }) => head);
    const first = heads.reduce(earlier, END);
    if (this.gates.some(({ next }) => next.time <= context.clock.latest && !precedes(first.time, first.order, next)))
      return true;
    const leading = queues.at(heads.findIndex(({ time, order }) => time === first.time && order === first.order));
    if (!leading?.length) return false;
    if (this.waiting >= context.settings.batchSize) return true;
    if (queues.every(({ isClosed }) => isClosed)) return true;
    const closesAtMs = Math.min(...queues.map(({ oldestArrivalMs }) => oldestArrivalMs)) + LINGER_MS;
    if (performance.now() >= closesAtMs) return true;
    context.wakeups.at(closesAtMs);
    return false;
  }

  plan(limit: number): TransactionBatch {
    const events = this.queues.map((queue) => ({ rows: queue.peek(limit), bound: queue.positionAfter(limit) }));
    const { clock } = this.context;
    const horizon = Math.min(clock.latest, ...events.map(({ bound }) => bound.time));
    const expiries = this.gates.map((gate) => ({
      rows: gate.plan(horizon, limit, performance.now()),
      // A query that runs on makes events after the clock has stopped, and no row expires then.
      bound: clock.hasStopped && gate.next.time > clock.latest ? END : gate.next,
    }));
    const inputs = [...expiries, ...events];
    const { length, input, row } = merge(inputs, limit);
    return { length, member: input, row, inputs: inputs.map(({ rows }) => rows) };
  }

  /** Drops the first `length` transactions of a planned batch, and returns the rows that each gate saw deleted. */
  consume(batch: TransactionBatch, length: number): StampedRows[] {
    const counts = countByInput({ input: batch.member }, batch.inputs.length, length);
    this.queues.forEach((queue, at) => queue.drop(counts[this.gates.length + at]));
    return this.gates.map((gate) => gate.endBatch());
  }
}

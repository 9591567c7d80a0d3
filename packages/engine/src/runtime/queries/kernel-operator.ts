import { performance } from "node:perf_hooks";
import { countBefore } from "../../query/changes.ts";
import { createKernel } from "../../query/create-kernel.ts";
import type { Changes, Kernel, RowFailure, SynopsisSize } from "../../query/kernel.ts";
import { Profile, type Schedulable, type Waiting } from "../../query/scheduling/schedulable.ts";
import type { ChangeQueue, Consumer } from "./change-queue.ts";
import type { Vertex } from "./planning/shared-plan.ts";
import { disconnect, Producer } from "./producer.ts";
import type { QueryContext } from "./query-context.ts";
import { rowBytesOf } from "./row-bytes.ts";
import type { SavedKernel } from "./saving/saved-queries.ts";

/** Parts shorter than this are joined, since a call costs more than copying them. */
const SHORT_PART_ROWS = 256;

/** One operator of the plan: a kernel between queues. It advances as far as its inputs and the job's clock allow. */
export class KernelOperator extends Producer implements Consumer, Schedulable {
  readonly kernel: Kernel;
  readonly inputs: readonly ChangeQueue[];
  readonly needsInstants: boolean;
  readonly profile = new Profile();
  readonly rowBytesOut: number;
  readonly totals = { rowsIn: 0, busyMs: 0, latencySumMs: 0, maxLatencyMs: 0, peakQueuedBytes: 0 };
  synopsis: SynopsisSize = { rows: 0, sizeBytes: 0 };
  /** After the input has ended: it runs at least this far, and stops there if the end is certain. */
  end = { time: -Infinity, isCertain: false };
  // Its surroundings, which the network sets whenever the plan changes.
  place = 0;
  readers: readonly KernelOperator[] = [];
  outlets = 0;
  private hasHeardOfEnd = false;

  constructor(
    context: QueryContext,
    vertex: Vertex,
    producers: readonly Producer[],
    onFailure: (failure: RowFailure) => void,
  ) {
    super(context, vertex);
    this.kernel = createKernel(vertex.node, { startTime: () => this.startTime, onFailure });
    // Rows of two inputs have an order only once their instant is whole.
    this.needsInstants = !this.kernel.isRowByRow || producers.length > 1;
    this.inputs = producers.map((producer) => producer.connect(this));
    this.rowBytesOut = rowBytesOf(this.fields);
  }

  get lastInstant(): number {
    if (!this.needsInstants) return Infinity;
    // A kernel that must hear of the end of input can't pass an instant that may turn out to be the last.
    return Math.max(this.end.time, this.context.latest) - (this.kernel.endInput && !this.end.isCertain ? 1 : 0);
  }

  get rowBytesIn(): number {
    return this.inputs.reduce((sum, { rowBytes }) => sum + rowBytes, 0) / this.inputs.length;
  }

  get queuedBytes(): number {
    let sizeBytes = 0;
    for (const { length, rowBytes } of this.inputs) sizeBytes += length * rowBytes;
    return sizeBytes;
  }

  get oldestArrivalMs(): number {
    let [oldestMs, newestMs] = [Infinity, 0];
    for (const { length, oldestArrivalMs } of this.inputs) {
      if (length > 0) oldestMs = Math.min(oldestMs, oldestArrivalMs);
      else newestMs = Math.max(newestMs, oldestArrivalMs);
    }
    return oldestMs === Infinity ? newestMs : oldestMs;
  }

  get isReady(): boolean {
    if (this.isClosed || this.isHeld || this.context.start === null) return false;
    if (this.needsInstants) return this.completeUntil > Math.max(this.frontier, this.startTime) && this.hasRoom;
    const [input] = this.inputs;
    return input.length === 0 ? input.frontier > this.frontier : this.hasRoom;
  }

  /** The instants before this one are whole, and certain to come to pass. */
  private get completeUntil(): number {
    let until = this.lastInstant + 1;
    for (const { frontier } of this.inputs) until = Math.min(until, frontier);
    return until;
  }

  *waiting(): Iterable<Waiting> {
    for (const queue of this.inputs) yield* queue.waiting();
  }

  wake(): void {
    this.totals.peakQueuedBytes = Math.max(this.totals.peakQueuedBytes, this.queuedBytes);
    this.context.offer(this);
  }

  /** Works until its time is up or it can't go on, in calls that are sized to fit. Returns the time then. */
  run(startMs: number, deadlineMs: number): number {
    let nowMs = startMs;
    // What is left of the quantum at the end would only pay for a call that is too small to be worth it.
    while (nowMs < deadlineMs - (deadlineMs - startMs) / 4 && this.isReady) {
      const limit = Math.min(this.profile.rowsWithin(deadlineMs - nowMs), this.context.settings.batchSize);
      const arrivedMs = Math.min(this.oldestArrivalMs || nowMs, nowMs);
      const outBefore = this.rowsOut;
      const rowsIn = this.needsInstants ? this.takeInstants(limit, arrivedMs) : this.takeRows(limit, arrivedMs);
      const callStartMs = nowMs;
      nowMs = performance.now();
      this.account(rowsIn, this.rowsOut - outBefore, nowMs - callStartMs, nowMs - arrivedMs);
      this.closeIfDone(arrivedMs);
    }
    this.weigh();
    return nowMs;
  }

  save(): SavedKernel {
    const { kernel, hasHeardOfEnd } = this;
    const inputs = this.inputs.map((queue) => queue.save());
    return { ...this.progress, inputs, hasHeardOfEnd, synopsis: kernel.save?.(), synopsisRows: kernel.synopsis.rows };
  }

  restore(saved: SavedKernel): void {
    this.kernel.restore?.(saved.synopsis);
    this.hasHeardOfEnd = saved.hasHeardOfEnd;
    this.inputs.forEach((queue, at) => queue.restore(saved.inputs[at]));
    this.restoreProgress(saved);
    this.weigh();
  }

  closeIfDone(arrivedMs: number): void {
    const { time, isCertain } = this.end;
    const isDone = this.needsInstants
      ? isCertain && Math.max(this.frontier, this.startTime) > time
      : this.inputs[0].head === Infinity;
    if (isDone) this.close(arrivedMs);
  }

  protected detach(): void {
    for (const queue of this.inputs) disconnect(queue);
  }

  private weigh(): void {
    const { rows, sizeBytes } = this.kernel.synopsis;
    this.context.meter.synopsisBytes += sizeBytes - this.synopsis.sizeBytes;
    this.synopsis = { rows, sizeBytes };
  }

  private takeRows(limit: number, arrivedMs: number): number {
    const [input] = this.inputs;
    const rows = input.peek(Infinity, Math.min(limit, Math.max(input.firstPartLength, SHORT_PART_ROWS)));
    const output =
      rows.length > 0 ? this.kernel.advance([rows], rows.time[rows.length - 1] + 1, Infinity).output : null;
    const head = input.timeAfter(rows.length);
    this.emit(output, head === Infinity ? this.frontier : head, arrivedMs);
    input.drop(rows.length);
    return rows.length;
  }

  private takeInstants(limit: number, arrivedMs: number): number {
    let until = this.completeUntil;
    for (const queue of this.inputs)
      if (queue.length > limit) until = Math.min(until, Math.max(queue.timeAfter(limit), queue.head + 1));
    if (this.end.isCertain && until > this.end.time && !this.hasHeardOfEnd && !this.context.wasCutShort) {
      this.hasHeardOfEnd = true;
      this.kernel.endInput?.(this.end.time);
    }
    const offered: Changes[] = this.inputs.map((queue) => queue.peek(until));
    const { output, reached } = this.kernel.advance(offered, until, this.context.settings.batchSize);
    this.emit(output, reached, arrivedMs);
    return this.inputs.reduce((sum, queue, at) => {
      const taken = countBefore(offered[at], reached);
      queue.drop(taken);
      return sum + taken;
    }, 0);
  }

  private account(rowsIn: number, rowsOut: number, busyMs: number, latencyMs: number): void {
    const { totals } = this;
    this.profile.record(rowsIn, rowsOut, busyMs);
    totals.busyMs += busyMs;
    if (rowsIn === 0) return;
    totals.rowsIn += rowsIn;
    totals.latencySumMs += rowsIn * latencyMs;
    totals.maxLatencyMs = Math.max(totals.maxLatencyMs, latencyMs);
    if (rowsOut === 0) this.context.meter.finished(rowsIn, latencyMs);
  }
}

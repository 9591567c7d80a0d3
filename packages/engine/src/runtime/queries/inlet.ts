import { performance } from "node:perf_hooks";
import type { ScanNode } from "@millrace/shared/cql";
import { concatChanges, countBefore, sliceChanges } from "../../query/changes.ts";
import type { Changes } from "../../query/kernel.ts";
import { saveChanges } from "../../query/synopses/saved-rows.ts";
import { scanColumns } from "./conversion.ts";
import type { QueryInput } from "./planning/catalog.ts";
import type { Vertex } from "./planning/shared-plan.ts";
import { Producer } from "./producer.ts";
import type { Border, QueryContext } from "./query-context.ts";
import type { SavedInlet } from "./saving/saved-queries.ts";
import type { Tap } from "./taps.ts";

/** A scan. It passes over a stream's elements from before its start, and dates a table's earlier rows at its start. */
export class Inlet extends Producer implements Border {
  /** The latest timestamp that its rows really had. */
  latest = -Infinity;
  private readonly columnsOf;
  private readonly isTable: boolean;
  /** Rows from a snapshot, which go before those of the tap. */
  private restored: Changes | null = null;

  constructor(
    context: QueryContext,
    vertex: Vertex,
    input: QueryInput,
    private readonly tap: Tap,
  ) {
    super(context, vertex);
    this.columnsOf = scanColumns(vertex.node as ScanNode, input);
    this.isTable = input.source.yields === "relation";
  }

  wake(): void {
    this.context.prime(this);
  }

  pump(): boolean {
    if (this.isClosed || this.context.start === null) return false;
    const { queue } = this.tap;
    const { queueRows } = this.context.settings;
    const { restored } = this;
    if (restored && !this.hasRoom) return false;
    this.restored = null;
    if (restored) this.admit(restored, restored.time[restored.length - 1], performance.now());
    let hasWorked = restored !== null;
    while (queue.length > 0 && this.hasRoom) {
      const { rows, from } = queue.firstPart;
      const to = Math.min(rows.length, from + queueRows);
      queue.drop(to - from);
      this.admit(this.convert(sliceChanges(rows, from, to)), queue.head.time, rows.arrivedMs[from]);
      hasWorked = true;
    }
    const { time } = queue.head;
    if (time === Infinity) this.close(performance.now());
    else if (this.frontierOf(time) > this.frontier) this.emit(null, this.frontierOf(time), performance.now());
    else return hasWorked;
    return true;
  }

  save(): SavedInlet {
    const arrived = this.convert(this.tap.waiting());
    const waiting = saveChanges(this.restored ? concatChanges([this.restored, arrived]) : arrived);
    return { ...this.progress, latest: this.latest, waiting };
  }

  restore(saved: SavedInlet): void {
    this.latest = saved.latest;
    if (saved.waiting.length > 0) this.restored = saved.waiting;
    this.restoreProgress(saved);
  }

  protected detach(): void {
    this.tap.close();
  }

  private frontierOf(time: number): number {
    return time === Infinity ? this.frontier : Math.max(time, this.startTime);
  }

  private convert(rows: Changes): Changes {
    const { length, time, diff } = rows;
    return { length, columns: this.columnsOf(rows), time, diff: this.isTable ? diff : undefined };
  }

  /** `next` is the time of the row after them. */
  private admit(all: Changes, next: number, arrivedMs: number): void {
    const { startTime } = this;
    const early = countBefore(all, startTime);
    const admitted =
      this.isTable && early > 0
        ? { ...all, time: all.time.slice().fill(startTime, 0, early) }
        : sliceChanges(all, early, all.length);
    this.latest = all.time[all.length - 1];
    this.context.meter.rowsIn += admitted.length;
    this.emit(admitted, this.frontierOf(next), arrivedMs);
  }
}

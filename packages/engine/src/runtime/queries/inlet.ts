import { performance } from "node:perf_hooks";
import { countBefore, sliceChanges } from "../../query/changes.ts";
import type { Changes } from "../../query/kernel.ts";
import { scanConversions, type Conversion } from "./conversion.ts";
import type { QueryInput } from "./planning/catalog.ts";
import type { Vertex } from "./planning/shared-plan.ts";
import { Producer } from "./producer.ts";
import type { Border, QueryContext } from "./query-context.ts";
import type { Tap } from "./taps.ts";

/** A scan. It passes over a stream's elements from before its start, and dates a table's earlier rows at its start. */
export class Inlet extends Producer implements Border {
  /** The latest timestamp that its rows really had. */
  latest = -Infinity;
  private readonly conversions: readonly Conversion[];

  constructor(
    context: QueryContext,
    vertex: Vertex,
    private readonly input: QueryInput,
    private readonly tap: Tap,
  ) {
    super(context, vertex);
    const { origin, fields, places } = input;
    this.conversions = scanConversions(
      origin,
      places.map((place) => fields[place]),
      this.fields,
    );
  }

  wake(): void {
    this.context.prime(this);
  }

  pump(): boolean {
    if (this.isClosed || this.context.start === null) return false;
    const { queue } = this.tap;
    const { queueRows } = this.context.settings;
    let hasWorked = false;
    while (queue.length > 0 && this.hasRoom) {
      const { rows, from } = queue.firstPart;
      const to = Math.min(rows.length, from + queueRows);
      queue.drop(to - from);
      this.latest = rows.time[to - 1];
      const admitted = this.admit(sliceChanges(rows, from, to));
      this.context.meter.rowsIn += admitted.length;
      this.emit(admitted, this.frontierOf(queue.head.time), rows.arrivedMs[from]);
      hasWorked = true;
    }
    const { time } = queue.head;
    if (time === Infinity) this.close(performance.now());
    else if (this.frontierOf(time) > this.frontier) this.emit(null, this.frontierOf(time), performance.now());
    else return hasWorked;
    return true;
  }

  protected detach(): void {
    this.tap.close();
  }

  private frontierOf(time: number): number {
    return time === Infinity ? this.frontier : Math.max(time, this.startTime);
  }

  private admit(all: Changes): Changes {
    const { startTime, input } = this;
    const early = countBefore(all, startTime);
    const isTable = input.source.yields === "relation";
    const { length, columns, time, diff } = isTable ? all : sliceChanges(all, early, all.length);
    return {
      length,
      columns: this.conversions.map((convert, at) => convert(columns[input.places[at]], length)),
      time: isTable && early > 0 ? time.slice().fill(startTime, 0, early) : time,
      diff: isTable ? diff : undefined,
    };
  }
}

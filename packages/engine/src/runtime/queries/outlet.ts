import { performance } from "node:perf_hooks";
import { END, noRows, pickStamped, type StampedRows } from "../../columns/batch.ts";
import { valueAt, type Rows } from "../../columns/rows.ts";
import { diffsOf } from "../../query/changes.ts";
import { typeSpecOf } from "../../query/fields.ts";
import type { Changes, RowFailure } from "../../query/kernel.ts";
import type { Port } from "../port.ts";
import type { ChangeQueue, Consumer } from "./change-queue.ts";
import { conversionOf, type Conversion } from "./conversion.ts";
import type { BoundQuery } from "./planning/catalog.ts";
import { carriesDiff, placeOf } from "./planning/declared-columns.ts";
import { disconnect, type Producer } from "./producer.ts";
import type { Border, QueryContext } from "./query-context.ts";
import type { SavedOutlet } from "./saving/saved-queries.ts";

/** Where a query's rows go, and the order key of the first. */
export interface Destination {
  readonly port: Port;
  readonly firstOrder: number;
}

/** The end of a query. It gives the rows their declared columns and their place in the job's serial order. */
export class Outlet implements Border, Consumer {
  readonly needsInstants = false;
  readonly lastInstant = Infinity;
  readonly queue: ChangeQueue;
  /** How many rows it has passed on, and how many it may. */
  rowCount = 0;
  endsAfter = Infinity;
  private readonly port: Port;
  private readonly startTime: number;
  /** For each declared column; null for `diff`. */
  private readonly columns: readonly ({ place: number; convert: Conversion } | null)[];
  private readonly carriesDiff: boolean;
  private readonly empty: StampedRows;
  private nextOrder: number;

  constructor(
    private readonly context: QueryContext,
    private readonly query: BoundQuery,
    root: Producer,
    { port, firstOrder }: Destination,
    private readonly onFailure: (failure: RowFailure) => void,
  ) {
    const { columns } = query.plan;
    this.queue = root.connect(this);
    this.startTime = root.vertex.startTime;
    this.port = port;
    if (port.isClosed) disconnect(this.queue);
    // A query that starts afresh in a resumed job takes over its predecessor's readers.
    this.nextOrder = port.isClosed ? firstOrder : Math.max(firstOrder, port.frontier.order);
    this.carriesDiff = carriesDiff(query);
    this.empty = noRows(query.fields);
    this.columns = query.fields.map(({ name, type }, at) => {
      const place = query.node ? placeOf(columns, name) : at;
      return place < 0 ? null : { place, convert: conversionOf(typeSpecOf(columns[place].type), type) };
    });
  }

  get isClosed(): boolean {
    return this.port.isClosed;
  }

  wake(): void {
    this.context.prime(this);
  }

  pump(): boolean {
    const { queue, port } = this;
    const { meter, settings } = this.context;
    if (port.isClosed) return false;
    const before = port.frontier;
    while (queue.length > 0 && port.hasRoom && this.rowCount < this.endsAfter) {
      const arrivedMs = queue.oldestArrivalMs;
      const limit = Math.min(queue.firstPartLength, settings.batchSize, this.endsAfter - this.rowCount);
      const rows = queue.peek(Infinity, limit);
      queue.drop(rows.length);
      this.rowCount += rows.length;
      meter.rowsOut += rows.length;
      meter.finished(rows.length, performance.now() - arrivedMs);
      port.emit(this.stamp(rows, arrivedMs), { time: rows.time[rows.length - 1], order: this.nextOrder });
    }
    // Until its first instant is whole a query says nothing, which mustn't hold up the outputs of older ones.
    const head = Math.max(queue.head, this.startTime);
    if (head === Infinity) this.close();
    else if (head > port.frontier.time) port.emit(this.empty, { time: head, order: this.nextOrder });
    return port.frontier !== before;
  }

  save(): SavedOutlet {
    return { queue: this.queue.save(), rowCount: this.rowCount };
  }

  restore({ queue, rowCount }: SavedOutlet): void {
    this.rowCount = rowCount;
    if (!this.isClosed) this.queue.restore(queue);
  }

  close(): void {
    if (this.port.isClosed) return;
    this.port.emit(this.empty, END);
    disconnect(this.queue);
    this.context.noteClosed();
  }

  private stamp(rows: Changes, arrivedMs: number): StampedRows {
    const { length, time } = rows;
    const misfits = new Map<number, string>();
    const columns = this.columns.map((column, at) => {
      const note = (row: number, cause: string): void =>
        void misfits.set(row, `${this.query.fields[at].name}: ${cause}`);
      return column ? column.convert(rows.columns[column.place], length, note) : diffsOf(rows);
    });
    const order = new Float64Array(length);
    for (let row = 0, first = this.nextOrder; row < length; row++) order[row] = first + row;
    this.nextOrder += length;
    const diff = this.carriesDiff ? diffsOf(rows) : undefined;
    const stamped = { length, columns, time, order, arrivedMs: new Float64Array(length).fill(arrivedMs), diff };
    if (misfits.size === 0) return stamped;
    for (const [row, cause] of misfits) if (rows.diff?.[row] !== -1) this.reportMisfit(rows, row, time[row], cause);
    return pickStamped(
      stamped,
      Array.from({ length }, (_, row) => row).filter((row) => !misfits.has(row)),
    );
  }

  private reportMisfit({ columns }: Rows, row: number, time: number, cause: string): void {
    const { plan, at } = this.query;
    const fields = plan.columns.map(({ name, type }) => ({ name, type: typeSpecOf(type) }));
    const values = fields.map(({ type }, column) => valueAt(type, columns[column], row));
    this.onFailure({ message: `the row doesn't fit the declared columns: ${cause}`, at, time, fields, values });
  }
}

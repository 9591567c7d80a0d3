import { performance } from "node:perf_hooks";
import { concatStamped, END, noRows, type Batch, type StampedRows } from "../../columns/batch.ts";
import type { Field } from "../../columns/field.ts";
import { rowsOf, type Rows } from "../../columns/rows.ts";
import type { RowValues } from "../../state/row-layout.ts";
import type { Table, TableObserver } from "../../state/table.ts";
import type { Port } from "../port.ts";
import { Queue } from "../queue.ts";

/** The queue through which a scan reads a stream or table of the job. */
export interface Tap {
  readonly queue: Queue;
  /** All that it has yet to give. */
  waiting(): StampedRows;
  close(): void;
}

type Capacity = () => number;

/** A port's rows from now on, after those that a table already has. */
export function tapPort(port: Port, fields: readonly Field[], capacity: Capacity, present?: Rows): Tap {
  return attach(new Queue(fields, { capacity }), port, present);
}

/**
 * A transactional table's rows unless the reader `hasRows` already, and then its committed changes. `port` is one of the group that writes it: each batch
 * of the group ends with an emission there, whose frontier says how far the changes are complete.
 */
export function tapTable(
  table: Table,
  port: Port | null,
  fields: readonly Field[],
  capacity: Capacity,
  hasRows: boolean,
): Tap {
  const feed = new TableFeed(table, fields, capacity);
  const records = Array.from(hasRows ? [] : table.sortedRows(), (row) =>
    feed.recordOf(row, table.valuesOf(row) as RowValues),
  );
  const tap = attach(feed, port, rowsOf(fields, records));
  table.observers.push(feed);
  return {
    queue: feed,
    waiting: () => (feed.length > 0 ? concatStamped([tap.waiting(), feed.noted(0)]) : feed.noted(0)),
    close(): void {
      tap.close();
      table.observers.splice(table.observers.indexOf(feed), 1);
    },
  };
}

function attach(queue: Queue, port: Port | null, present?: Rows): Tap {
  const frontier = port?.frontier ?? END;
  const rows = present
    ? {
        ...stamp(present, new Float64Array(present.length).fill(-Infinity), performance.now()),
        diff: new Float64Array(present.length).fill(1),
      }
    : noRows([]);
  // Not through a table feed's own push, which puts its changes in the place of the rows.
  Queue.prototype.push.call(queue, { ...rows, frontier });
  port?.queues.push(queue);
  return {
    queue,
    waiting: () => queue.peek(Infinity),
    close: () => void port?.queues.splice(port.queues.indexOf(queue), 1),
  };
}

function stamp(rows: Rows, time: Float64Array, arrivedMs: number): StampedRows {
  const { length, columns } = rows;
  return {
    length,
    columns,
    time,
    order: new Float64Array(length),
    arrivedMs: new Float64Array(length).fill(arrivedMs),
  };
}

class TableFeed extends Queue implements TableObserver {
  private records: RowValues[] = [];
  private times: number[] = [];
  private diffs: number[] = [];

  constructor(
    private readonly table: Table,
    private readonly columns: readonly Field[],
    capacity: Capacity,
  ) {
    super(columns, { capacity });
  }

  changed(row: number, cells: Float64Array, beforeAt: number, time: number): void {
    const { table } = this;
    this.note(row, table.layout.readVersion(cells, beforeAt, table), time, -1);
    this.note(row, table.valuesOf(row), time, 1);
  }

  override push({ frontier, length, arrivedMs }: Batch): void {
    const rows = this.noted(length > 0 ? arrivedMs[0] : performance.now());
    [this.records, this.times, this.diffs] = [[], [], []];
    super.push({ ...rows, frontier });
  }

  /** The changes of the batch under way. */
  noted(arrivedMs: number): StampedRows {
    const rows = stamp(rowsOf(this.columns, this.records), Float64Array.from(this.times), arrivedMs);
    return { ...rows, diff: Float64Array.from(this.diffs) };
  }

  recordOf(row: number, values: RowValues): RowValues {
    const record: Record<string, unknown> = { ...values };
    this.table.keyOf(row).forEach((part, at) => (record[this.columns[at].name] = part));
    return record;
  }

  private note(row: number, values: RowValues | null, time: number, diff: number): void {
    if (values === null) return;
    this.records.push(this.recordOf(row, values));
    this.times.push(time);
    this.diffs.push(diff);
  }
}

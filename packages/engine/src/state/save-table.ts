import type { Field } from "../columns/field.ts";
import { PAGE_ROWS, type SavedColumn } from "../columns/saved-rows.ts";
import { inSlices } from "../storage/in-slices.ts";
import type { Alarm } from "./expiry-index.ts";
import { gather, gatherCells } from "./gather-cells.ts";
import { ROW, TIME, VERSION, type HistoryCopy } from "./history.ts";
import { PRESENT, type RowLayout } from "./row-layout.ts";
import type { SavedTable, TablePage, VersionPage } from "./saved-table.ts";
import type { Table } from "./table.ts";
import type { ValueHeap } from "./value-heap.ts";

/** Copies a table's flat memory at once, between batches, and turns the copy into columns while the job goes on. */
export async function saveTable(table: Table): Promise<SavedTable> {
  const { layout, end, stride, plan } = table;
  const copy = new TableCopy(layout, table.cells.slice(0, end * stride), table.heap.lend());
  const history = table.history?.copy();
  const due = table.expiry && (await dueTimes(table.expiry.alarms(), end));
  return {
    keyFields: plan.keyFields,
    fields: plan.fields,
    pages: await inSlices(end, PAGE_ROWS, (from, to) => copy.rows(from, to, due)),
    versions: history && (await inSlices(history.length, PAGE_ROWS, (from, to) => copy.versions(history, from, to))),
  };
}

/** As `saveTable`, but the rows alone. */
export function saveRowsOf({ layout, cells, end, stride, heap }: Table): Promise<TablePage[]> {
  const copy = new TableCopy(layout, cells.slice(0, end * stride), heap.lend());
  return inSlices(end, PAGE_ROWS, (from, to) => copy.rows(from, to, null));
}

async function dueTimes(alarms: readonly Alarm[], rows: number): Promise<Float64Array> {
  const due = new Float64Array(rows).fill(NaN);
  await inSlices(alarms.length, PAGE_ROWS, (from, to) => {
    for (let at = from; at < to; at++) due[alarms[at].row] = alarms[at].due;
  });
  return due;
}

class TableCopy {
  constructor(
    private readonly layout: RowLayout,
    private readonly cells: Float64Array,
    private readonly heap: ValueHeap,
  ) {}

  rows(from: number, to: number, due: Float64Array | null): TablePage {
    const { cells } = this;
    const { stride, versionAt } = this.layout;
    const rows: number[] = [];
    for (let row = from; row < to; row++) if (cells[row * stride + versionAt] === PRESENT) rows.push(row);
    const starts = rows.map((row) => row * stride);
    const columns = [...this.keys(starts), ...this.values(cells, starts, versionAt)];
    return { length: rows.length, columns, ...(due && { due: gather(due, rows, 0) }) };
  }

  versions({ ring, offsetOf }: HistoryCopy, from: number, to: number): VersionPage {
    const entries = Array.from({ length: to - from }, (_, at) => offsetOf(from + at));
    const written = entries.filter((entry) => ring[entry + VERSION] === PRESENT);
    const keyStarts = entries.map((entry) => ring[entry + ROW] * this.layout.stride);
    return {
      time: gather(ring, entries, TIME),
      exists: new Uint8Array(gather(ring, entries, VERSION)),
      keys: { length: entries.length, columns: this.keys(keyStarts) },
      values: { length: written.length, columns: this.values(ring, written, VERSION) },
    };
  }

  private keys(starts: readonly number[]): SavedColumn[] {
    const { plan, keyOffsets } = this.layout;
    return plan.keyFields.map(({ type }, at) => gatherCells(type, this.cells, starts, keyOffsets[at], this.heap));
  }

  private values(cells: Float64Array, starts: readonly number[], versionAt: number): SavedColumn[] {
    const { plan, columnOffsets } = this.layout;
    const column = ({ type }: Field, at: number): SavedColumn =>
      gatherCells(type, cells, starts, versionAt + columnOffsets[at], this.heap);
    return plan.fields.map(column);
  }
}

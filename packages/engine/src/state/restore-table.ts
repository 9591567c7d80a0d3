import type { Field } from "../columns/field.ts";
import { columnReader, type SavedColumn } from "../columns/saved-rows.ts";
import { PRESENT, type RowLayout } from "./row-layout.ts";
import { NO_ROW } from "./row-store.ts";
import { rowCountOf, type SavedTable, type VersionPage } from "./saved-table.ts";
import { scatterCells } from "./scatter-cells.ts";
import type { Table } from "./table.ts";
import { ValueHeap } from "./value-heap.ts";

/** Fills a new table. The saved columns are the table's own, in their order: a redeploy has converted them. */
export function restoreTable(table: Table, saved: SavedTable): void {
  const { layout, stride, plan } = table;
  const rowCount = rowCountOf(saved);
  const due = plan.expires && new Float64Array(rowCount);
  const offsets = [...layout.keyOffsets, ...layout.columnOffsets.map((offset) => layout.versionAt + offset)];
  table.makeRoom(rowCount);
  table.heap = ValueHeap.withRoomFor(heapBytesOf(saved));
  for (const page of saved.pages) {
    const { cells, end } = table;
    for (let row = end; row < end + page.length; row++) cells[table.versionAt(row)] = PRESENT;
    [...plan.keyFields, ...plan.fields].forEach(({ type }, at) => {
      scatterCells(
        type,
        page.columns[at],
        page.length,
        { cells, start: end * stride + offsets[at], stride },
        table.heap,
      );
    });
    if (due && page.due) due.set(page.due, end);
    table.addFilled(page.length);
  }
  for (const page of saved.versions ?? []) restoreVersions(table, page);
  table.restoredDue = due;
}

/** Enough for the values that are stored as the heap holds them. */
function heapBytesOf({ pages }: SavedTable): number {
  const sizeOf = (column: SavedColumn): number =>
    "bytes" in column ? column.bytes.length + 8 * column.ends.length : 0;
  return pages.flatMap(({ columns }) => columns).reduce((sum, column) => sum + sizeOf(column), 0);
}

function restoreVersions(table: Table, { time, exists, keys, values }: VersionPage): void {
  const { layout, plan } = table;
  const keyReaders = plan.keyFields.map(({ type }, at) => columnReader(type, keys.columns[at]));
  const written = versionsOf(layout, values.columns, values.length, table.heap);
  for (let at = 0, next = 0; at < time.length; at++) {
    const key = keyReaders.map((read) => read(at));
    const found = table.find(key);
    const row = found === NO_ROW ? table.add(key) : found;
    if (exists[at] === 1) table.history?.append(row, time[at], written, layout.versionWidth * next++);
    else table.history?.append(row, time[at], layout.absentVersion, 0);
  }
}

function versionsOf(layout: RowLayout, columns: readonly SavedColumn[], count: number, heap: ValueHeap): Float64Array {
  const { versionWidth: stride, columnOffsets, plan } = layout;
  const cells = new Float64Array(count * stride);
  for (let version = 0; version < count; version++) cells[version * stride] = PRESENT;
  plan.fields.forEach(({ type }: Field, at) => {
    scatterCells(type, columns[at], count, { cells, start: columnOffsets[at], stride }, heap);
  });
  return cells;
}

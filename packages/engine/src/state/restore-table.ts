import type { Field } from "../columns/field.ts";
import { columnReader, type SavedColumn } from "../columns/saved-rows.ts";
import { writeCells } from "./cells.ts";
import type { KeyParts } from "./keys.ts";
import { PRESENT } from "./row-layout.ts";
import { NO_ROW } from "./row-store.ts";
import { rowCountOf, type SavedTable, type VersionPage } from "./saved-table.ts";
import type { Table } from "./table.ts";

/** Fills a new table. The saved columns are the table's own, in their order: a redeploy has converted them. */
export function restoreTable(table: Table, saved: SavedTable): void {
  const { keyFields, expires } = table.plan;
  table.makeRoom(rowCountOf(saved));
  for (const page of saved.versions ?? []) restoreVersions(table, page);
  const hasVersions = table.size > 0;
  const due = expires && new Float64Array(table.end + rowCountOf(saved)).fill(NaN);
  for (const page of saved.pages) {
    const keyAt = keyReader(keyFields, page.columns);
    const write = versionWriter(table, page.columns.slice(keyFields.length));
    for (let at = 0; at < page.length; at++) {
      const row = hasVersions ? findOrAdd(table, keyAt(at)) : table.add(keyAt(at));
      write(row, at);
      if (due && page.due) due[row] = page.due[at];
    }
  }
  table.restoredDue = due;
}

function restoreVersions(table: Table, { time, exists, keys, values }: VersionPage): void {
  const keyAt = keyReader(table.plan.keyFields, keys.columns);
  const write = versionWriter(table, values.columns);
  for (let at = 0, written = 0; at < time.length; at++) {
    const row = findOrAdd(table, keyAt(at));
    if (exists[at] === 1) write(row, written++);
    table.history?.append(row, time[at]);
    table.load(row, null);
  }
}

function findOrAdd(table: Table, key: KeyParts): number {
  const row = table.find(key);
  return row === NO_ROW ? table.add(key) : row;
}

function keyReader(keyFields: readonly Field[], columns: readonly SavedColumn[]): (at: number) => KeyParts {
  const readers = keyFields.map(({ type }, field) => columnReader(type, columns[field]));
  return (at) => readers.map((read) => read(at));
}

function versionWriter(table: Table, columns: readonly SavedColumn[]): (row: number, at: number) => void {
  const { fields } = table.plan;
  const { columnOffsets } = table.layout;
  const readers = fields.map(({ type }, field) => columnReader(type, columns[field]));
  const box = (value: unknown): number => table.heap.put(value);
  return (row, at) => {
    const { cells } = table;
    const versionAt = table.versionAt(row);
    cells[versionAt] = PRESENT;
    for (let field = 0; field < fields.length; field++) {
      const column = columns[field];
      if (column instanceof Float64Array) cells[versionAt + columnOffsets[field]] = column[at];
      else writeCells(fields[field].type, cells, versionAt + columnOffsets[field], readers[field](at), box);
    }
  };
}

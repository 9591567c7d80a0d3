import type { Table } from "../state/table.ts";
import type { Change, TableContents, TableRow } from "./run-options.ts";

/* A table as callers outside the engine see it. */

export function contentsOf(table: Table): TableContents {
  const { name, keyFields, fields } = table.plan;
  return {
    name,
    keyFields,
    fields,
    get rowCount(): number {
      let count = 0;
      for (let row = 0; row < table.end; row++) if (table.exists(row)) count++;
      return count;
    },
    sizeBytes: table.sizeBytes,
    *rows(): Iterable<TableRow> {
      for (const row of table.sortedRows()) yield { key: table.keyOf(row), row: table.valuesOf(row) ?? {} };
    },
  };
}

export function reportChanges(table: Table, onChange: (change: Change) => void): void {
  table.observers.push({
    changed(row, cells, beforeAt, ts, transaction): void {
      const before = table.layout.readVersion(cells, beforeAt, table);
      onChange({ ts, transaction, table: table.plan.name, key: table.keyOf(row), before, after: table.valuesOf(row) });
    },
  });
}

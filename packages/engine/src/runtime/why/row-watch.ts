import { isDeepStrictEqual } from "node:util";
import type { Field } from "../../columns/field.ts";
import { hashKey, keyToJson } from "../../state/keys.ts";
import type { Table } from "../../state/table.ts";
import type { WantedRow } from "./row-search.ts";

/**
 * Follows a table's feed of committed changes, and tells which of the wanted rows each batch wrote. It counts only the
 * group's first `transactions`.
 */
export function watchRows(
  table: Table,
  wanted: readonly WantedRow[],
  transactions: number,
  written: Set<WantedRow>,
): void {
  const byKey = new Map(wanted.filter((row) => row.table === table.plan.name).map((row) => [row.key, row]));
  if (byKey.size === 0) return;
  // A row's first cell is its int key or its key's hash, which rules out nearly every change without decoding it.
  const firstCells = new Set([...byKey.keys()].map((key) => firstCellOf(table, key)));
  table.observers.push({
    changed(row, cells, beforeAt, _time, transaction): void {
      if (transaction >= transactions || !firstCells.has(table.cells[row * table.stride])) return;
      const found = byKey.get(keyToJson(table.keyOf(row)));
      if (!found || written.has(found)) return;
      const isSame = isDeepStrictEqual(table.layout.readVersion(cells, beforeAt, table), table.valuesOf(row));
      if (found.since !== null || !isSame) written.add(found);
    },
  });
}

function firstCellOf({ layout, plan }: Table, key: string): number {
  const parts = keyFromJson(plan.keyFields, key);
  return layout.hasIntKey ? (parts[0] as number) : hashKey(parts);
}

/** The reverse of `keyToJson`. JSON.parse alone would round a bigint. */
function keyFromJson(fields: readonly Field[], json: string): unknown[] {
  const parts = json.match(/"(?:[^"\\]|\\.)*"|[^[\],]+/g) ?? [];
  return parts.map((part, at): unknown => (fields.at(at)?.type.kind === "bigint" ? BigInt(part) : JSON.parse(part)));
}

import { createHash } from "node:crypto";
import type { QueryConfig } from "pg";
import { valueAt } from "../../../columns/rows.ts";
import type { Delivery } from "../../connector.ts";
import { sqlTextOf, type TableColumn } from "./column-types.ts";
import { quoteName, type Layout } from "./sink-table.ts";

type Values = readonly (string | number | null)[];

/** The statements that apply a delivery. Values travel as arrays of text, a column each, and never as SQL. */
export function statementsFor(table: string, layout: Layout, { fields, rows, first }: Delivery): QueryConfig[] {
  const each = <Value>(make: (row: number) => Value): Value[] =>
    Array.from({ length: rows.length }, (_, row) => make(row));
  const texts = fields.map(({ type }, at) => each((row) => sqlTextOf(type, valueAt(type, rows.columns[at], row))));
  const columns = new Map<TableColumn, Values>(layout.values.map((column, at) => [column, texts[at]]));
  if (layout.time)
    columns.set(
      layout.time,
      each((row) => rows.time[row]),
    );
  if (layout.number)
    columns.set(
      layout.number,
      each((row) => first + row),
    );
  if (!layout.key) return [insertion(table, columns)];

  // A relation is a bag, so only the sum of each distinct row's changes matters.
  const keys = each((row) => keyOf(texts.map((values) => values[row])));
  const changes = new Map<string, { row: number; sum: number }>();
  keys.forEach((key, row) => changes.set(key, { row, sum: (changes.get(key)?.sum ?? 0) + (rows.diff?.[row] ?? 1) }));
  const removed = [...changes].filter(([, { sum }]) => sum < 0);
  const added = [...changes.values()].flatMap(({ row, sum }) => new Array<number>(Math.max(0, sum)).fill(row));
  columns.set(layout.key, keys);
  for (const [column, values] of columns)
    columns.set(
      column,
      added.map((row) => values[row]),
    );
  // Deleting first keeps a unique index content when a row is replaced.
  return [
    deletion(
      table,
      layout.key,
      removed.map(([key, { sum }]) => [key, -sum]),
    ),
    insertion(table, columns),
  ];
}

function keyOf(values: Values): string {
  return createHash("sha256").update(JSON.stringify(values)).digest("hex").slice(0, 32);
}

function insertion(table: string, columns: ReadonlyMap<TableColumn, Values>): QueryConfig {
  const list = (make: (column: TableColumn, number: number) => string): string =>
    [...columns.keys()].map((column, at) => make(column, at + 1)).join(", ");
  const text = `INSERT INTO ${table} (${list(({ name }) => quoteName(name))})
    SELECT ${list(({ cast }, n) => `c${n}::${cast}`)}
    FROM unnest(${list((_, n) => `$${n}::text[]`)}) AS given (${list((_, n) => `c${n}`)})`;
  return { text, values: [...columns.values()] };
}

function deletion(table: string, key: TableColumn, copies: readonly [key: string, count: number][]): QueryConfig {
  const text = `DELETE FROM ${table} AS doomed USING (
      SELECT copy.* FROM unnest($1::${key.cast}[], $2::bigint[]) AS given (key, count), LATERAL (
        SELECT tableoid AS part, ctid AS place FROM ${table} AS t WHERE t.${quoteName(key.name)} = given.key LIMIT given.count
      ) AS copy
    ) AS found WHERE doomed.tableoid = found.part AND doomed.ctid = found.place`;
  return { text, values: [copies.map(([value]) => value), copies.map(([, count]) => count)] };
}

import type { SortKey, TopNode } from "../plan.ts";
import { refuse } from "../refusal.ts";
import { hasWindowBounds, refuseEmptyRow, rowNamesOf, WINDOW_BOUNDS, type Column, type Rows } from "./rows.ts";
import { list } from "./sql-text.ts";
import { whole } from "./term.ts";
import { select, timeColumnsOf, type Views } from "./views.ts";

/** The rows in a view that has their number within each partition as `_rank`. */
export function numbered(rows: Rows, partition: readonly string[], order: readonly string[], views: Views): Rows {
  const over = `${partition.length > 0 ? `PARTITION BY ${partition.join(", ")} ` : ""}ORDER BY ${order.join(", ")}`;
  return views.store(rows, { extras: [...timeColumnsOf(rows), `ROW_NUMBER() OVER (${over}) AS _rank`] });
}

/** `input` is in whole windows, or else counts only by its final contents. */
export function translateTop(node: TopNode, input: Rows, views: Views): Rows {
  const { partitionBy, orderBy, ranking, offset, limit, emitsRank, at } = node;
  if (limit === null) refuse("Flink ranks only up to a limit", at, "Filter on the rank, as in Qualify place <= 10.");
  if (input.sessionKeys !== undefined) refuse("On Flink, the elements of sessions can only be aggregated", at);
  refuseEmptyRow(input);
  // Flink 2.1 takes a first place for final, and never withdraws it, unless what it ranks is itself updated.
  const isFirstPlace = ranking === "row_number" && offset + limit === 1 && !hasWindowBounds(input);
  const rows = views.settle(isFirstPlace ? translateTop({ ...node, limit: 2, emitsRank: false }, input, views) : input);
  const nameOf = (index: number): string => rowNamesOf(rows).column(index, at).sql;
  const partition = [...(hasWindowBounds(rows) ? WINDOW_BOUNDS : []), ...partitionBy.map(nameOf)];
  const withRank = (ranked: Rows, sql: string): Rows => {
    const rank: Column = { name: node.columns.at(-1)?.name ?? "rank", term: whole(sql), readsRank: sql === "_rank" };
    return emitsRank ? { ...ranked, columns: [...ranked.columns, rank] } : ranked;
  };
  if (ranking !== "row_number") return withRank(tiedForFirst(node, rows, partition, views), "CAST(1 AS BIGINT)");

  const sorted = new Set([...partitionBy, ...orderBy.map(({ column }) => column)]);
  const ties = [...rows.columns.keys()].filter((column) => !sorted.has(column));
  const keys: SortKey[] = [...orderBy, ...ties.map((column) => ({ column, descending: false, nullsFirst: false }))];
  const order = keys.map(
    ({ column, descending, nullsFirst }) =>
      `${nameOf(column)}${descending ? " DESC" : ""} NULLS ${nullsFirst ? "FIRST" : "LAST"}`,
  );
  if (order.length === 0) refuse("Flink needs a column to order these rows by", at);
  const where = [...(offset > 0 ? [`_rank > ${offset}`] : []), `_rank <= ${offset + limit}`];
  return withRank({ ...numbered(rows, partition, order, views), where }, "_rank");
}

/** Flink has no Rank on streams, but the rows of rank 1 are those that equal their partition's best. */
function tiedForFirst(node: TopNode, rows: Rows, partition: readonly string[], views: Views): Rows {
  const { orderBy, offset, limit, at } = node;
  if (offset !== 0 || limit !== 1 || orderBy.length !== 1 || orderBy[0].nullsFirst) {
    const message = "Flink has no Rank or Dense_Rank, except for first place by one value with NULLs last";
    refuse(message, at, "Use Row_Number.");
  }
  const value = rowNamesOf(rows).column(orderBy[0].column, at).sql;
  const keys = [...new Set(partition)];
  const groups = keys.length > 0 ? `\nGROUP BY${list(keys)}` : "";
  const best = views.define(
    select([...keys, `${orderBy[0].descending ? "MAX" : "MIN"}(${value}) AS _best`], rows, groups),
  );
  const conditions = [
    ...keys.map((key) => `l.${key} ${WINDOW_BOUNDS.includes(key) ? "=" : "IS NOT DISTINCT FROM"} r.${key}`),
    `l.${value} IS NOT DISTINCT FROM r._best`,
  ];
  const joined = {
    ...rows,
    from: `${rows.from} AS l JOIN ${best} AS r ON${list(conditions, " AND")}`,
    columns: rows.columns.map((column) => ({ ...column, term: column.term && whole(`l.${column.term.sql}`) })),
  };
  return views.store(joined, { extras: timeColumnsOf(rows).map((name) => `l.${name}`) });
}

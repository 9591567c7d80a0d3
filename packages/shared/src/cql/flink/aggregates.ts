import type { AggregateNode, Aggregation } from "../plan.ts";
import { refuse } from "../refusal.ts";
import type { Span, SqlType } from "../types.ts";
import { numbered } from "./ranks.ts";
import { hasWindowBounds, refuseEmptyRow, rowNamesOf, ROWTIME, WINDOW_BOUNDS, type Column, type Rows } from "./rows.ts";
import { list, typeName } from "./sql-text.ts";
import { infix, whole, type Term } from "./term.ts";
import { hasPlainColumns, select, type Views } from "./views.ts";

/** One aggregate over a value, or over the rows if that is `*`. `filter` is a FILTER clause, or empty. */
export function aggregateTerm(
  { function: name, distinct, at }: Pick<Aggregation, "function" | "distinct" | "at">,
  value: string,
  filter = "",
): Term {
  const call = (called: string, arg = value): string => `${called}(${distinct ? "DISTINCT " : ""}${arg})${filter}`;
  if (name === "single") refuse("Flink fails the job if a subquery gives several values", at, "Use Max or Min in it.");
  // Flink's own mean of whole numbers is whole.
  if (name === "avg") return infix(`CAST(${call("SUM")} AS DOUBLE) / ${call("COUNT")}`);
  if (!/^(stddev|var)/.test(name)) return whole(call(name.toUpperCase()));
  // Flink subtracts sums of squares, whose rounding can leave equal values with a variance below 0.
  const variance = `GREATEST(${call(name.endsWith("pop") ? "VAR_POP" : "VAR_SAMP", `CAST(${value} AS DOUBLE)`)}, 0E0)`;
  return whole(name.startsWith("stddev") ? `SQRT(${variance})` : variance);
}

/** DISTINCT over a relation that only grows: each row enters with its first copy. */
export function firstCopies({ groupBy, columns, at }: AggregateNode, input: Rows, views: Views): Rows {
  const rows = views.settle(input);
  const kept = {
    ...rows,
    columns: groupBy.map((index, place) => ({ ...rows.columns[index], name: columns[place].name })),
  };
  const keys = groupBy.map((index) => rowNamesOf(rows).column(index, at).sql);
  return { ...numbered({ ...kept, hasRowtime: false }, keys, [ROWTIME], views), where: ["_rank = 1"] };
}

/** `input` is in whole windows, or else counts only by its final contents. */
export function translateAggregate(node: AggregateNode, input: Rows, views: Views): Rows {
  const { groupBy, aggregations, at } = node;
  refuseEmptyRow(input);
  refuseMixedSessions(node, input);
  const isWindowed = hasWindowBounds(input);
  const isPadded = groupBy.length === 0 && !isWindowed;
  const rows = isPadded ? padded(node, input, views) : hasPlainColumns(input) ? input : views.store(input);
  const nameOf = (index: number, place: Span = at): string => rowNamesOf(rows).column(index, place).sql;

  const keys = groupBy.map((index, place): Column => ({ name: node.columns[place].name, term: whole(nameOf(index)) }));
  const values = aggregations.map((aggregation, place): Column => {
    const { argument, filter } = aggregation;
    const value = argument === null ? (isPadded ? "_one" : "*") : nameOf(argument, aggregation.at);
    return {
      name: node.columns[groupBy.length + place].name,
      term: aggregateTerm(aggregation, value, filter === null ? "" : ` FILTER (WHERE ${nameOf(filter)})`),
      whenEmpty: groupBy.length > 0 ? undefined : aggregation.function === "count" ? 0 : null,
    };
  });
  const groups = [...new Set([...(isWindowed ? WINDOW_BOUNDS : []), ...groupBy.map((index) => nameOf(index))])];
  const grouped: Rows = {
    ...rows,
    columns: [...keys, ...values],
    sessionKeys: undefined,
    // A session is never empty.
    emptyRowAt: isWindowed && groupBy.length === 0 && input.sessionKeys === undefined ? at : undefined,
  };
  return views.store(grouped, { tail: groups.length > 0 ? `\nGROUP BY${list(groups)}` : "" });
}

/** [Now] joins the sessions that end at one instant, and Flink keeps them apart. */
function refuseMixedSessions({ groupBy, at }: AggregateNode, { sessionKeys, columns }: Rows): void {
  if (sessionKeys === undefined) return;
  const keys = new Set(groupBy.map((index) => columns[index].sessionKey));
  if (keys.has(undefined) || keys.size !== sessionKeys)
    refuse("On Flink, sessions must be grouped by exactly the columns of their Partition By", at);
}

/** Over no rows Flink gives no row, so one of NULLs is added, which no aggregate counts. */
function padded({ input: { columns } }: AggregateNode, input: Rows, views: Views): Rows {
  const rows = views.settle(input);
  const kept = rows.columns.flatMap(({ term }, index): [string, SqlType][] =>
    term ? [[term.sql, columns[index].type]] : [],
  );
  const nulls = [...kept.map(([, type]) => `CAST(NULL AS ${typeName(type)})`), "CAST(NULL AS INT)"];
  const text = `${select([...kept.map(([name]) => name), "1 AS _one"], rows)}\nUNION ALL SELECT${list(nulls)}`;
  return { ...rows, from: views.define(text) };
}

import type { Expression } from "../expression.ts";
import type { FilterNode, ProjectNode } from "../plan.ts";
import { refuse } from "../refusal.ts";
import type { Span } from "../types.ts";
import { conditionsOf, succeeds, translateExpression } from "./expressions.ts";
import { rowNamesOf, type Column, type Rows } from "./rows.ts";
import { widened } from "./term.ts";
import type { Views } from "./views.ts";

export function translateFilter({ predicate, at }: FilterNode, input: Rows, views: Views): Rows {
  const rows = withPlainColumns(input, views);
  const emptyRowAt = rejectsEmptyRow(predicate, rows.columns) ? undefined : rows.emptyRowAt;
  return { ...narrowed(rows, conditionsOf(predicate, rowNamesOf(rows)), at), emptyRowAt };
}

export function translateProject({ expressions, columns, at }: ProjectNode, input: Rows, views: Views): Rows {
  const isComputed = expressions.some(({ kind }) => kind !== "column");
  const rows = isComputed ? withPlainColumns(input, views) : input;
  const projected = expressions.map((expression, index): Column => {
    const { name, type } = columns[index];
    if (expression.kind === "column") return { ...rows.columns[expression.index], name };
    const term = widened(translateExpression(expression, rowNamesOf(rows)), type);
    const timeOf = expression.kind === "time" ? rows.clocks[0] : undefined;
    return { name, term, timeOf, readsRank: readsRank(term.sql, rows) };
  });
  const guards = succeeds(projected.flatMap(({ term }) => term ?? []));
  return {
    ...narrowed(rows, guards, at),
    columns: projected.map((column) => ({ ...column, term: column.term && { ...column.term, fails: null } })),
  };
}

/** Keeps an expression from being written out again wherever its column is read. */
function withPlainColumns(rows: Rows, views: Views): Rows {
  return rows.columns.every(({ term }) => term === null || /^(\w\.)?`[^`]*`$/.test(term.sql))
    ? rows
    : views.store(rows);
}

function readsRank(sql: string, { columns }: Rows): boolean {
  return columns.some((column) => column.readsRank && column.term && sql.includes(column.term.sql));
}

function narrowed(rows: Rows, conditions: readonly string[], at: Span): Rows {
  if (conditions.some((condition) => readsRank(condition, rows)))
    refuse("On Flink, a rank can only be compared with its limits, and mustn't make an expression fail", at);
  if (conditions.length > 0 && rows.sessionKeys !== undefined)
    refuse(
      "Flink would leave these rows out before it forms the sessions",
      at,
      "Move the condition to an aggregate's Filter.",
    );
  return { ...rows, where: [...rows.where, ...conditions] };
}

const HOLDS: Readonly<Record<string, (value: number, bound: number) => boolean>> = {
  "=": (value, bound) => value === bound,
  "<>": (value, bound) => value !== bound,
  "<": (value, bound) => value < bound,
  "<=": (value, bound) => value <= bound,
  ">": (value, bound) => value > bound,
  ">=": (value, bound) => value >= bound,
};

/** Whether a condition is sure to be false or unknown for the row that an aggregate has over an empty window. */
export function rejectsEmptyRow(predicate: Expression, columns: readonly Column[]): boolean {
  if (predicate.kind === "and") return predicate.args.some((conjunct) => rejectsEmptyRow(conjunct, columns));
  if (predicate.kind !== "call" || !Object.hasOwn(HOLDS, predicate.name)) return false;
  const valueOf = (arg: Expression): unknown => {
    if (arg.kind === "cast") return valueOf(arg.arg);
    return arg.kind === "column" ? columns[arg.index].whenEmpty : arg.kind === "literal" ? arg.value : undefined;
  };
  const [left, right] = predicate.args.map(valueOf);
  if (left === null || right === null) return true;
  return typeof left === "number" && typeof right === "number" && !HOLDS[predicate.name](left, right);
}

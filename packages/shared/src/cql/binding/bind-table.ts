import { extend, project, valuesOf, windowed } from "../algebra/nodes.ts";
import { timeFieldsOf } from "../analysis/time-fields.ts";
import type { LogicalNode, Window } from "../plan.ts";
import { refuse } from "../refusal.ts";
import { DAY_MS } from "../syntax/keywords.ts";
import type { Heading, TableSyntax, WindowSyntax } from "../syntax/tree.ts";
import type { Span } from "../types.ts";
import { bindExpression } from "./bind-expression.ts";
import { bindPattern } from "./bind-pattern.ts";
import { Block } from "./block.ts";
import { comparableIn, findParts } from "./calls.ts";
import type { Context } from "./context.ts";
import { isTimeCall } from "./fields.ts";
import { checkUnique } from "./names.ts";
import { allParametersOf } from "./parameters.ts";
import { asRelation, asSource } from "./reports.ts";

export function renamed(plan: LogicalNode, heading: Heading | null): LogicalNode {
  if (!heading?.columns) return plan;
  const { name, columns } = heading;
  checkUnique(columns, "column");
  if (columns.length !== plan.columns.length) {
    refuse(`${name.text} has ${plan.columns.length} columns, but this list names ${columns.length}`, name.at);
  }
  return project(
    plan,
    valuesOf(plan),
    columns.map(({ text }) => text),
  );
}

/** What happened earlier cannot depend on the outer rows of now. */
export function checkUncorrelated(plan: LogicalNode, what: string): LogicalNode {
  const [parameter] = allParametersOf(plan);
  if (!parameter) return plan;
  return refuse(
    `A column of an outer query cannot be used inside ${what}`,
    parameter.at,
    "Test it in a Where further out.",
  );
}

/** A subquery in From or With, which is like a view unless it reads an outer query's columns. */
export function asNested(plan: LogicalNode, at: Span): LogicalNode {
  return allParametersOf(plan).length > 0 ? plan : asSource(plan, at);
}

function checkStream(plan: LogicalNode, name: string | null, what: string, at: Span): LogicalNode {
  if (checkUncorrelated(plan, `the input of ${what}`).yields === "stream") return plan;
  const suggestion = `Make a stream of its changes with Istream(${name ?? "…"}).`;
  return refuse(`${name ?? "This subquery"} is a relation, but ${what} needs a stream`, at, suggestion);
}

function windowOf({ rows, rangeMs, slide, gapMs, at }: WindowSyntax, partitionBy: readonly number[]): Window {
  if ((rangeMs ?? gapMs ?? 0) < 0) refuse("A window's length cannot be negative", at);
  if (gapMs !== null) return { kind: "session", partitionBy, gapMs };
  if (rows) {
    if (rows.count < 1 || rows.slide < 1) refuse("Rows and Slide must be at least 1", at);
    return { kind: "rows", partitionBy, rows: rows.count, slide: rows.slide, rangeMs };
  }
  if (rangeMs === null || rangeMs === Infinity) return { kind: "unbounded" };
  if (slide === null) return { kind: "range", rangeMs };
  if (rangeMs === 0) refuse("With Slide, a Range of 0 is always empty", at);
  if (slide.timeZone !== null && rangeMs % DAY_MS !== 0) refuse("With a time zone, the Range must be whole days", at);
  return { kind: "slide", rangeMs, slide };
}

/** One stream, table or subquery of From, as a relation. */
export function bindTable(table: TableSyntax, readsTime: boolean, context: Context): Block {
  const { source, pattern, window, alias, at } = table;
  const named = source.kind === "named" ? context.find(source.name) : null;
  let plan = named?.plan ?? asNested(context.bindQuery(source, context), source.at);
  if (plan.kind === "scan") plan = { ...plan, at: source.at };
  if (pattern) plan = bindPattern(pattern, checkStream(plan, named?.name ?? null, "Match_Recognize", pattern.at));
  if (window) checkStream(plan, named?.name ?? null, "a window", window.at);
  const isStream = plan.yields === "stream";
  plan = renamed(isStream ? plan : asRelation(plan), alias);

  const name = alias?.name.text ?? named?.name ?? null;
  const fields = plan.columns.map((column, index) => ({
    name: column.name,
    table: name,
    column: index,
    needsTable: false,
  }));
  const [timeField = null] = timeFieldsOf(plan);
  let timeColumn: number | null = null;
  if (isStream && (readsTime || findParts(window?.partitionBy ?? [], isTimeCall).length > 0)) {
    [plan, [timeColumn]] = extend(plan, [{ kind: "time", type: { kind: "int", nullable: false }, at }]);
  }
  const block = new Block(context, { fields, tables: [{ name, timeColumn, timeField }] }, plan);
  if (!isStream) return block;

  const place = { ...block.place("Partition By"), subquery: undefined };
  const partitionBy = block.materialize(
    (window?.partitionBy ?? []).map((key) => comparableIn("Partition By", bindExpression(key, place))),
  );
  const shape = window ? windowOf(window, partitionBy) : ({ kind: "unbounded" } as const);
  block.plan = windowed(checkUncorrelated(block.plan, "a window"), shape, window?.at ?? at);
  return block;
}

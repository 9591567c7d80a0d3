import { columnOf, conjunction, renumber, substitute } from "../algebra/expressions.ts";
import { canFail } from "../algebra/failure.ts";
import { aggregate, extend, filter, join, mark, project, valuesOf } from "../algebra/nodes.ts";
import { peel } from "../algebra/peel.ts";
import type { Expression } from "../expression.ts";
import { booleanLiteral, castTo, nullLiteral, numberLiteral, resolveCall, unify } from "../functions/index.ts";
import type { JoinKey, LogicalNode } from "../plan.ts";
import { refuse } from "../refusal.ts";
import type { Span } from "../types.ts";
import { Decorrelation } from "./decorrelation.ts";
import { asParameter, outerIndexOf, parametersOf, placeParameters, readsLevel } from "./parameters.ts";

/*
 * A subquery in an expression becomes a join or a mark, which adds columns to the rows of its Select. Columns are only
 * ever added at the end, so the expressions that were bound before stay right.
 */

/** The rows of a Select at one nesting level. */
export interface Rows {
  plan: LogicalNode;
  readonly level: number;
}

/** An expression of a subquery, over the outer row and then the subquery's. */
function overBoth(expression: Expression, { plan, level }: Rows): Expression {
  return placeParameters(
    renumber(expression, (index) => plan.columns.length + index),
    level,
    outerIndexOf,
  );
}

/** Exists, or with `tested`, a column of the outer rows, whether that is In the subquery. */
export function bindExists(rows: Rows, subquery: LogicalNode, at: Span, tested: number | null = null): Expression {
  const { plan: left, level } = rows;
  const isCorrelated = (node: LogicalNode): boolean => parametersOf(node, level).length > 0;
  const { input, conjuncts, values } = peel(subquery, isCorrelated);
  const computed = tested === null ? [] : [values[0]];
  if (isCorrelated(input) || computed.some((value) => readsLevel(value, level) || canFail(value))) {
    const decorrelation = new Decorrelation(left, subquery, level);
    const right = decorrelation.lift(subquery);
    rows.plan = mark(tested === null ? null : { left: tested, right: 0 }, {
      left,
      right,
      keys: decorrelation.keysTo(right),
      at,
    });
  } else {
    const [right, [place]] = extend(input, computed);
    const condition = conjunction(conjuncts.map((conjunct) => overBoth(conjunct, rows)));
    rows.plan = mark(tested === null ? null : { left: tested, right: place }, { left, right, condition, at });
  }
  return columnOf(rows.plan.columns, left.columns.length, at);
}

function checkWidth(subquery: LogicalNode, width: number, at: Span): void {
  const { length } = subquery.columns;
  if (length !== width)
    refuse(`This subquery must have ${width} column${width === 1 ? "" : "s"}, but it has ${length}`, at);
}

/** Compares two values, or two rows for = and <>. */
export function compare(
  comparison: string,
  left: readonly Expression[],
  right: readonly Expression[],
  at: Span,
): Expression {
  if (left.length !== right.length)
    refuse(`A row of ${left.length} cannot be compared with one of ${right.length}`, at);
  const pairs = left.map((value, place) => resolveCall(comparison, [value, right[place]], at));
  if (pairs.length === 1) return pairs[0];
  if (comparison !== "=" && comparison !== "<>") refuse(`Comparing rows with ${comparison} is not supported`, at);
  return resolveCall(comparison === "=" ? "and" : "or", pairs, at);
}

/** `operands comparison Any (subquery)`. `guard` keeps an operand from being computed where the text wouldn't. */
export function bindAny(
  rows: Rows,
  subquery: LogicalNode,
  { comparison, operands, at }: { comparison: string; operands: readonly Expression[]; at: Span },
  guard: (value: Expression) => Expression,
): Expression {
  checkWidth(subquery, operands.length, at);
  const test = compare(
    comparison,
    operands.map((operand) => asParameter(operand, rows.level)),
    valuesOf(subquery),
    at,
  );
  if (comparison === "=" && operands.length === 1) {
    const [operand, member] = unify([operands[0], valuesOf(subquery)[0]], "In", at);
    const [plan, [tested]] = extend(rows.plan, [canFail(operand) ? guard(operand) : operand]);
    rows.plan = plan;
    return bindExists(rows, member.kind === "column" ? subquery : project(subquery, [member]), at, tested);
  }
  const holds = bindExists(rows, filter(subquery, [test]), at);
  if (![...operands, ...subquery.columns].some(({ type }) => type.nullable)) return holds;
  const isUnknown = bindExists(rows, filter(subquery, [resolveCall("is null", [test], at)]), at);
  return resolveCall("or", [holds, resolveCall("and", [isUnknown, castTo(nullLiteral(at), { kind: "bool" })], at)], at);
}

/** The subquery without its rows wherever the text wouldn't compute it, so that it cannot fail there for having several. */
function whereReached(rows: Rows, subquery: LogicalNode, guard: (value: Expression) => Expression): LogicalNode {
  const isReached = guard(booleanLiteral(true, subquery.at));
  if (isReached.kind === "literal") return subquery;
  const [plan, [place]] = extend(rows.plan, [isReached]);
  rows.plan = plan;
  return filter(subquery, [asParameter(columnOf(plan.columns, place, subquery.at), rows.level)]);
}

export function bindScalar(
  rows: Rows,
  subquery: LogicalNode,
  at: Span,
  guard: (value: Expression) => Expression,
): Expression {
  checkWidth(subquery, 1, at);
  const { plan: left, level } = rows;
  const width = left.columns.length;
  const { input: total, values } = peel(subquery, (node) => node.kind === "project");
  const hasOneRow = total.kind === "aggregate" && total.groupBy.length === 0;

  if (parametersOf(subquery, level).length === 0 || !hasOneRow) {
    const single = { function: "single", argument: 0, distinct: false, filter: null, at } as const;
    const row = hasOneRow ? subquery : aggregate(whereReached(rows, subquery, guard), [], [single], at);
    const place = rows.plan.columns.length;
    joinLateral(rows, row, at);
    return columnOf(rows.plan.columns, place, at);
  }
  if (parametersOf(total, level).length === 0) {
    joinLateral(rows, total, at);
    return overBoth(values[0], { plan: left, level });
  }
  // An outer row that finds no group has the aggregates of no rows: 0 for Count, and otherwise NULL.
  const decorrelation = new Decorrelation(left, total, level);
  const right = decorrelation.liftGroups(total);
  rows.plan = join("left", { left, right, keys: decorrelation.keysTo(right), at });
  const results = total.aggregations.map((aggregation, place) => {
    const result = columnOf(rows.plan.columns, width + place, at);
    return aggregation.function === "count" ? resolveCall("coalesce", [result, numberLiteral("0", at)], at) : result;
  });
  return placeParameters(substitute(values[0], results), level, outerIndexOf);
}

/** Pairs each row with those of a subquery that may read it. */
function joinLateral(rows: Rows, subquery: LogicalNode, at: Span): void {
  const [right, keys] = lateralSide(rows, subquery);
  rows.plan = join("inner", { left: rows.plan, right, keys, at });
}

/** The right side and the keys of such a join. */
export function lateralSide({ plan, level }: Rows, subquery: LogicalNode): [LogicalNode, JoinKey[]] {
  if (parametersOf(subquery, level).length === 0) return [subquery, []];
  const decorrelation = new Decorrelation(plan, subquery, level);
  const lifted = decorrelation.lift(subquery);
  return [lifted, decorrelation.keysTo(lifted)];
}

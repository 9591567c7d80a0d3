import type { Expression } from "../expression.ts";
import { sameShape } from "../functions/index.ts";
import type { SqlShape } from "../types.ts";
import { partsOf } from "./expressions.ts";
import { memoize } from "./memoize.ts";

/** How an expression may fail: never, only where a number leaves its type's range, or on ordinary values too. */
export const [NEVER, OVERFLOW, ANY_VALUE] = [0, 1, 2];

/** A function that is not listed is taken to fail, which only costs speed. */
const TOTAL = new Set([
  ...["=", "<>", "<", "<=", ">", ">=", "in", "not", "is null", "is distinct from", "coalesce", "greatest", "least"],
  ...["sign", "is_nan", "pi", "length", "upper", "lower", "left", "right", "trim", "ltrim", "rtrim", "reverse"],
  ...["ascii", "position", "starts_with", "ends_with", "split_index", "extract", "date_format"],
]);
const MAY_OVERFLOW = new Set(["+", "-", "*", "negate", "abs", "floor", "ceil", "||", "concat_ws", "date_trunc"]);
const WHOLE_DIGITS: Partial<Record<SqlShape["kind"], number>> = { bool: 1, int: 16, timestamp: 16, bigint: 19 };

function castFailure(from: SqlShape, to: SqlShape): number {
  if (sameShape(from, to) || to.kind === "text") return NEVER;
  if (from.kind === "text" || from.kind === "float") return ANY_VALUE;
  if (to.kind === "float" || to.kind === "bool") return NEVER;
  if (to.kind === "timestamp") return OVERFLOW;
  if (from.kind !== "decimal" && to.kind !== "decimal") return from.kind === "bigint" ? OVERFLOW : NEVER;
  const [before, after] = [from, to].map((shape) =>
    shape.kind === "decimal" ? shape.precision - shape.scale : WHOLE_DIGITS[shape.kind]!,
  );
  const rounds = from.kind === "decimal" && (to.kind !== "decimal" || to.scale < from.scale);
  return after >= before && !rounds ? NEVER : ANY_VALUE;
}

function callFailure({ name, args, type }: Expression & { kind: "call" }): number {
  if (TOTAL.has(name)) return NEVER;
  if (MAY_OVERFLOW.has(name)) return type.kind === "float" ? NEVER : OVERFLOW;
  const second = args.at(1)?.kind === "literal" ? (args[1] as Expression & { kind: "literal" }).value : null;
  if (name === "/" || name === "%") return Number(second) >= 1 ? NEVER : ANY_VALUE;
  return (name === "like" || name === "ilike") && args.length === 2 && second !== null ? NEVER : ANY_VALUE;
}

export const failureOf: (expression: Expression) => number = memoize((expression: Expression) => {
  let own = NEVER;
  if (expression.kind === "cast") own = castFailure(expression.arg.type, expression.type);
  if (expression.kind === "call") own = callFailure(expression);
  return partsOf(expression).reduce((worst, part) => Math.max(worst, failureOf(part)), own);
});

export function canFail(expression: Expression): boolean {
  return failureOf(expression) !== NEVER;
}

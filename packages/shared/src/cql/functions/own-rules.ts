import type { Expression } from "../expression.ts";
import type { Span } from "../types.ts";
import { arithmetic } from "./arithmetic.ts";
import { callOf, castTo, unify } from "./conversion.ts";
import { literal, nullLiteral, textLiteral } from "./literals.ts";
import { caseOf, comparable, type Resolver } from "./operators.ts";
import { decimalShape, isNumeric, wholeDigits } from "./sql-type.ts";

const INT = { kind: "int" } as const;
const TEXT = { kind: "text" } as const;
const TIMESTAMP = { kind: "timestamp" } as const;

/** NULL only if all its arguments are. */
function choice(name: string, args: readonly Expression[], at: Span): Expression {
  const nullable = args.every(({ type }) => type.nullable);
  return callOf(name, args, args[0].type, at, nullable);
}

/** A DECIMAL loses the digits that are certain to be zero. */
function rounding(name: string): Resolver {
  return ([value, digits], at) => {
    const args = [value, digits ?? literal("int", 0, at)];
    const { type } = value;
    if (type.kind !== "decimal") return callOf(name, args, type, at);
    const kept = args[1].kind === "literal" ? Math.max(0, Number(args[1].value)) : type.scale;
    return callOf(name, args, decimalShape(wholeDigits(type) + 1, Math.min(kept, type.scale)), at);
  };
}

function joined(separator: Expression, values: readonly Expression[], at: Span): Expression {
  const args = [separator, ...values.map((value) => castTo(value, TEXT))];
  return callOf("concat_ws", args, TEXT, at, separator.type.nullable);
}

function nullIf(args: readonly Expression[], at: Span): Expression {
  const when = callOf("=", comparable(args, "NullIf", at), { kind: "bool" }, at);
  return caseOf([{ when, then: nullLiteral(at) }], args[0], at);
}

function toTimestamp([value]: readonly Expression[], at: Span): Expression {
  if (!isNumeric(value.type)) return castTo(value, TIMESTAMP, at);
  const ms = arithmetic("*", [value, literal("int", 1000, at)], at);
  return castTo(castTo(rounding("round")([ms], at), INT), TIMESTAMP);
}

function timePart(field: string): Resolver {
  return (args, at) => callOf("extract", [textLiteral(field, at), ...args], INT, at);
}

/** Functions whose type depends on their arguments', or that are another call in disguise. */
export const OWN_RULES: Readonly<Record<string, Resolver>> = {
  coalesce: (args, at) => choice("coalesce", unify(args, "Coalesce", at), at),
  greatest: (args, at) => choice("greatest", comparable(args, "Greatest", at), at),
  least: (args, at) => choice("least", comparable(args, "Least", at), at),
  nullif: nullIf,
  if: ([when, then, otherwise], at) => caseOf([{ when, then }], otherwise, at),
  abs: (args, at) => callOf("abs", args, args[0].type, at),
  sign: (args, at) => callOf("sign", args, args[0].type.kind === "float" ? args[0].type : INT, at),
  ...Object.fromEntries(["round", "trunc", "floor", "ceil"].map((name) => [name, rounding(name)])),
  mod: (args, at) => arithmetic("%", args, at),
  concat: (args, at) => joined(textLiteral("", at), args, at),
  concat_ws: ([separator, ...values], at) => joined(separator, values, at),
  strpos: ([text, part], at) => callOf("position", [part, text], INT, at),
  date_part: (args, at) => callOf("extract", args, INT, at),
  ...Object.fromEntries(
    ["year", "quarter", "month", "week", "day", "hour", "minute", "second"].map((field) => [field, timePart(field)]),
  ),
  to_timestamp: toTimestamp,
  epoch_ms: ([time], at) => castTo(time, INT, at),
};

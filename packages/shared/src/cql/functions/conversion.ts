import { CqlError } from "../error.ts";
import type { Expression } from "../expression.ts";
import type { Span, SqlShape, SqlType } from "../types.ts";
import { isBareNull, literal, spelledDecimal, timestampLiteral } from "./literals.ts";
import {
  asDecimalShape,
  decimalShape,
  isNumeric,
  sameShape,
  sqlTypeName,
  typeOf,
  wholeDigits,
  type Kind,
} from "./sql-type.ts";

/** Besides these, everything converts to and from TEXT. */
const CASTS: Readonly<Record<Kind, readonly Kind[]>> = {
  int: ["bigint", "float", "decimal", "bool", "timestamp"],
  bigint: ["int", "float", "decimal", "bool", "timestamp"],
  float: ["int", "bigint", "decimal"],
  decimal: ["int", "bigint", "float"],
  bool: ["int", "bigint"],
  timestamp: ["int", "bigint", "float"],
  text: [],
  json: [],
};

/** Cast(expression As target). The result may be NULL if the expression may, or if the target says so. */
export function castTo(
  expression: Expression,
  target: SqlShape & { readonly nullable?: boolean },
  at: Span = expression.at,
): Expression {
  const from = expression.type;
  const type = typeOf(target, from.nullable || target.nullable === true);
  if (sameShape(from, type) && from.nullable === type.nullable) return expression;
  if (![from.kind, ...CASTS[from.kind], "text"].includes(type.kind) && from.kind !== "text") {
    const through = from.kind === "json" ? "Take a value out with Json_Value first." : "Cast it to INT first.";
    throw new CqlError(`${sqlTypeName(from)} can't be cast to ${sqlTypeName(type)}`, at, through);
  }
  const converted = expression.kind === "literal" ? convertLiteral(expression, type) : null;
  return converted ? { ...converted, type, at } : { kind: "cast", arg: expression, type, at };
}

/** Only the conversions that keep the value; the others are left to the run. */
function convertLiteral(expression: Expression & { kind: "literal" }, to: SqlType): Expression | null {
  const { value, type, at } = expression;
  if (value === null || sameShape(type, to)) return expression;
  if (type.kind === "text" && to.kind === "timestamp") return timestampLiteral(value as string, at);
  if (type.kind !== "int") return null;
  if (to.kind === "bigint") return literal("bigint", String(value), at);
  return to.kind === "float" || (to.kind === "timestamp" && Math.abs(value as number) <= 8.64e15) ? expression : null;
}

/** The type that holds the values of both, or null if they don't mix. A whole number mixes with a TIMESTAMP. */
export function commonType(a: SqlType, b: SqlType): SqlType | null {
  const shape = commonShape(a, b);
  return shape && typeOf(shape, a.nullable || b.nullable);
}

function commonShape(a: SqlShape, b: SqlShape): SqlShape | null {
  if (sameShape(a, b)) return a;
  const has = (kind: Kind): boolean => a.kind === kind || b.kind === kind;
  if (has("timestamp")) return has("int") || has("bigint") ? { kind: "timestamp" } : null;
  if (!isNumeric(a) || !isNumeric(b)) return null;
  if (has("float")) return { kind: "float" };
  if (!has("decimal")) return { kind: "bigint" };
  const [left, right] = [asDecimalShape(a), asDecimalShape(b)];
  return decimalShape(Math.max(wholeDigits(left), wholeDigits(right)), Math.max(left.scale, right.scale));
}

/** Lets literals take after their neighbours: NULL any type, a number a DECIMAL, and text a TIMESTAMP. */
export function adaptLiterals(expressions: readonly Expression[]): Expression[] {
  const has = (kind: Kind): boolean => expressions.some(({ type }) => type.kind === kind);
  const [hasDecimal, hasTimestamp] = [has("decimal"), has("timestamp")];
  const adapted = expressions.map((expression) => {
    if (hasDecimal) return spelledDecimal(expression) ?? expression;
    const isText = expression.kind === "literal" && expression.type.kind === "text";
    return hasTimestamp && isText ? castTo(expression, { kind: "timestamp" }) : expression;
  });
  const typed = adapted.find((expression) => !isBareNull(expression));
  return adapted.map((expression) => (typed && isBareNull(expression) ? castTo(expression, typed.type) : expression));
}

/** The expressions, all converted to one shape. Each keeps its own nullability. `what` names their place in an error. */
export function unify(expressions: readonly Expression[], what: string, at: Span): Expression[] {
  const adapted = adaptLiterals(expressions);
  let common = adapted[0].type;
  for (const { type } of adapted) {
    const next = commonType(common, type);
    if (next === null) {
      const message = `${what} can't mix ${sqlTypeName(common)} and ${sqlTypeName(type)}`;
      const target = sqlTypeName(common.kind === "text" ? type : common);
      throw new CqlError(message, at, `Convert one of them, as in Cast(… As ${target}).`);
    }
    common = next;
  }
  return adapted.map((expression) => castTo(expression, typeOf(common, false)));
}

/** The expression as a BOOLEAN, for a place such as "Where". */
export function asCondition(expression: Expression, what: string): Expression {
  if (expression.type.kind === "bool" || isBareNull(expression)) return castTo(expression, { kind: "bool" });
  const message = `${what} needs a condition, but this is ${sqlTypeName(expression.type)}`;
  throw new CqlError(message, expression.at, "Compare it with something, or test it with Is Not Null.");
}

/** A call that is NULL if any argument is, unless `nullable` says otherwise. */
export function callOf(
  name: string,
  args: readonly Expression[],
  shape: SqlShape,
  at: Span,
  nullable = args.some(({ type }) => type.nullable),
): Expression {
  return { kind: "call", name, args, type: typeOf(shape, nullable), at };
}

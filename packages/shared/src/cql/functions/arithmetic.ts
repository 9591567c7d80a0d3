import { CqlError } from "../error.ts";
import type { Expression } from "../expression.ts";
import type { Span, SqlShape } from "../types.ts";
import { adaptLiterals, callOf, castTo, commonType } from "./conversion.ts";
import { decimalLiteral, DOUBLE_DIGITS, isBareNull, literal, spelledDecimal, wholeLiteral } from "./literals.ts";
import { asDecimalShape, decimalShape, isNumeric, sqlTypeName, wholeDigits, type DecimalShape } from "./sql-type.ts";

const INT = { kind: "int" } as const;
const QUOTIENT_EXTRA_SCALE = 6;

/**
 * `+ - * / %`. Both arguments get the result's kind, except that decimals keep their own scales, a TIMESTAMP is moved by
 * an INT, and INT × a written fraction is a DOUBLE whose second argument is a DECIMAL literal: 3 × 0.1 is then 0.3.
 */
export function arithmetic(operator: string, operands: readonly Expression[], at: Span): Expression {
  if (operands.some(({ type }) => type.kind === "timestamp")) return timeArithmetic(operator, operands, at);
  const [left, right] = adaptLiterals(operands.every(isBareNull) ? operands.map(nullAsInt) : operands);
  const common = commonType(left.type, right.type);
  if (common === null || !isNumeric(common)) throw mismatch(operator, operands, at);
  if (common.kind === "decimal") {
    const shapes = [asDecimalShape(left.type), asDecimalShape(right.type)] as const;
    return callOf(
      operator,
      [castTo(left, shapes[0]), castTo(right, shapes[1])],
      decimalResult(operator, ...shapes),
      at,
    );
  }
  const exact = common.kind === "float" ? exactFraction(operator, left, right, at) : null;
  const shape = { kind: common.kind };
  return exact ?? callOf(operator, [castTo(left, shape), castTo(right, shape)], shape, at);
}

function decimalResult(operator: string, a: DecimalShape, b: DecimalShape): SqlShape {
  const scale = Math.max(a.scale, b.scale);
  if (operator === "*") return decimalShape(wholeDigits(a) + wholeDigits(b), a.scale + b.scale);
  if (operator === "/") return decimalShape(wholeDigits(a) + b.scale, scale + QUOTIENT_EXTRA_SCALE);
  return decimalShape(Math.max(wholeDigits(a), wholeDigits(b)) + (operator === "%" ? 0 : 1), scale);
}

/** Keeps a written fraction from picking up binary rounding: `1 - 0.9` is the literal 0.1. */
function exactFraction(operator: string, left: Expression, right: Expression, at: Span): Expression | null {
  const [a, b] = [spelledDecimal(left), spelledDecimal(right)];
  if (a && b && left.kind === "literal" && right.kind === "literal") {
    const [x, y] = [left.value as number, right.value as number];
    const value = { "+": x + y, "-": x - y, "*": x * y }[operator];
    const { precision, scale } = asDecimalShape(
      decimalResult(operator, asDecimalShape(a.type), asDecimalShape(b.type)),
    );
    return value === undefined || precision > DOUBLE_DIGITS ? null : literal("float", Number(value.toFixed(scale)), at);
  }
  const [whole, fraction] = left.type.kind === "int" ? [left, b] : [right, a];
  if (operator !== "*" || whole.type.kind !== "int" || fraction === null) return null;
  if (asDecimalShape(fraction.type).precision > DOUBLE_DIGITS) return null;
  return callOf("*", [whole, fraction], { kind: "float" }, at);
}

function timeArithmetic(operator: string, operands: readonly Expression[], at: Span): Expression {
  const [left, right] = operands.map(nullAsInt);
  const isWhole = ({ type }: Expression): boolean => type.kind === "int" || type.kind === "bigint";
  if (operator === "+" || operator === "-") {
    const [time, length] = operator === "+" && isWhole(left) ? [right, left] : [left, right];
    if (isWhole(length)) return callOf(operator, [time, castTo(length, INT)], { kind: "timestamp" }, at);
  }
  // Otherwise a timestamp counts as its milliseconds, which is what plain ticks need.
  const numbers = adaptLiterals([left, right]).map((operand) =>
    operand.type.kind === "timestamp" ? castTo(operand, INT) : operand,
  );
  if (operator === "+" || !numbers.every(({ type }) => isNumeric(type))) throw mismatch(operator, operands, at);
  return arithmetic(operator, numbers, at);
}

export function negate(operand: Expression, at: Span): Expression {
  const number = nullAsInt(operand);
  const { type } = number;
  if (!isNumeric(type)) throw mismatch("-", [operand], at);
  if (number.kind !== "literal" || number.value === null) return callOf("negate", [number], type, at);
  if (typeof number.value === "number") return { ...number, value: 0 - number.value, at };
  const digits = `-${number.value}`.replace("--", "");
  if (type.kind === "decimal" && type.scale > 0) return decimalLiteral(digits, at) as Expression;
  const negated = wholeLiteral(BigInt(digits), at);
  return negated.type.kind === "int" ? castTo(negated, type) : negated;
}

export function nullAsInt(expression: Expression): Expression {
  return isBareNull(expression) ? castTo(expression, INT) : expression;
}

function mismatch(operator: string, operands: readonly Expression[], at: Span): CqlError {
  const has = (kind: string): boolean => operands.some(({ type }) => type.kind === kind);
  let suggestion = "Convert it to a number first, as in Cast(… As INT).";
  if (has("timestamp")) suggestion = "Add or subtract a length of time, as in ts + Interval '5' Minute.";
  else if (has("text") && operator === "+") suggestion = "Join text with ||, or convert it with Cast(… As INT).";
  const types = operands.map(({ type }) => sqlTypeName(type)).join(" and ");
  return new CqlError(`${operator} doesn't work on ${types}`, at, suggestion);
}

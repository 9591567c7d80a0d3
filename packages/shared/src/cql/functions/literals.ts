import { CqlError } from "../error.ts";
import type { Expression } from "../expression.ts";
import type { Span } from "../types.ts";
import { decimalShape, MAX_COMPUTED_PRECISION, type PlainKind } from "./sql-type.ts";

/** A DOUBLE gives back any decimal number of this many digits. */
export const DOUBLE_DIGITS = 15;

export function literal(kind: PlainKind, value: boolean | number | string, at: Span): Expression {
  return { kind: "literal", value, type: { kind, nullable: false }, at };
}

export function textLiteral(text: string, at: Span): Expression {
  return literal("text", text, at);
}

export function booleanLiteral(value: boolean, at: Span): Expression {
  return literal("bool", value, at);
}

/** A bare NULL. It takes the type that its place asks for, and is TEXT if nothing does. */
export function nullLiteral(at: Span): Expression {
  return { kind: "literal", value: null, type: { kind: "text", nullable: true }, at };
}

export function isBareNull(expression: Expression): boolean {
  return expression.kind === "literal" && expression.value === null && expression.type.kind === "text";
}

/**
 * A whole number is an INT, or the narrowest type that holds it. One with a point is a DOUBLE, which turns into an exact
 * DECIMAL where it meets one; with more digits than a DOUBLE holds, it is a DECIMAL at once.
 */
export function numberLiteral(text: string, at: Span): Expression {
  const value = Number(text);
  if (!Number.isFinite(value)) throw new CqlError(`${text} is too large for a DOUBLE`, at);
  if (/^[+-]?\d+$/.test(text)) return wholeLiteral(BigInt(text), at);
  const tooExact = !/e/i.test(text) && text.replace(/\D/g, "").replace(/^0+|0+$/g, "").length > DOUBLE_DIGITS;
  return (tooExact ? decimalLiteral(text, at) : null) ?? literal("float", value, at);
}

export function wholeLiteral(value: bigint, at: Span): Expression {
  if (Number.isSafeInteger(Number(value))) return literal("int", Number(value), at);
  if (BigInt.asIntN(64, value) === value) return literal("bigint", String(value), at);
  return decimalLiteral(String(value), at) ?? literal("float", Number(value), at);
}

/** Null if no DECIMAL has that many digits. */
export function decimalLiteral(text: string, at: Span): Expression | null {
  const [, sign, before, after = "", exponent = "0"] = /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/.exec(text) ?? [];
  if (before === undefined) return null;
  const shift = Number(exponent) - after.length;
  const scale = Math.max(0, -shift);
  const digits = (before + after + "0".repeat(Math.max(0, shift))).replace(/^0+/, "").padStart(scale, "0");
  if (digits.length > MAX_COMPUTED_PRECISION) return null;
  const whole = digits.length - scale;
  const value = `${sign === "-" ? "-" : ""}${digits.slice(0, whole) || "0"}${scale > 0 ? "." : ""}${digits.slice(whole)}`;
  return { kind: "literal", value, type: { ...decimalShape(whole, scale), nullable: false }, at };
}

/** A number that is written out in the query, as the DECIMAL that it spells. Otherwise null. */
export function spelledDecimal(expression: Expression): Expression | null {
  if (expression.kind !== "literal" || expression.type.kind === "timestamp") return null;
  return typeof expression.value === "number" ? decimalLiteral(String(expression.value), expression.at) : null;
}

const ISO_TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(?::(\d\d)(?:\.(\d{1,3})\d*)?)?)? ?(?:Z|UTC|([+-]\d\d)(?::?(\d\d))?)?$/i;

export function timestampLiteral(text: string, at: Span): Expression {
  const [, date, time = "00:00", seconds = "00", fraction = "", hours = "+00", minutes = "00"] =
    ISO_TIME.exec(text.trim()) ?? [];
  const ms = Date.parse(`${date}T${time}:${seconds}.${fraction.padEnd(3, "0")}${hours}:${minutes}`);
  // Date.parse takes 30 February for a day in March.
  if (Number.isNaN(ms) || !new Date(date).toISOString().startsWith(date)) {
    throw new CqlError(`'${text}' is not a timestamp`, at, "Write it as '2024-01-31 12:00:00', which is in UTC.");
  }
  return literal("timestamp", ms, at);
}

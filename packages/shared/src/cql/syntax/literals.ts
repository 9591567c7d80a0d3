import type { Period } from "../plan.ts";
import { didYouMean, refuse } from "../refusal.ts";
import type { Span, SqlShape } from "../types.ts";
import { DAY_MS, UNITS } from "./keywords.ts";

const MAX_PRECISION = 38;

const TYPE_NAMES: Record<SqlShape["kind"], readonly string[]> = {
  int: ["INT", "INTEGER", "SMALLINT", "TINYINT", "INT2", "INT4"],
  bigint: ["BIGINT", "INT8", "LONG"],
  float: ["DOUBLE", "FLOAT", "REAL", "FLOAT4", "FLOAT8"],
  decimal: ["DECIMAL", "NUMERIC", "DEC"],
  bool: ["BOOLEAN", "BOOL"],
  text: ["TEXT", "VARCHAR", "CHAR", "CHARACTER", "STRING"],
  timestamp: ["TIMESTAMP", "DATETIME", "TIMESTAMPTZ"],
  json: ["JSON"],
};

/** Only DECIMAL heeds its sizes. */
export function shapeOf(word: string, sizes: readonly number[], at: Span): SqlShape {
  const kinds = Object.keys(TYPE_NAMES) as SqlShape["kind"][];
  const kind = kinds.find((kind) => TYPE_NAMES[kind].includes(word.toUpperCase()));
  if (/^date$/i.test(word)) refuse("A cast to DATE is not supported", at, "Write Date_Trunc('day', time).");
  if (kind === undefined) {
    const others = `The types are ${kinds.map((kind) => TYPE_NAMES[kind][0]).join(", ")}.`;
    refuse(`There is no type ${word}`, at, didYouMean(word, Object.values(TYPE_NAMES).flat()) ?? others);
  }
  if (kind !== "decimal") return { kind };
  const [precision, scale = 0] = sizes;
  if (sizes.length === 0) refuse(`${word} needs a precision and a scale`, at, "Write DECIMAL(18, 2), for example.");
  if (sizes.length > 2 || precision < 1 || precision > MAX_PRECISION || scale > precision) {
    refuse(`DECIMAL takes a precision from 1 to ${MAX_PRECISION}, and a scale no larger than that`, at);
  }
  return { kind, precision, scale };
}

export function wholeNumberOf(digits: string, at: Span): number {
  const value = Number(digits);
  if (!Number.isSafeInteger(value)) refuse(`${digits} is not a whole number below 2^53`, at);
  return value;
}

export function unitOf(word: string, at: Span): number {
  const unitMs = UNITS.get(word.toLowerCase());
  if (unitMs === undefined) refuse(`There is no unit ${word}`, at, didYouMean(word, UNITS.keys()));
  if (unitMs === null)
    refuse(`A length in ${word} is not supported, since they vary`, at, "Write it in Days, or use Add_Months.");
  return unitMs;
}

/** `amount` is a number, or without a unit also numbers and their units in turn. */
export function lengthOf(amount: string, unitMs: number | undefined, at: Span): number {
  const parts = amount.trim().split(/\s+/);
  let lengthMs = parts.length === 1 && parts[0] !== "" ? Number(parts[0]) * (unitMs ?? 1) : NaN;
  if (unitMs === undefined && parts.length % 2 === 0) {
    lengthMs = 0;
    for (let part = 0; part < parts.length; part += 2) lengthMs += Number(parts[part]) * unitOf(parts[part + 1], at);
  }
  if (Number.isNaN(lengthMs)) refuse(`'${amount}' is not a length`, at, "Write Interval '90' Minute, or 90 Minutes.");
  // 1.1 Hours is whole, though not in binary.
  const rounded = Math.round(lengthMs);
  if (!Number.isSafeInteger(rounded) || Math.abs(rounded - lengthMs) > 1e-4) {
    refuse("A length must be a whole number of milliseconds, below 2^53", at);
  }
  return rounded;
}

export function periodOf(lengthMs: number, timeZone: string | null, at: Span): Period {
  if (lengthMs < 1) refuse("This length must be at least 1", at);
  if (timeZone === null) return { lengthMs, timeZone };
  if (lengthMs % DAY_MS !== 0) refuse("With a time zone, the length must be whole days", at);
  try {
    return { lengthMs, timeZone: new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone };
  } catch {
    const suggestion = didYouMean(timeZone, Intl.supportedValuesOf("timeZone"));
    return refuse(`There is no time zone '${timeZone}'`, at, suggestion ?? "Write a name such as 'Europe/Paris'.");
  }
}

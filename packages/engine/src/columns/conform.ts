import { MAX_NESTING, NESTING_LIMIT } from "@millrace/shared/limits";
import { Decimal, powerOfTen } from "./decimal.ts";
import type { Field, TypeSpec } from "./field.ts";

/** The range of a JavaScript Date, so that every timestamp prints as ISO 8601. */
export const MAX_TIMESTAMP = 8.64e15;

/** Why a value doesn't fit a type. Returned, not thrown: bad values can be frequent, and a throw is slow. */
export class Misfit {
  constructor(readonly cause: string) {}
}

/** The value as a column of this type holds it (deeply frozen, decimals at the column's scale), or a Misfit. */
export function conform(type: TypeSpec, value: unknown): unknown {
  if (value === undefined) return type.defaultValue === undefined ? new Misfit("it has no value") : type.defaultValue;
  if (value === null) return type.nullable || type.kind === "json" ? null : new Misfit("it can't be null");
  switch (type.kind) {
    case "int":
      return conformWhole(value, Number.MAX_SAFE_INTEGER, "an int");
    case "timestamp":
      return conformWhole(value, MAX_TIMESTAMP, "a timestamp");
    case "float":
      return typeof value === "number" ? value : isNot(value, "a number");
    case "bool":
      return typeof value === "boolean" ? value : isNot(value, "true or false");
    case "text":
      return typeof value === "string" ? value : isNot(value, "text");
    case "enum":
      return type.values.includes(value as string) ? value : isNot(value, `one of ${type.values.join(", ")}`);
    case "bigint":
      if (typeof value !== "bigint") return isNot(value, "a bigint");
      return BigInt.asIntN(64, value) === value ? value : new Misfit(`${value} overflows a bigint's 64 bits`);
    case "decimal":
      return value instanceof Decimal ? conformDecimal(value, type.precision, type.scale) : isNot(value, "a decimal");
    case "json":
      return conformJson(value, 0);
    case "list":
      return Array.isArray(value) ? conformItems(value, (item) => conform(type.element, item)) : isNot(value, "a list");
    case "struct":
      return conformRecord(type.fields, value);
  }
}

/** A frozen object with exactly these fields, or a Misfit that names the first one that doesn't fit. */
export function conformRecord(fields: readonly Field[], value: unknown): Readonly<Record<string, unknown>> | Misfit {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return isNot(value, "an object");
  const record: Record<string, unknown> = {};
  for (const { name, type } of fields) {
    const member = conform(type, (value as Record<string, unknown>)[name]);
    if (member instanceof Misfit) return new Misfit(`${name}: ${member.cause}`);
    record[name] = member;
  }
  return Object.freeze(record);
}

export function isPlainObject(value: object): value is Record<string, unknown> {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** Plain assignment would treat a member called `__proto__` as the prototype. */
export function setMember(record: Record<string, unknown>, name: string, value: unknown): void {
  if (name === "__proto__") Object.defineProperty(record, name, { value, enumerable: true });
  else record[name] = value;
}

function conformWhole(value: unknown, limit: number, what: string): number | Misfit {
  if (typeof value !== "number" || Number.isNaN(value)) return isNot(value, "a number");
  if (Math.abs(value) > limit) return new Misfit(`${value} overflows ${what}`);
  // Adding zero turns −0 into 0.
  return Number.isInteger(value) ? value + 0 : isNot(value, "a whole number");
}

function conformDecimal(value: Decimal, precision: number, scale: number): Decimal | Misfit {
  const scaled = value.scale === scale ? value : value.round(scale, "down");
  if (scaled !== value && !scaled.equals(value)) {
    return new Misfit(`${value.toString()} has more than ${scale} digits after the point, and nothing rounds it`);
  }
  const limit = powerOfTen(precision);
  if (scaled.units < limit && scaled.units > -limit) return scaled;
  return new Misfit(`${value.toString()} overflows decimal(${precision}, ${scale})`);
}

function conformItems(items: readonly unknown[], conformItem: (item: unknown) => unknown): unknown {
  const list: unknown[] = [];
  for (const item of items) {
    const conformed = conformItem(item);
    if (conformed instanceof Misfit) return new Misfit(`item ${list.length}: ${conformed.cause}`);
    list.push(conformed);
  }
  return Object.freeze(list);
}

function conformJson(value: unknown, depth: number): unknown {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "number") return Number.isFinite(value) ? value : isNot(value, "JSON");
  if (typeof value !== "object") return isNot(value, "JSON");
  if (depth >= MAX_NESTING) return new Misfit(`it is nested deeper than the limit of ${NESTING_LIMIT}`);
  if (Array.isArray(value)) return conformItems(value, (item) => conformJson(item, depth + 1));
  if (!isPlainObject(value)) return isNot(value, "JSON");
  const record: Record<string, unknown> = {};
  for (const [name, member] of Object.entries(value)) {
    if (member === undefined) continue;
    const conformed = conformJson(member, depth + 1);
    if (conformed instanceof Misfit) return conformed;
    setMember(record, name, conformed);
  }
  return Object.freeze(record);
}

function isNot(value: unknown, expected: string): Misfit {
  return new Misfit(`${sketch(value)} is not ${expected}`);
}

function sketch(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Decimal) return `the decimal ${value.toString()}`;
  if (value instanceof Promise) return "a promise";
  return Array.isArray(value) ? "a list" : "an object";
}

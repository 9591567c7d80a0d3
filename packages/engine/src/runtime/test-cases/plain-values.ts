import { conform, isPlainObject, Misfit } from "../../columns/conform.ts";
import type { Field, TypeSpec } from "../../columns/field.ts";
import { InputError } from "../../errors.ts";
import { formatText, parseText } from "../../formats/index.ts";

type Values = Readonly<Record<string, unknown>>;

const FOUR_DIGIT_YEAR = /^[1-9]\d{3}-/;

/** A row in values that survive JSON.stringify and JSON.parse. */
export function toPlainRecord(fields: readonly Field[], record: Values): Record<string, unknown> {
  return Object.fromEntries(fields.map(({ name, type }) => [name, toPlain(type, record[name])]));
}

function toPlain(type: TypeSpec, value: unknown): unknown {
  if (value === null) return null;
  switch (type.kind) {
    case "timestamp":
      return FOUR_DIGIT_YEAR.test(formatText(type, value)) ? formatText(type, value) : value;
    case "float":
      return Object.is(value, -0) ? "-0" : Number.isFinite(value) ? value : formatText(type, value);
    case "bigint":
    case "decimal":
      return formatText(type, value);
    case "list":
      return (value as unknown[]).map((item) => toPlain(type.element, item));
    case "struct":
      return toPlainRecord(type.fields, value as Values);
    default:
      return value;
  }
}

/** Reads a row for columns that may have been edited since: new ones take their defaults, and dropped ones are ignored. */
export function fromPlainRecord(fields: readonly Field[], plain: Values, subject: string): Values {
  const record = readRecord(fields, plain);
  if (record instanceof Misfit) throw new InputError(`${subject} doesn't fit this code: ${record.cause}`);
  return record;
}

function readRecord(fields: readonly Field[], plain: Values): Values | Misfit {
  const record: Record<string, unknown> = {};
  for (const { name, type, renamedFrom } of fields) {
    const stored = [name, renamedFrom].find((each) => each !== undefined && Object.hasOwn(plain, each));
    const value = fromPlain(type, stored === undefined ? undefined : plain[stored]);
    if (value instanceof Misfit) return new Misfit(`${name}: ${value.cause}`);
    record[name] = value;
  }
  return Object.freeze(record);
}

/** A conformed value or a Misfit. */
export function fromPlain(type: TypeSpec, plain: unknown): unknown {
  if (type.kind === "timestamp" && plain instanceof Date) return conform(type, plain.getTime());
  if (type.kind === "json" || plain === null || plain === undefined) return conform(type, plain);
  if (type.kind === "list" && Array.isArray(plain)) {
    const items = plain.map((item) => fromPlain(type.element, item));
    return items.find((item) => item instanceof Misfit) ?? Object.freeze(items);
  }
  if (type.kind === "struct" && typeof plain === "object" && isPlainObject(plain))
    return readRecord(type.fields, plain);
  const isExact = type.kind === "bigint" || type.kind === "decimal";
  if (typeof plain === "string" || (isExact && typeof plain === "number")) return parseText(type, String(plain));
  return conform(type, plain);
}

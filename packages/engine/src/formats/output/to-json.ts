import type { Decimal } from "../../columns/decimal.ts";
import type { Field, TypeSpec } from "../../columns/field.ts";

type Values = Readonly<Record<string, unknown>>;

/** A conformed value as JSON text. Exact numbers keep all their digits; NaN and the infinities are strings. */
export function valueToJson(type: TypeSpec, value: unknown): string {
  if (value === null || value === undefined) return "null";
  switch (type.kind) {
    case "timestamp":
      return `"${formatText(type, value)}"`;
    case "float":
      return Number.isFinite(value) ? formatText(type, value) : `"${formatText(type, value)}"`;
    case "bigint":
    case "decimal":
      return formatText(type, value);
    case "list":
      return `[${(value as unknown[]).map((item) => valueToJson(type.element, item)).join(",")}]`;
    case "struct":
      return recordToJson(type.fields, value as Values);
    default:
      return JSON.stringify(value);
  }
}

export function recordToJson(fields: readonly Field[], record: Values): string {
  return `{${fields.map(({ name, type }) => `${JSON.stringify(name)}:${valueToJson(type, record[name])}`).join(",")}}`;
}

/** A conformed value as a user would type it; `parseText` reads it back. Null is empty text, except as JSON. */
export function formatText(type: TypeSpec, value: unknown): string {
  if (value === null) return type.kind === "json" ? "null" : "";
  switch (type.kind) {
    case "timestamp":
      return new Date(value as number).toISOString();
    case "json":
    case "list":
    case "struct":
      return valueToJson(type, value);
    default:
      return (value as string | number | bigint | boolean | Decimal).toString();
  }
}

/** A line of a state dump, with its line break. */
export function encodeStateLine(
  table: { readonly name: string; readonly keyFields: readonly Field[]; readonly fields: readonly Field[] },
  { key, row }: { readonly key: readonly unknown[]; readonly row: Values },
): string {
  const parts = table.keyFields.map(({ type }, at) => valueToJson(type, key[at]));
  const keyJson = parts.length === 1 ? parts[0] : `[${parts.join(",")}]`;
  return `{"table":${JSON.stringify(table.name)},"key":${keyJson},"row":${recordToJson(table.fields, row)}}\n`;
}

import type { Field } from "../../columns/field.ts";
import { valueToJson } from "./to-json.ts";

/** A value as exact text: no quotes around a text or timestamp, and all digits of a number. */
export function cellText({ type }: Field, value: unknown): string | null {
  if (value === null) return null;
  const json = valueToJson(type, value);
  // In a JSON column, the quotes tell "1" from 1.
  return json.startsWith('"') && type.kind !== "json" ? (JSON.parse(json) as string) : json;
}

import { Decimal } from "../columns/decimal.ts";

/** A result or an abort's data has no column type, and JSON.stringify would refuse a bigint. */
export function plainJson(value: unknown): string {
  if (typeof value === "bigint" || value instanceof Decimal) return value.toString();
  if (typeof value === "number" && !Number.isFinite(value)) return `"${value}"`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  if (Array.isArray(value)) return `[${value.map(plainJson).join(",")}]`;
  const members = Object.entries(value).map(([name, member]) => `${JSON.stringify(name)}:${plainJson(member)}`);
  return `{${members.join(",")}}`;
}

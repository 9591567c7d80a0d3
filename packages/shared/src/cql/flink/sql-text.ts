import type { SqlShape } from "../types.ts";

export const DAY_MS = 86_400_000;
const UNITS = [
  ["DAY", DAY_MS],
  ["HOUR", 3_600_000],
  ["MINUTE", 60_000],
  ["SECOND", 1000],
] as const;

export function quoteName(name: string): string {
  return `\`${name.replaceAll("`", "``")}\``;
}

export function quoteText(text: string): string {
  const quoted = `'${text.replaceAll("'", "''")}'`;
  if (!/\p{Cc}/u.test(text)) return quoted;
  return `U&${quoted.replace(/[\p{Cc}\\]/gu, (letter) => `\\${letter.charCodeAt(0).toString(16).padStart(4, "0")}`)}`;
}

/** A TIMESTAMP is its milliseconds, so that arithmetic on it is exact. */
export function typeName(type: SqlShape): string {
  if (type.kind === "decimal") return `DECIMAL(${type.precision}, ${type.scale})`;
  const names = { float: "DOUBLE", bool: "BOOLEAN", text: "STRING", json: "STRING" } as Record<string, string>;
  return names[type.kind] ?? "BIGINT";
}

/** Flink allows two digits in an interval's leading field, and three for days. */
export function interval(lengthMs: number): string {
  const unit = UNITS.find(([, unitMs]) => lengthMs % unitMs === 0 && lengthMs / unitMs < 100);
  if (unit) return `INTERVAL '${lengthMs / unit[1]}' ${unit[0]}`;
  if (lengthMs < 60_000) return `INTERVAL '${(lengthMs / 1000).toFixed(3)}' SECOND`;
  const clock = new Date(lengthMs % DAY_MS).toISOString().slice(11, 23);
  return `INTERVAL '${Math.floor(lengthMs / DAY_MS)} ${clock}' DAY(3) TO SECOND`;
}

export function millisecondsOf(timestamp: string): string {
  return `EXTRACT(EPOCH FROM ${timestamp}) * 1000 + MOD(EXTRACT(MILLISECOND FROM ${timestamp}), 1000)`;
}

export function plus(sql: string, offset: number): string {
  return offset === 0 ? sql : `${sql} ${offset < 0 ? "-" : "+"} ${Math.abs(offset)}`;
}

/** On one line if that is short, or else an item on each. */
export function list(items: readonly string[], separator = ","): string {
  const line = items.join(`${separator} `);
  return line.length <= 100 ? ` ${line}` : `\n  ${items.join(`${separator}\n  `)}`;
}

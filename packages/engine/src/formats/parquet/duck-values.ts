// DuckDB's values as the cells that the other formats have, so that one set of rules says what fits a column.
import type { DuckDBType, DuckDBValue } from "@duckdb/node-api";
import { MAX_TIMESTAMP } from "../../columns/conform.ts";
import type { DuckDb } from "../../duckdb/open.ts";
import { asBuffer } from "../bytes/ascii.ts";
import { decodeText } from "../bytes/text.ts";
import { CSV_TEXT, JSON_BOOLEAN, JSON_NESTED, JSON_NULL, JSON_NUMBER, JSON_STRING } from "../cells.ts";

export interface Cell {
  readonly kind: number;
  readonly text: string;
}

const NS_PER_MS = 1_000_000n;

/** Since 1970. Null for a value that is no date or timestamp. */
export function nanosecondsOf(duck: DuckDb, value: DuckDBValue): bigint | null {
  if (value instanceof duck.DuckDBTimestampValue || value instanceof duck.DuckDBTimestampTZValue)
    return value.micros * 1000n;
  if (value instanceof duck.DuckDBTimestampNanosecondsValue) return value.nanos;
  if (value instanceof duck.DuckDBTimestampMillisecondsValue) return value.millis * NS_PER_MS;
  if (value instanceof duck.DuckDBTimestampSecondsValue) return value.seconds * 1000n * NS_PER_MS;
  return value instanceof duck.DuckDBDateValue ? BigInt(value.days) * 86_400_000n * NS_PER_MS : null;
}

/** Rounded down. */
export function millisecondsOf(nanoseconds: bigint): number {
  return Number((nanoseconds < 0n ? nanoseconds - NS_PER_MS + 1n : nanoseconds) / NS_PER_MS);
}

/** Only `type` tells the JSON within a list, struct or map from text. */
export function cellOf(duck: DuckDb, value: DuckDBValue, type?: DuckDBType): Cell {
  if (value === null) return { kind: JSON_NULL, text: "null" };
  if (typeof value === "string") return { kind: JSON_STRING, text: value };
  if (typeof value === "boolean") return { kind: JSON_BOOLEAN, text: String(value) };
  if (typeof value === "number" && !Number.isFinite(value)) return { kind: CSV_TEXT, text: String(value) };
  if (Object.is(value, -0)) return { kind: JSON_NUMBER, text: "-0.0" };
  if (typeof value !== "object" || value instanceof duck.DuckDBDecimalValue)
    return { kind: JSON_NUMBER, text: String(value) };
  const inner = type && "valueType" in type ? type.valueType : undefined;
  if (value instanceof duck.DuckDBListValue || value instanceof duck.DuckDBArrayValue)
    return { kind: JSON_NESTED, text: `[${value.items.map((item) => jsonOf(duck, item, inner)).join(",")}]` };
  if (value instanceof duck.DuckDBStructValue) {
    const struct = type && "entryNames" in type ? type : undefined;
    const typeOf = (name: string): DuckDBType | undefined => struct?.entryTypes[struct.entryNames.indexOf(name)];
    return objectCell(
      duck,
      Object.entries(value.entries).map(([name, member]) => [name, member, typeOf(name)]),
    );
  }
  if (value instanceof duck.DuckDBMapValue)
    return objectCell(
      duck,
      value.entries.map((entry) => [cellOf(duck, entry.key).text, entry.value, inner]),
    );
  // Older writers don't mark their text as such.
  if (value instanceof duck.DuckDBBlobValue)
    return { kind: JSON_STRING, text: decodeText(asBuffer(value.bytes), 0, value.bytes.length) };
  const nanoseconds = nanosecondsOf(duck, value);
  return { kind: JSON_STRING, text: (nanoseconds !== null && isoOf(nanoseconds)) || String(value) };
}

export function objectCell(duck: DuckDb, members: readonly (readonly [string, DuckDBValue, DuckDBType?])[]): Cell {
  const texts = members.map(([name, member, type]) => `${JSON.stringify(name)}:${jsonOf(duck, member, type)}`);
  return { kind: JSON_NESTED, text: `{${texts.join(",")}}` };
}

function jsonOf(duck: DuckDb, value: DuckDBValue, type?: DuckDBType): string {
  if (type?.alias === "JSON" && typeof value === "string") return value;
  const { kind, text } = cellOf(duck, value, type);
  return kind === JSON_STRING || kind === CSV_TEXT ? JSON.stringify(text) : text;
}

/** With all its digits. Null if it is out of range. */
function isoOf(nanoseconds: bigint): string | null {
  const ms = millisecondsOf(nanoseconds);
  if (Math.abs(ms) > MAX_TIMESTAMP) return null;
  const rest = String(nanoseconds - BigInt(ms) * NS_PER_MS).padStart(6, "0");
  return new Date(ms).toISOString().replace("Z", `${rest.replace(/0+$/, "")}Z`);
}

import type * as Duck from "@duckdb/node-api";
import type { SqlResultColumn } from "@millrace/shared";
import type { DuckDb } from "../duckdb/open.ts";

type Form = SqlResultColumn["form"];

/** Turns the values of one type into text, with all their digits. */
export interface CellWriter {
  readonly form: Form;
  text(value: Duck.DuckDBValue): string;
}

const NOT_FINITE = /^-?Infinity$|^NaN$/;

/** As in a job's output, NaN and the infinities become strings. */
export function cellToJson(form: Form, cell: string | null): string {
  if (cell === null) return "null";
  return form === "text" || form === "time" || (form === "number" && NOT_FINITE.test(cell))
    ? JSON.stringify(cell)
    : cell;
}

export function cellWriterOf(duck: DuckDb, type: Duck.DuckDBType): CellWriter {
  const Id = duck.DuckDBTypeId;
  const writer = <Value>(form: Form, text: (value: Value) => string): CellWriter => ({ form, text }) as CellWriter;
  const jsonOf = (inner: Duck.DuckDBType): ((value: Duck.DuckDBValue) => string) => {
    const each = cellWriterOf(duck, inner);
    return (value) => cellToJson(each.form, value === null ? null : each.text(value));
  };
  // A line break can only be white space in JSON, and would split a line of JSON Lines.
  if (type.alias === "JSON") return writer<string>("json", (text) => text.replace(/[\r\n]/g, " "));
  switch (type.typeId) {
    case Id.BOOLEAN:
      return writer("boolean", String);
    case Id.FLOAT:
      return writer("number", floatText);
    case Id.DATE:
      return writer<Duck.DuckDBDateValue>("time", String);
    case Id.TIMESTAMP_S:
      return writer<Duck.DuckDBTimestampSecondsValue>("time", (value) => timeText(value, value.seconds * 10n ** 9n));
    case Id.TIMESTAMP_MS:
      return writer<Duck.DuckDBTimestampMillisecondsValue>("time", (value) =>
        timeText(value, value.millis * 10n ** 6n),
      );
    case Id.TIMESTAMP:
    case Id.TIMESTAMP_TZ:
      return writer<Duck.DuckDBTimestampValue>("time", (value) => timeText(value, value.micros * 1000n));
    case Id.TIMESTAMP_NS:
      return writer<Duck.DuckDBTimestampNanosecondsValue>("time", (value) => timeText(value, value.nanos));
    case Id.LIST:
    case Id.ARRAY: {
      const item = jsonOf(type.valueType);
      return writer<Duck.DuckDBListValue>("json", ({ items }) => `[${items.map(item).join(",")}]`);
    }
    case Id.STRUCT: {
      const members = type.entryTypes.map(jsonOf);
      return writer<Duck.DuckDBStructValue | Duck.DuckDBTupleValue>("json", (value) =>
        "items" in value
          ? `[${value.items.map((item, at) => members[at](item)).join(",")}]`
          : objectText(type.entryNames.map((name, at) => [name, members[at](value.entries[name])])),
      );
    }
    case Id.MAP: {
      const [keys, member] = [cellWriterOf(duck, type.keyType), jsonOf(type.valueType)];
      return writer<Duck.DuckDBMapValue>("json", ({ entries }) =>
        objectText(entries.map(({ key, value }) => [keys.text(key), member(value)])),
      );
    }
    default:
      return writer(
        /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|BIGNUM|DOUBLE|DECIMAL)$/.test(Id[type.typeId]) ? "number" : "text",
        String,
      );
  }
}

export function objectText(members: readonly (readonly [name: string, json: string])[]): string {
  return `{${members.map(([name, json]) => `${JSON.stringify(name)}:${json}`).join(",")}}`;
}

/** The shortest text that gives the same 32-bit number. */
function floatText(value: number): string {
  for (let digits = 1; digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return String(value);
}

/** With milliseconds, and finer digits only if it has any. A time that no Date holds is left as DuckDB writes it. */
function timeText(value: { isFinite: boolean; toString(): string }, nanos: bigint): string {
  const finer = ((nanos % 1_000_000n) + 1_000_000n) % 1_000_000n;
  const date = new Date(Number((nanos - finer) / 1_000_000n));
  if (!value.isFinite || Number.isNaN(date.getTime())) return value.toString();
  const digits = finer === 0n ? "" : String(finer).padStart(6, "0").replace(/000$/, "");
  return `${date.toISOString().slice(0, -1)}${digits}Z`;
}

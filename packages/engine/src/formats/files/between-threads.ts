import type { Column } from "../../columns/rows.ts";
import type { DecodedChunk, Target } from "../request.ts";

/** Values of these types lose their class or their freezing on the way between threads. */
const UNCLONABLE = ["decimal", "json", "list", "struct"];
/** A column goes as it is once more than one value in this many is new. */
const REPEATS_WORTH_CODING = 4;

/** Cloning makes a new string of each value, so a column of few values goes as their places in a list. */
interface CodedColumn {
  readonly values: readonly unknown[];
  readonly codes: Int32Array;
}

export interface SentChunk extends Omit<DecodedChunk, "rows"> {
  readonly length: number;
  readonly columns: readonly (Column | CodedColumn)[];
}

export function canCrossThreads({ fields }: Target): boolean {
  return !fields.some(({ type }) => UNCLONABLE.includes(type.kind));
}

export function toSend({ rows, ...rest }: DecodedChunk, { fields }: Target): SentChunk {
  const columns = rows.columns.map((column, at) =>
    Array.isArray(column) && fields[at].type.kind === "text" ? coded(column) : column,
  );
  return { ...rest, length: rows.length, columns };
}

export function received({ length, columns, ...rest }: SentChunk): DecodedChunk {
  return {
    ...rest,
    rows: { length, columns: columns.map((column) => ("codes" in column ? expanded(column) : column)) },
  };
}

/** What can be handed over rather than copied. All chunks share the one column of zeros that stands for unread ones. */
export function buffersOf({ lines, columns }: SentChunk, { unread }: Target): ArrayBuffer[] {
  const own = columns
    .filter((_, at) => !unread.includes(at))
    .map((column) => ("codes" in column ? column.codes : column));
  return [lines, ...own].flatMap((array) => (ArrayBuffer.isView(array) ? [array.buffer as ArrayBuffer] : []));
}

function coded(column: unknown[]): Column | CodedColumn {
  const known = new Map<unknown, number>();
  const codes = new Int32Array(column.length);
  for (let row = 0; row < column.length; row++) {
    let code = known.get(column[row]);
    if (code === undefined) {
      if (known.size * REPEATS_WORTH_CODING > column.length) return column;
      known.set(column[row], (code = known.size));
    }
    codes[row] = code;
  }
  return { values: [...known.keys()], codes };
}

function expanded({ values, codes }: CodedColumn): unknown[] {
  const column = new Array<unknown>(codes.length);
  for (let row = 0; row < codes.length; row++) column[row] = values[codes[row]];
  return column;
}

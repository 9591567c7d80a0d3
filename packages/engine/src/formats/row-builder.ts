import type { RejectedRecord } from "@millrace/shared";
import type { TypeSpec } from "../columns/field.ts";
import { isPacked } from "../columns/rows.ts";
import { decodeText } from "./bytes/text.ts";
import { ABSENT, type Cells } from "./cells.ts";
import type { DecodedChunk, Target } from "./request.ts";
import { ColumnReader } from "./values/column-reader.ts";
import { Ambiguous, type Conventions } from "./values/convention.ts";
import { isNumeric } from "./values/value-reader.ts";

/** How much of a record that is past the limit is kept as its raw text. */
const OVERSIZED_RAW_BYTES = 1024;
const STRAY_SHARE = 0.01;

/** Collects records as columns, and those that don't fit as rejections. */
export class RowBuilder {
  /** How many records were rejected as ambiguous, and the first of them. */
  private ambiguous = 0;
  firstAmbiguous: RejectedRecord | null = null;
  /** For each packed field, the column that is being filled. */
  readonly numbers: Float64Array[];
  private readonly readers: ColumnReader[];
  /** The fields that are decoded. */
  private wanted: number[];
  private lines = new Float64Array(0);
  /** These stand for every column that isn't kept. */
  private blanks: string[] = [];
  private zeros = new Float64Array(0);
  private length = 0;
  private rejected: RejectedRecord[] = [];

  constructor(
    private readonly target: Target,
    conventions: Conventions,
  ) {
    this.readers = target.fields.map((field) => new ColumnReader(field, conventions));
    this.numbers = this.readers.map(() => new Float64Array(0));
    // Any value fits nullable text, so there is nothing to check.
    this.wanted = target.fields.flatMap(({ type }, field) =>
      type.kind === "text" && type.nullable && target.unread.includes(field) ? [] : field,
    );
  }

  /** Whether ambiguous values are the input's way of writing, rather than stray bad records among `rowCount` rows. */
  isAmbiguous(rowCount: number): boolean {
    return isAmbiguousAsWhole(this.ambiguous, rowCount);
  }

  /** From now on, fills only the columns that bear on time order and on conventions. */
  skim(): void {
    this.wanted = this.wanted.filter((index) => hasConventions(this.target.fields[index].type));
  }

  /** Whether plain digits in this field stand for themselves, so that a reader may put them straight in `numbers`. */
  takesWholeNumbers(field: number): boolean {
    return this.readers[field].takesWholeNumbers;
  }

  fieldsBesides(filled: Int32Array): number[] {
    return this.wanted.filter((field) => !filled.includes(field));
  }

  /** The row that the next record will take. There is room for it. */
  nextRow(): number {
    if (this.length === this.lines.length) this.grow();
    return this.length;
  }

  /** A field's value in the row that was added last. */
  latest(field: number): unknown {
    return this.readers[field].valueAt(this.length - 1);
  }

  /** Gives a field of the next record a value that is conformed already. */
  put(field: number, value: unknown): void {
    this.readers[field].put(this.nextRow(), value);
  }

  /**
   * Adds the record from `start` to `end`. Field i is in the cell `slots[i]`, or absent if that is −1. A reader that
   * has filled some fields itself lists the others as `wanted`.
   */
  add(
    bytes: Buffer,
    cells: Cells,
    slots: Int32Array,
    start: number,
    end: number,
    line: number,
    wanted: readonly number[] = this.wanted,
  ): void {
    const { readers } = this;
    const { kinds, starts, ends } = cells;
    const row = this.nextRow();
    for (let at = 0; at < wanted.length; at++) {
      const field = wanted[at];
      const slot = slots[field];
      const misfit =
        slot < 0
          ? readers[field].read(row, bytes, ABSENT, 0, 0)
          : readers[field].read(row, bytes, kinds[slot], starts[slot], ends[slot]);
      if (misfit === null) continue;
      this.reject(line, this.target.fields[field].name, misfit.cause, decodeText(bytes, start, end));
      if (misfit instanceof Ambiguous && this.ambiguous++ === 0) this.firstAmbiguous = this.rejected.at(-1) ?? null;
      return;
    }
    this.lines[this.length++] = line;
  }

  reject(line: number, field: string | null, cause: string, raw: string): void {
    const { input, label: file } = this.target;
    this.rejected.push({ kind: "rejected", input, file, line, field, cause, raw });
  }

  /** Rejects a record that is past the size limit, with its beginning (up to `end` at most) as its raw text. */
  rejectOversized(bytes: Buffer, start: number, line: number, end = Infinity): void {
    const { maxRecordBytes } = this.target;
    const limit = maxRecordBytes % 2 ** 20 === 0 ? `${maxRecordBytes / 2 ** 20} MiB` : `${maxRecordBytes} bytes`;
    const raw = bytes.toString("utf8", start, Math.min(end, start + Math.min(maxRecordBytes, OVERSIZED_RAW_BYTES)));
    this.reject(line, null, `the record is longer than the limit of ${limit} (--max-record)`, `${raw}…`);
  }

  get boxedBytes(): number {
    return this.readers.reduce((sum, reader) => sum + reader.boxedBytes, 0);
  }

  /** What has come since the last call, or null if nothing has. */
  take(): DecodedChunk | null {
    const { length, rejected } = this;
    if (length === 0 && rejected.length === 0) return null;
    this.length = 0;
    this.rejected = [];
    const { fields, unread } = this.target;
    const columns = this.readers.map((reader, field) => {
      if (this.wanted.includes(field) && !unread.includes(field)) return reader.take(length);
      return isPacked(fields[field].type) ? this.zeros : this.blanks;
    });
    return { rows: { length, columns }, lines: this.lines.slice(0, length), rejected, progress: null };
  }

  private grow(): void {
    const lines = new Float64Array(Math.max(256, 2 * this.length));
    lines.set(this.lines);
    this.lines = lines;
    this.blanks = new Array<string>(lines.length).fill("");
    this.zeros = new Float64Array(lines.length);
    this.readers.forEach((reader, field) => (this.numbers[field] = reader.reserve(lines.length)));
  }
}

export function isAmbiguousAsWhole(ambiguous: number, rowCount: number): boolean {
  return ambiguous > (rowCount === 0 ? 0 : Math.max(1, STRAY_SHARE * rowCount));
}

function hasConventions(type: TypeSpec): boolean {
  if (type.kind === "list") return hasConventions(type.element);
  return type.kind === "struct" ? type.fields.some((field) => hasConventions(field.type)) : isNumeric(type);
}

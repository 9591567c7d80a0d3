import { Misfit } from "../../columns/conform.ts";
import { Decimal } from "../../columns/decimal.ts";
import type { Field, TypeSpec } from "../../columns/field.ts";
import { isPacked, pack, unpack, type Column } from "../../columns/rows.ts";
import { UPPER_T } from "../bytes/ascii.ts";
import { CSV_TEXT, JSON_BOOLEAN, JSON_NUMBER, JSON_STRING, POINT_TIME } from "../cells.ts";
import { DECIMAL_POINT, type Conventions } from "./convention.ts";
import { usualReading } from "./number-text.ts";
import { MAX_EXACT_DIGITS, PlainNumber, POWERS_OF_TEN, readPlainTime, toBigInt } from "./plain-forms.ts";
import { ValueReader } from "./value-reader.ts";

/** A float of up to this many digits, without an exponent, can't overflow. */
const MAX_FINITE_DIGITS = 300;
/** What a boxed value takes besides its text. */
const BOX_BYTES = 16;
const LOWER_T = 0x74;

/** Fills one column from cells. Plain forms go straight from bytes to the column; a ValueReader does the rest. */
export class ColumnReader {
  /** About how much memory all its boxed values have taken. */
  boxedBytes = 0;
  private readonly type: TypeSpec;
  private readonly kind: TypeSpec["kind"];
  private readonly isPacked: boolean;
  private readonly values: ValueReader;
  private readonly number = new PlainNumber();
  private packed = new Float64Array(0);
  private boxed: unknown[] = [];

  constructor(
    { name, type, mayBeTicks }: Field,
    private readonly input: Conventions,
  ) {
    this.type = type;
    this.kind = type.kind;
    this.isPacked = isPacked(type);
    this.values = new ValueReader(type, name, input, mayBeTicks);
  }

  /** Whether plain digits stand for themselves. Once that holds, it always will. */
  get takesWholeNumbers(): boolean {
    return this.kind === "int" || (this.kind === "timestamp" && this.values.bareTimes.unit === "ms");
  }

  /** Returns the packed column. */
  reserve(capacity: number): Float64Array {
    if (!this.isPacked) return this.packed;
    const grown = new Float64Array(capacity);
    grown.set(this.packed);
    return (this.packed = grown);
  }

  /** Hands over the first `length` values, and starts again from row 0. */
  take(length: number): Column {
    if (this.isPacked) return this.packed.slice(0, length);
    const { boxed } = this;
    boxed.length = length;
    this.boxed = [];
    return boxed;
  }

  /** Puts the cell's value in this row, or says why it doesn't fit. */
  read(row: number, bytes: Buffer, cell: number, start: number, end: number): Misfit | null {
    if (!this.isPacked) this.boxedBytes += BOX_BYTES + end - start;
    if (start < end && (cell === CSV_TEXT || cell === JSON_STRING || cell === JSON_NUMBER)) {
      if (this.kind === "text") {
        this.boxed[row] = this.values.texts.decode(bytes, start, end);
        return null;
      }
      if (this.readPlain(row, bytes, cell, start, end)) return null;
    }
    const value = this.readKnown(bytes, cell, start, end) ?? this.values.fromCell(bytes, cell, start, end);
    if (value instanceof Misfit) return value;
    this.put(row, value);
    return null;
  }

  valueAt(row: number): unknown {
    return this.isPacked ? unpack(this.type, this.packed[row]) : this.boxed[row];
  }

  put(row: number, value: unknown): void {
    if (this.isPacked) this.packed[row] = pack(this.type, value);
    else this.boxed[row] = value;
  }

  /** The value of a cell whose form the splitter has checked, or null if it takes the slower way. */
  private readKnown(bytes: Buffer, cell: number, start: number, end: number): unknown {
    if (cell === JSON_BOOLEAN && this.kind === "bool") return bytes[start] === LOWER_T || bytes[start] === UPPER_T;
    if (cell !== POINT_TIME) return null;
    const { pointTimes } = this.values;
    if (this.kind === "bigint") return pointTimes.readNanoseconds(bytes, start, end);
    const ms = this.kind === "timestamp" ? pointTimes.readDigits(bytes, start, end) : NaN;
    return Number.isNaN(ms) ? null : ms;
  }

  private readPlain(row: number, bytes: Buffer, cell: number, start: number, end: number): boolean {
    const { number } = this;
    switch (this.kind) {
      case "int":
        return this.readWhole(row, bytes, start, end);
      case "timestamp": {
        let time = readPlainTime(bytes, start, end);
        if (Number.isNaN(time)) time = this.values.bareTimes.readDigits(bytes, start, end);
        this.packed[row] = time;
        return !Number.isNaN(time);
      }
      case "float": {
        if (!number.read(bytes, start, end) || number.digits > MAX_FINITE_DIGITS || !this.isPoint(cell)) return false;
        const value =
          number.digits <= MAX_EXACT_DIGITS
            ? number.units / POWERS_OF_TEN[number.scale]
            : Number(bytes.toString("latin1", start, end));
        if (this.isPacked) this.packed[row] = value;
        else this.boxed[row] = value;
        return true;
      }
      case "bigint":
        if (!number.read(bytes, start, end) || number.scale > 0 || number.digits > MAX_EXACT_DIGITS) return false;
        this.boxed[row] = toBigInt(number.units);
        return true;
      case "decimal": {
        const { precision, scale } = this.type as TypeSpec & { kind: "decimal" };
        if (!number.read(bytes, start, end) || number.scale > scale) return false;
        const padding = scale - number.scale;
        if (number.digits + padding > Math.min(precision, MAX_EXACT_DIGITS) || !this.isPoint(cell)) return false;
        this.boxed[row] = new Decimal(toBigInt(number.units * POWERS_OF_TEN[padding]), scale);
        return true;
      }
      default:
        return false;
    }
  }

  private readWhole(row: number, bytes: Buffer, start: number, end: number): boolean {
    const { number } = this;
    if (!number.read(bytes, start, end) || number.scale > 0 || number.digits > MAX_EXACT_DIGITS) return false;
    // Adding zero turns −0 into 0.
    this.packed[row] = number.units + 0;
    return true;
  }

  /** Whether the point in the number just read, if it has one, is a decimal point. */
  private isPoint(cell: number): boolean {
    if (cell === JSON_NUMBER || this.number.scale === 0) return true;
    const { options, delimiter } = this.input;
    if (options.decimalMark !== undefined) return options.decimalMark === ".";
    const { convention } = this.values;
    if (this.number.mayBeGrouped) return convention.choose(usualReading(this.type, ".", delimiter)) === DECIMAL_POINT;
    convention.vote(DECIMAL_POINT);
    return true;
  }
}

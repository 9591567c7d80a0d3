import { InputError } from "../../errors.ts";
import { HASH, LF, skipSpace, withoutCr } from "../bytes/ascii.ts";
import { decodeText, quoted } from "../bytes/text.ts";
import { ABSENT, POINT_NOW, POINT_TIME, type RecordReader } from "../cells.ts";
import { itHas, looseName } from "../names.ts";
import type { Target } from "../request.ts";
import type { RowBuilder } from "../row-builder.ts";
import { SeenColumns } from "../seen-columns.ts";
import { endOfPointLine, OPEN_STRING, PointSplitter } from "./point-splitter.ts";
import { INVALID } from "./point-text.ts";

/** The columns that get a point's measurement and its time, unless it has a tag or field of that name. */
export const POINT_COLUMNS = { measurement: "measurement", time: "time", nanoseconds: "time_ns" } as const;

const WAIT = -1;

/** Reads InfluxDB's line protocol. A broken point costs its first line alone. */
export class PointReader implements RecordReader {
  private readonly splitter: PointSplitter;
  private readonly columns: SeenColumns;
  private readonly slots: Int32Array;
  private readonly measurementFields: number[];
  private readonly timeFields: number[];
  private hasPoints = false;
  private line = 1;
  /** How much of the incomplete point has been tried. It can't be complete before another line feed comes. */
  private triedBytes = 0;
  /** True within a line that was rejected for its size. */
  private skipping = false;

  constructor(
    private readonly target: Target,
    private readonly builder: RowBuilder,
    private readonly live: boolean,
    checksColumnsEarly = live,
  ) {
    const names = target.fields.map(({ name }) => name);
    const fieldsCalled = (...wanted: string[]): number[] =>
      [...names.keys()].filter((field) => wanted.includes(looseName(names[field])));
    this.splitter = new PointSplitter(names);
    this.columns = new SeenColumns(target, checksColumnsEarly, () => this.namesSeen());
    this.slots = Int32Array.from(names.keys());
    this.measurementFields = fieldsCalled(POINT_COLUMNS.measurement);
    this.timeFields = fieldsCalled(POINT_COLUMNS.time, POINT_COLUMNS.nanoseconds);
    if (target.timeIndex >= 0) this.timeFields.push(target.timeIndex);
  }

  namesSeen(): string[] {
    return this.splitter.keys.namesSeen();
  }

  read(bytes: Buffer, at: number, final: boolean): number {
    const { maxRecordBytes } = this.target;
    const waits = this.triedBytes > 0 && !final && bytes.length - at <= maxRecordBytes;
    if (waits && !bytes.includes(LF, at + this.triedBytes)) return this.waitAt(bytes, at);
    this.triedBytes = 0;

    while (at < bytes.length) {
      let end = endOfPointLine(bytes, at);
      if (!this.skipping && withoutCr(bytes, end) - at > maxRecordBytes) {
        this.builder.rejectOversized(bytes, at, this.line);
        this.skipping = true;
      }
      if (end === bytes.length && !final) return this.skipping ? end : this.waitAt(bytes, at);
      if (!this.skipping && (end = this.readPoint(bytes, at, end, final)) === WAIT) return this.waitAt(bytes, at);
      this.skipping = false;
      this.line++;
      at = end + 1;
    }
    if (final) this.checkWhole();
    return bytes.length;
  }

  private checkWhole(): void {
    const { label, options } = this.target;
    const seen = this.splitter.keys.measurementsSeen();
    if (options.measurement !== undefined && !this.live && !this.hasPoints && seen.length > 0) {
      throw new InputError(`${label} has no points of ${quoted(options.measurement)} (--measurement).${itHas(seen)}`);
    }
    this.columns.check();
  }

  private waitAt(bytes: Buffer, start: number): number {
    this.triedBytes = bytes.length - start;
    return start;
  }

  /** Returns the end of the last line that it took, or WAIT. */
  private readPoint(bytes: Buffer, lineStart: number, lineEnd: number, final: boolean): number {
    const { splitter } = this;
    const start = skipSpace(bytes, lineStart, lineEnd);
    if (start === lineEnd || bytes[start] === HASH) return lineEnd;
    const end = splitter.split(bytes, start, lineEnd);
    if (end === lineEnd) {
      this.add(bytes, start, end);
      return end;
    }
    const reach = end === OPEN_STRING ? bytes.length : splitter.reach;
    const fits = withoutCr(bytes, reach) - lineStart <= this.target.maxRecordBytes;
    if (fits && reach === bytes.length && !final) return WAIT;
    if (end >= 0 && fits) {
      this.add(bytes, start, end);
      for (let at = lineEnd; at < end; at = endOfPointLine(bytes, at + 1)) this.line++;
      return end;
    }
    const cause = end === INVALID && reach === lineEnd ? splitter.cause : "a string isn't closed";
    this.builder.reject(this.line, null, cause, decodeText(bytes, start, withoutCr(bytes, lineEnd)));
    return lineEnd;
  }

  private add(bytes: Buffer, start: number, end: number): void {
    const { cells, measurement, measurementKind, measurementEnd, timeStart, timeEnd } = this.splitter;
    const wanted = this.target.options.measurement;
    if (wanted !== undefined && measurement.name !== wanted) return;
    this.hasPoints = true;
    // A file must give the same rows whenever it is read.
    const timeKind = timeStart < timeEnd ? POINT_TIME : this.live ? POINT_NOW : ABSENT;
    for (const field of this.timeFields)
      if (cells.kinds[field] === ABSENT) cells.set(field, timeKind, timeStart, timeEnd);
    for (const field of this.measurementFields) {
      if (cells.kinds[field] === ABSENT) cells.set(field, measurementKind, start, measurementEnd);
    }
    this.columns.note(cells);
    this.builder.add(bytes, cells, this.slots, start, withoutCr(bytes, end), this.line);
  }
}

import { isPacked } from "../../../columns/rows.ts";
import { withoutCr } from "../../../formats/bytes/ascii.ts";
import { Piece } from "../../../formats/bytes/piece.ts";
import { decodeText } from "../../../formats/bytes/text.ts";
import { ABSENT, POINT_TIME } from "../../../formats/cells.ts";
import { POINT_COLUMNS } from "../../../formats/influx/point-reader.ts";
import { PointSplitter } from "../../../formats/influx/point-splitter.ts";
import type { PointTime } from "../../../formats/influx/point-time.ts";
import { FieldNames, looseName } from "../../../formats/names.ts";
import { streamTarget, type DecodedChunk, type Target } from "../../../formats/request.ts";
import { RowBuilder } from "../../../formats/row-builder.ts";
import { Conventions } from "../../../formats/values/convention.ts";
import type { SourceNode } from "../../../plan/plan.ts";
import { POSTS_LABEL, withoutFarFuture } from "../post-decoder.ts";
import type { Template } from "./known-series.ts";

const NO_FIELDS: readonly number[] = [];
/** A point without escapes or strings: its series, and its fields. */
const PLAIN_POINT = /^([^\\" ]+ )([^\\" ]+) \d+$/;
const NUMBER_KINDS = [null, "float", "int", "bigint"];

/** The points of one write that are for one stream. In the chunk, a point's line is its place among them. */
export interface CollectedPoints {
  readonly chunk: DecodedChunk;
  /** Where each starts in the body. */
  readonly starts: readonly number[];
  /** The places of those that aren't line protocol. */
  readonly malformed: ReadonlySet<number>;
}

/** Turns the points that are routed to a stream into its columns. */
export class PointCollector {
  readonly splitter: PointSplitter;
  /** It has a column for the measurement, and so takes those that no stream is named for. */
  readonly takesAnyMeasurement: boolean;
  private readonly target: Target;
  readonly builder: RowBuilder;
  private readonly slots: Int32Array;
  private readonly measurementFields: number[];
  private readonly timeFields: number[];
  /** The fields that are read from cells, unless a point has a tag or field with a time column's name. */
  private readonly cellFields: number[];
  private readonly unitMs: number;
  private readonly names: FieldNames;
  /** The latest point became a row, and all of its time columns came from its time. */
  private mayBeTemplate = false;
  private starts: number[] = [];
  private malformed = new Set<number>();

  constructor({ name, fields, timeField, declared }: SourceNode) {
    const options = { decimalMark: "." } as const;
    const conventions = new Conventions(options);
    const names = fields.map((field) => field.name);
    const fieldsCalled = (...wanted: string[]): number[] =>
      [...names.keys()].filter((field) => wanted.includes(looseName(names[field])));
    this.target = streamTarget({ input: name, label: POSTS_LABEL, fields, timeField, options });
    this.builder = new RowBuilder(this.target, conventions);
    conventions.close();
    this.names = new FieldNames(names);
    this.splitter = new PointSplitter(names);
    this.slots = Int32Array.from(names.keys());
    this.measurementFields = fieldsCalled(POINT_COLUMNS.measurement);
    this.takesAnyMeasurement = this.measurementFields.length > 0;
    this.timeFields = fieldsCalled(POINT_COLUMNS.time, POINT_COLUMNS.nanoseconds, looseName(timeField ?? "time"));
    this.cellFields = this.builder.fieldsBesides(Int32Array.from(this.timeFields));
    this.unitMs = declared?.time?.unitMs ?? 1;
  }

  /** Adds the point that the splitter has just split. */
  add(bytes: Buffer, start: number, end: number, time: PointTime): void {
    const { builder, splitter } = this;
    const { cells } = splitter;
    let wanted = this.cellFields;
    for (const field of this.timeFields) {
      if (cells.kinds[field] !== ABSENT || !this.putTime(field, time)) wanted = [...wanted, field];
    }
    for (const field of this.measurementFields) {
      if (cells.kinds[field] === ABSENT) cells.set(field, splitter.measurementKind, start, splitter.measurementEnd);
    }
    const row = builder.nextRow();
    builder.add(bytes, cells, this.slots, start, withoutCr(bytes, end), this.starts.push(start) - 1, wanted);
    this.mayBeTemplate = builder.nextRow() > row && wanted === this.cellFields;
  }

  /** Adds a point whose other columns have been put into the builder. */
  addFilled(bytes: Buffer, start: number, time: PointTime): void {
    const { timeFields } = this;
    for (let at = 0; at < timeFields.length; at++) this.putTime(timeFields[at], time);
    this.builder.add(bytes, this.splitter.cells, this.slots, start, start, this.starts.push(start) - 1, NO_FIELDS);
  }

  /** For points like the one that has just been added. Null if they need the general way. */
  templateOf(bytes: Buffer, start: number, end: number): Template | null {
    const [, series, fields] = PLAIN_POINT.exec(bytes.toString("latin1", start, end)) ?? [];
    if (!this.mayBeTemplate || fields === undefined) return null;
    const numbers: Template["numbers"][number][] = [];
    let at = start + series.length;
    for (const pair of fields.split(",")) {
      const valueStart = at + pair.indexOf("=") + 1;
      const field = this.names.indexOf(decodeText(bytes, at, valueStart - 1));
      const kind = field < 0 ? null : this.target.fields[field].type.kind;
      // Another tag or field of that name may have got the column.
      if (!NUMBER_KINDS.includes(kind) || (field >= 0 && this.splitter.cells.starts[field] !== valueStart)) return null;
      numbers.push({
        key: new Piece(bytes.subarray(at, valueStart)),
        field,
        kind,
        isPacked: field >= 0 && isPacked(this.target.fields[field].type),
      });
      at += pair.length + 1;
    }
    const others = this.cellFields.filter((field) => !numbers.some((number) => number.field === field));
    return {
      collector: this,
      numbers,
      constants: others.map((field) => ({ field, value: this.builder.latest(field) })),
    };
  }

  reject(bytes: Buffer, start: number, end: number, cause: string, isMalformed: boolean): void {
    const place = this.starts.push(start) - 1;
    if (isMalformed) this.malformed.add(place);
    this.builder.reject(place, null, cause, decodeText(bytes, start, withoutCr(bytes, end)));
  }

  /** What has come since the last call. A point with a value above `limit` in its time column is rejected. */
  take(limit: number): CollectedPoints | null {
    const { starts, malformed } = this;
    const chunk = this.builder.take();
    if (!chunk) return null;
    [this.starts, this.malformed] = [[], new Set()];
    return { chunk: withoutFarFuture(chunk, this.target, limit), starts, malformed };
  }

  /** False if the column gets the number as it is written, from its cell. */
  private putTime(field: number, time: PointTime): boolean {
    const { builder, splitter, target, unitMs } = this;
    const { kind } = target.fields[field].type;
    if (kind === "timestamp") {
      const row = builder.nextRow();
      builder.numbers[field][row] = time.ms;
    } else if (kind === "bigint") builder.put(field, time.nanoseconds);
    else if (field === target.timeIndex)
      builder.put(field, kind === "float" && unitMs < 1 ? time.exactMs / unitMs : this.inUnits(time.ms, kind));
    else {
      const { timeStart, timeEnd } = splitter;
      if (timeStart < timeEnd) splitter.cells.set(field, POINT_TIME, timeStart, timeEnd);
      return false;
    }
    return true;
  }

  private inUnits(ms: number, kind: string): number {
    return kind === "float" ? ms / this.unitMs : Math.floor(ms / this.unitMs);
  }
}

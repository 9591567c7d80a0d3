import { CR } from "../../../formats/bytes/ascii.ts";
import { decodeText } from "../../../formats/bytes/text.ts";
import { ABSENT, POINT_TIME } from "../../../formats/cells.ts";
import { POINT_COLUMNS } from "../../../formats/influx/point-reader.ts";
import { PointSplitter } from "../../../formats/influx/point-splitter.ts";
import type { PointTime } from "../../../formats/influx/point-time.ts";
import { looseName } from "../../../formats/names.ts";
import { streamTarget, type DecodedChunk, type Target } from "../../../formats/request.ts";
import { RowBuilder } from "../../../formats/row-builder.ts";
import { Conventions } from "../../../formats/values/convention.ts";
import type { SourceNode } from "../../../plan/plan.ts";
import { POSTS_LABEL, withoutFarFuture } from "../post-decoder.ts";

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
  private readonly builder: RowBuilder;
  private readonly slots: Int32Array;
  private readonly measurementFields: number[];
  private readonly timeFields: number[];
  /** The fields that are read from cells, unless a point has a tag or field with a time column's name. */
  private readonly cellFields: number[];
  private readonly unitMs: number;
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
    builder.add(bytes, cells, this.slots, start, withoutCr(bytes, end), this.starts.push(start) - 1, wanted);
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
    if (kind === "timestamp") builder.put(field, time.ms);
    else if (kind === "bigint") builder.put(field, time.nanoseconds);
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

function withoutCr(bytes: Buffer, end: number): number {
  return bytes[end - 1] === CR ? end - 1 : end;
}

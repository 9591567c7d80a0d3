import { COMMA, HASH, skipSpace } from "../../../formats/bytes/ascii.ts";
import { quoted, TextCache } from "../../../formats/bytes/text.ts";
import { POINT_MEASUREMENT, unescape } from "../../../formats/cells.ts";
import { endOfPointLine, OPEN_STRING } from "../../../formats/influx/point-splitter.ts";
import { endOfName } from "../../../formats/influx/point-text.ts";
import { PointTime, type Precision } from "../../../formats/influx/point-time.ts";
import { FieldNames } from "../../../formats/names.ts";
import type { SourceNode } from "../../../plan/plan.ts";
import { MAX_EVENTS_IN_POST } from "../post-decoder.ts";
import { KnownSeries, UNKNOWN } from "./known-series.ts";
import { PointCollector } from "./point-collector.ts";

const MAX_REMEMBERED_ROUTES = 1000;
const NO_STREAM = -1;
const OUT_OF_RANGE = "its time is outside the years 1677 to 2262. Is the precision right?";

/** Reads line protocol in one pass, and hands each point to the stream that its measurement names. */
export class PointRouter {
  /** One for each stream. The first also gets what no stream takes, so that it is among the run's problems. */
  readonly collectors: readonly PointCollector[];
  private readonly streamNames: FieldNames;
  private readonly known = new KnownSeries();
  private readonly texts = new TextCache();
  private readonly routes = new Map<string, number>();

  constructor(streams: readonly SourceNode[]) {
    this.collectors = streams.map((node) => new PointCollector(node));
    this.streamNames = new FieldNames(streams.map(({ name }) => name));
  }

  /** False if there are too many points. One without a time gets its stream's entry of `presentMs`. */
  read(bytes: Buffer, precision: Precision, presentMs: readonly number[]): boolean {
    const time = new PointTime(precision);
    this.known.use(bytes);
    let count = 0;
    for (let at = 0; at < bytes.length; at++) {
      const start = skipSpace(bytes, at, bytes.length);
      if (start === bytes.length) break;
      if (bytes[start] === HASH) at = endOfPointLine(bytes, start);
      else if (++count > MAX_EVENTS_IN_POST) return false;
      else if ((at = this.known.read(start, time)) === UNKNOWN)
        at = this.readPoint(bytes, start, endOfPointLine(bytes, start), time, presentMs);
    }
    return true;
  }

  /** Returns the end of the last line that it took. A broken point costs its first line alone. */
  private readPoint(
    bytes: Buffer,
    start: number,
    lineEnd: number,
    time: PointTime,
    presentMs: readonly number[],
  ): number {
    const route = this.routeOf(this.texts.decode(bytes, start, endOfName(bytes, start, lineEnd, COMMA)));
    const collector = this.collectors[Math.max(route, 0)];
    const { splitter } = collector;
    const end = splitter.split(bytes, start, lineEnd);
    if (end < 0) {
      const isOpen = end === OPEN_STRING || splitter.reach > lineEnd;
      collector.reject(bytes, start, lineEnd, isOpen ? "a string isn't closed" : splitter.cause, true);
      return lineEnd;
    }
    const { timeStart, timeEnd, measurement } = splitter;
    if (timeStart === timeEnd) time.set(presentMs[route]);
    if (route === NO_STREAM) collector.reject(bytes, start, end, this.whyNoStream(measurement.name), false);
    else if (timeStart === timeEnd || time.read(bytes, timeStart, timeEnd)) {
      collector.add(bytes, start, end, time);
      if (this.known.hasNewSeries) this.known.learn(collector.templateOf(bytes, start, end));
    } else collector.reject(bytes, start, end, OUT_OF_RANGE, true);
    return end;
  }

  private routeOf(written: string): number {
    let route = this.routes.get(written);
    if (route !== undefined) return route;
    route = this.streamNames.indexOf(unescape(POINT_MEASUREMENT, written));
    if (route === NO_STREAM) route = this.collectors.findIndex(({ takesAnyMeasurement }) => takesAnyMeasurement);
    if (this.routes.size < MAX_REMEMBERED_ROUTES && written.length < 256) this.routes.set(written, route);
    return route;
  }

  private whyNoStream(measurement: string): string {
    return `no stream takes the measurement ${quoted(measurement)}. The streams are ${this.streamNames.names.join(", ")}`;
  }
}

import { performance } from "node:perf_hooks";
import { END, noRows, ORDERS_PER_SOURCE, type StampedRows } from "../../columns/batch.ts";
import { recordAt } from "../../columns/rows.ts";
import { recordToJson } from "../../formats/index.ts";
import type { SourceNode } from "../../plan/plan.ts";
import type { StreamTimes } from "../job-clock.ts";
import type { Operator } from "../operator.ts";
import type { Port } from "../queue.ts";
import type { RunContext } from "../run-context.ts";
import type { Arrival, Feed } from "./feed.ts";
import { Reader } from "./reader.ts";
import { ReorderBuffer } from "./reorder-buffer.ts";

const DEFAULT_IDLE_TIMEOUT_MS = 1000;
/** A stream whose timestamps are this near to the wall clock is taken to follow it. */
const NEAR_WALL_CLOCK_MS = 60_000;
/** How often a silent stream's time is moved on. */
const HEARTBEAT_MS = 10;

/** Brings an input into the job: stamps its events, puts them in time order, and sets aside what is rejected or late. */
export class SourceOperator implements Operator {
  /** The share of the input read so far, if its size is known. */
  progress: number | null;
  readonly reader: Reader;
  private readonly buffer: ReorderBuffer;
  private readonly times: StreamTimes;
  private readonly timeColumn: number;
  private readonly slackMs: number;
  private nextOrder: number;
  private records = 0;
  /** When the last event came and what time it had reached; null while silence says nothing about time. */
  private lastHeard: { atMs: number; time: number } | null = null;

  constructor(
    private readonly context: RunContext,
    private readonly node: SourceNode,
    source: number,
    private readonly feed: Feed,
    private readonly output: Port,
  ) {
    this.progress = feed.kind === "live" ? null : 0;
    this.reader = new Reader(feed, context.wakeups);
    this.timeColumn = node.fields.findIndex(({ name }) => name === node.timeField);
    this.slackMs = feed.kind === "file" || this.timeColumn < 0 ? 0 : (context.options.slackMs ?? node.slackMs);
    this.buffer = new ReorderBuffer(this.slackMs);
    this.times = context.clock.addStream();
    this.nextOrder = source * ORDERS_PER_SOURCE;
  }

  get isFinished(): boolean {
    return this.output.isClosed;
  }

  step(): boolean {
    const { output, buffer, reader, times } = this;
    if (output.isClosed || !output.hasRoom) return false;
    const arrival = reader.take();
    if (arrival) this.accept(arrival);
    else if (!reader.isDrained) this.passIdleTime();
    if (reader.isDrained) buffer.advance(Infinity);

    const rows = buffer.release();
    if (rows) {
      for (let row = 0, first = this.nextOrder; row < rows.length; row++) rows.order[row] = first + row;
      this.nextOrder += rows.length;
      times.first ??= rows.time[0];
    }
    times.frontier = buffer.watermark;
    const frontier = reader.isDrained ? END : { time: buffer.watermark, order: this.nextOrder };
    if (!rows && !output.isBehind(frontier)) return arrival !== null;
    output.emit(rows ?? noRows(this.node.fields), frontier);
    return true;
  }

  private accept({ rows, rejected = [], progress, dueMs }: Arrival): void {
    const { totals, options } = this.context;
    const { name, fields } = this.node;
    const nowMs = performance.now();
    this.progress = progress ?? this.progress;
    totals.rejected += rejected.length;
    for (const record of rejected) options.onProblem?.(record);
    const { length, columns } = rows;
    if (length === 0) return;
    const arrivedMs = dueMs ?? new Float64Array(length).fill(nowMs);
    const stamped: StampedRows = {
      length,
      columns,
      time: this.timesOf(rows),
      order: new Float64Array(length),
      arrivedMs,
    };
    totals.events += length;
    this.buffer.add(stamped, (row, frontier) => {
      totals.events--;
      totals.late++;
      options.onProblem?.({
        kind: "late",
        input: name,
        ts: stamped.time[row],
        frontier,
        event: recordToJson(fields, recordAt(fields, rows, row)),
      });
    });
    const time = this.buffer.watermark + this.slackMs;
    this.times.latest = Math.max(this.times.latest, time);
    const followsClock = options.idleTimeoutMs !== undefined || Math.abs(time - Date.now()) < NEAR_WALL_CLOCK_MS;
    this.lastHeard = this.feed.kind === "live" && followsClock ? { atMs: nowMs, time } : null;
  }

  private timesOf({ length, columns }: Arrival["rows"]): Float64Array {
    if (this.timeColumn >= 0) return columns[this.timeColumn] as Float64Array;
    const time = new Float64Array(length);
    return this.feed.kind === "live" ? time.fill(arrivalTime()) : time.map(() => ++this.records);
  }

  /** Silence moves time on, so that rows expire and other streams aren't held up. */
  private passIdleTime(): void {
    const { lastHeard, buffer, times } = this;
    const { wakeups, options, clock, startedAtMs } = this.context;
    const nowMs = performance.now();
    if (this.feed.kind === "live" && this.timeColumn < 0) {
      buffer.advance(arrivalTime());
    } else if (lastHeard === null) {
      if (this.feed.kind !== "live" || options.idleTimeoutMs === undefined) return;
      // It has shown no time of its own yet, so it follows the other streams.
      const idleFromMs = startedAtMs + options.idleTimeoutMs;
      if (nowMs < idleFromMs) return wakeups.at(idleFromMs);
      buffer.advance(clock.latest - this.slackMs);
    } else {
      const idleFromMs = lastHeard.atMs + (options.idleTimeoutMs ?? DEFAULT_IDLE_TIMEOUT_MS);
      if (nowMs < idleFromMs) return wakeups.at(idleFromMs);
      buffer.advance(lastHeard.time + Math.floor(nowMs - idleFromMs) - this.slackMs);
    }
    times.latest = Math.max(times.latest, buffer.watermark);
    wakeups.at(nowMs + HEARTBEAT_MS);
  }
}

/** Epoch milliseconds from the monotonic clock, which doesn't step back when the wall clock does. */
function arrivalTime(): number {
  return Math.floor(performance.timeOrigin + performance.now());
}

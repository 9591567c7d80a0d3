import { performance } from "node:perf_hooks";
import type { SourceStatus } from "@millrace/shared";
import { END, noRows, ORDERS_PER_SOURCE, type StampedRows } from "../../columns/batch.ts";
import { recordAt } from "../../columns/rows.ts";
import { recordToJson } from "../../formats/index.ts";
import { isDeclaredTable, type SourceNode } from "../../plan/plan.ts";
import type { StreamTimes } from "../job-clock.ts";
import type { Operator } from "../operator.ts";
import type { Port } from "../queue.ts";
import type { RunContext } from "../run-context.ts";
import type { Feed } from "./feed.ts";
import { arrivalTime, Intake } from "./intake.ts";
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
  private readonly intake: Intake;
  private readonly slackMs: number;
  private nextOrder: number;
  private backlog: number | null = null;
  private hasBeenHeard = false;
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
    this.slackMs = feed.kind === "file" || node.timeField === null ? 0 : (context.options.slackMs ?? node.slackMs);
    this.buffer = new ReorderBuffer(this.slackMs);
    this.intake = new Intake(context, node, feed, this.slackMs);
    this.times = context.clock.addStream(isDeclaredTable(node));
    this.nextOrder = source * ORDERS_PER_SOURCE;
  }

  get isFinished(): boolean {
    return this.output.isClosed;
  }

  get status(): SourceStatus {
    const { node, feed, backlog, buffer, isFinished } = this;
    const time = Number.isFinite(buffer.watermark) ? buffer.watermark : null;
    return { stream: node.name, label: feed.label, backlog, waiting: 0, time, hasEnded: isFinished };
  }

  async open(): Promise<void> {}

  close(): Promise<void> {
    return this.reader.close();
  }

  step(): boolean {
    const { output, buffer, reader, times } = this;
    if (this.context.control.isStopping && !reader.hasEnded) {
      this.context.clock.wasCutShort = true;
      void reader.close();
    }
    if (output.isClosed || !output.hasRoom) return false;
    if (this.context.control.isPaused && !reader.hasEnded) return false;
    const arrival = reader.take();
    if (arrival) {
      this.progress = arrival.progress ?? this.progress;
      this.accept(this.intake.admit(arrival));
      this.backlog = arrival.backlog ?? null;
      buffer.advance(arrival.heartbeat ?? -Infinity);
      times.latest = Math.max(times.latest, arrival.heartbeat ?? -Infinity);
      arrival.acknowledge?.();
    } else if (!reader.isDrained && !this.backlog) this.passIdleTime();
    if (reader.isDrained) {
      this.accept(this.intake.release());
      buffer.advance(Infinity);
    }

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

  private accept(rows: StampedRows | null): void {
    if (rows === null || rows.length === 0) return;
    const { totals, options } = this.context;
    const { name, fields } = this.node;
    this.hasBeenHeard = true;
    totals.events += rows.length;
    this.buffer.add(rows, (row, frontier) => {
      totals.events--;
      totals.late++;
      options.onProblem?.({
        kind: "late",
        input: name,
        ts: rows.time[row],
        frontier,
        event: recordToJson(fields, recordAt(fields, rows, row)),
      });
    });
    const time = this.buffer.watermark + this.slackMs;
    this.times.latest = Math.max(this.times.latest, time);
    const followsClock = options.idleTimeoutMs !== undefined || isNearWallClock(time);
    this.lastHeard = this.feed.kind === "live" && followsClock ? { atMs: performance.now(), time } : null;
  }

  /** Silence moves time on, so that rows expire and other streams aren't held up. */
  private passIdleTime(): void {
    if (this.feed.kind !== "live") return;
    this.accept(this.intake.releaseIfTimely());
    const { lastHeard, buffer, times } = this;
    const { wakeups, options, clock, startedAtMs } = this.context;
    const { idleTimeoutMs = DEFAULT_IDLE_TIMEOUT_MS } = options;
    const nowMs = performance.now();
    const idleFromMs = (lastHeard?.atMs ?? startedAtMs) + idleTimeoutMs;
    if (this.node.timeField === null) {
      buffer.advance(arrivalTime());
    } else if (lastHeard === null) {
      // One that has shown no time of its own yet follows the other streams, as far behind as a silent one would be.
      const othersAreLive = isNearWallClock(clock.latest);
      if (this.hasBeenHeard || (options.idleTimeoutMs === undefined && !othersAreLive)) return;
      if (nowMs < idleFromMs) return wakeups.at(idleFromMs);
      buffer.advance(clock.latest - (othersAreLive ? idleTimeoutMs : 0) - this.slackMs);
    } else {
      if (nowMs < idleFromMs) return wakeups.at(idleFromMs);
      buffer.advance(lastHeard.time + Math.floor(nowMs - idleFromMs) - this.slackMs);
    }
    times.latest = Math.max(times.latest, buffer.watermark);
    wakeups.at(nowMs + HEARTBEAT_MS);
  }
}

function isNearWallClock(time: number): boolean {
  return Math.abs(time - Date.now()) < NEAR_WALL_CLOCK_MS;
}

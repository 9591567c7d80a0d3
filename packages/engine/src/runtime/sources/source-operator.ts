import type { GeneratorChange, SourceStatus } from "@millrace/shared";
import { END, noRows, ORDERS_PER_SOURCE, type StampedRows } from "../../columns/batch.ts";
import type { Field } from "../../columns/field.ts";
import { isDeclaredTable, type SourceNode } from "../../plan/plan.ts";
import type { Stateful } from "../../storage/saved.ts";
import { restoreRows, saveRows, type SavedRows } from "../durability/saved-rows.ts";
import type { StreamTimes } from "../job-clock.ts";
import type { Operator } from "../operator.ts";
import type { Port } from "../port.ts";
import type { RunContext } from "../run-context.ts";
import { Delay } from "./delay.ts";
import { Entrance } from "./entrance.ts";
import type { Cursor, Entry } from "./entries.ts";
import type { Arrival, Feed } from "./feeds/feed.ts";
import { arrivalTime, Gate } from "./gate.ts";
import { Intake, type SavedIntake } from "./intake.ts";
import { ReorderBuffer } from "./reorder-buffer.ts";
import { Silence, type Pace } from "./silence.ts";

export interface SavedSource extends SavedIntake {
  /** Those of the rows in its channel too. */
  readonly fields: readonly Field[];
  readonly cursor: Cursor;
  /** Events within the slack. Equal times are in their order of arrival. */
  readonly held: SavedRows;
  readonly watermark: number;
  readonly times: StreamTimes;
  readonly emitted: number;
  readonly pace: Pace;
}

/** Brings an input into the job: stamps its events, puts them in time order, and sets aside what is rejected or late. */
export class SourceOperator implements Operator, Stateful<SavedSource> {
  /** The share of the input read so far, if its size is known. */
  progress: number | null;
  private readonly gate: Gate;
  private readonly entrance: Entrance;
  private readonly silence: Silence;
  private readonly intake: Intake;
  private readonly buffer = new ReorderBuffer();
  private readonly delay = new Delay();
  private readonly times: StreamTimes;
  private emitted = 0;
  private takesInput = false;

  constructor(
    private readonly context: RunContext,
    private readonly node: SourceNode,
    private readonly source: number,
    private readonly feed: Feed,
    private readonly output: Port,
  ) {
    this.progress = feed.kind === "live" ? null : 0;
    this.gate = new Gate(context, node);
    this.entrance = new Entrance(context, node, feed, this.gate);
    this.silence = new Silence(context, node, this.gate);
    this.intake = new Intake(context, node, feed.witness);
    this.times = context.clock.addStream(isDeclaredTable(node));
    // A stream that an edit adds to a running job starts after the time that it has reached.
    if (!context.durability.keep(`source:${node.name}`, this)) this.buffer.advance(context.clock.resumedAt + 1);
  }

  get isFinished(): boolean {
    return this.output.isClosed;
  }

  get isBusy(): boolean {
    return this.entrance.isRereading;
  }

  /** Null unless it is reading a paced input. */
  get delayMs(): number | null {
    return this.takesInput && !this.isFinished ? this.delay.current(!this.output.hasRoom) : null;
  }

  get status(): SourceStatus {
    const { watermark } = this.buffer;
    return {
      stream: this.node.name,
      label: this.feed.label,
      backlog: this.entrance.backlog,
      trouble: this.entrance.trouble,
      waiting: this.gate.waitingRows,
      records: this.gate.logged.rows + this.gate.logged.rejected,
      time: Number.isFinite(watermark) ? watermark : null,
      hasEnded: this.gate.logged.hasEnded,
      progress: this.progress,
      generator: this.entrance.generator,
    };
  }

  open(): Promise<void> {
    return this.entrance.open();
  }

  close(): Promise<void> {
    return this.entrance.close();
  }

  changeGenerator(change: GeneratorChange): void {
    this.entrance.changeGenerator(change);
  }

  step(): boolean {
    const { output, gate, entrance } = this;
    if (output.isClosed) return false;
    let worked = this.readInput();
    entrance.isRereading = false;
    for (let entry; output.hasRoom && (entry = gate.peek()); worked = true) {
      const arrival = entry.kind === "position" ? entrance.recordsUpTo(entry) : undefined;
      if (entrance.isRereading) return worked || arrival === null;
      gate.take();
      this.apply(entry, arrival as Arrival);
      this.emit();
    }
    return worked;
  }

  save(): SavedSource {
    const { buffer, emitted } = this;
    const { fields } = this.node;
    return {
      ...this.intake.save(),
      fields,
      cursor: this.gate.taken,
      held: saveRows(fields, buffer.held() ?? noRows(fields)),
      watermark: buffer.watermark,
      times: { ...this.times },
      emitted,
      pace: this.silence.pace,
    };
  }

  restore(saved: SavedSource): void {
    this.gate.taken = saved.cursor;
    this.followOrigin();
    this.intake.restore(saved);
    this.buffer.restore(restoreRows(saved.held), saved.watermark);
    Object.assign(this.times, saved.times);
    this.emitted = saved.emitted;
    this.silence.pace = saved.pace;
  }

  private readInput(): boolean {
    const { entrance, silence, buffer } = this;
    const { isStopping, takesInput } = this.context.control;
    if (isStopping) return entrance.stop();
    const isResuming = takesInput && !this.takesInput;
    this.takesInput = takesInput;
    if (isResuming) {
      entrance.resume();
      silence.restart();
    }
    if (!takesInput || !this.output.hasRoom) return false;
    const hasRead = entrance.read();
    if (hasRead === null && this.feed.kind === "live" && !entrance.backlog) {
      const { watermark, slackMs } = buffer;
      silence.pass({ watermark, slackMs, holdsTimely: this.intake.holdsTimely(arrivalTime()) });
    }
    return hasRead === true;
  }

  private apply(entry: Entry, positioned: Arrival): void {
    const { intake, buffer, gate } = this;
    switch (entry.kind) {
      case "opened":
        return this.followOrigin();
      case "tuned":
        return;
      case "position":
        this.progress = positioned.progress ?? this.progress;
        this.delay.note(positioned.dueMs);
        this.accept(intake.admit(positioned, NaN, buffer.watermark, gate.enteredMs), NaN);
        // A file or a generator shows every partition's time, so rows expire here just as far as in a run of them all.
        buffer.advance(intake.othersReached - buffer.slackMs);
        this.times.latest = Math.max(this.times.latest, intake.othersReached);
        return;
      case "arrival":
        this.accept(intake.admit(entry, entry.at, buffer.watermark, gate.enteredMs), entry.at);
        return this.reach(entry.heartbeat ?? -Infinity);
      case "silence":
        return this.reach(entry.time);
      default:
        this.accept(intake.release(entry.at), entry.at);
        if (entry.kind === "end") buffer.advance(Infinity);
    }
  }

  private followOrigin(): void {
    const { origin } = this.gate.taken;
    if (origin === null) return;
    this.intake.follow(origin);
    this.buffer.slackMs = origin.slackMs;
  }

  private accept(rows: StampedRows | null, at: number): void {
    if (rows === null || rows.length === 0) return;
    const { buffer, times } = this;
    this.context.totals.events += rows.length;
    buffer.add(rows, (row, frontier) => this.intake.setAsideLate(rows, row, frontier));
    const time = buffer.watermark + buffer.slackMs;
    times.latest = Math.max(times.latest, time);
    this.silence.heard(time, at);
  }

  private reach(time: number): void {
    this.buffer.advance(time);
    this.times.latest = Math.max(this.times.latest, time);
  }

  private emit(): void {
    const { output, buffer, times } = this;
    const rows = buffer.release();
    const first = this.source * ORDERS_PER_SOURCE + this.emitted;
    if (rows) {
      this.feed.witness?.ordered(rows.order, rows.time, first);
      for (let row = 0; row < rows.length; row++) rows.order[row] = first + row;
      this.emitted += rows.length;
      times.first ??= rows.time[0];
    }
    times.frontier = buffer.watermark;
    const frontier = this.gate.taken.hasEnded ? END : { time: buffer.watermark, order: first + (rows?.length ?? 0) };
    if (rows || output.isBehind(frontier)) output.emit(rows ?? noRows(this.node.fields), frontier);
  }
}

import { performance } from "node:perf_hooks";
import type { RejectedRecord } from "@millrace/shared";
import { pickStamped, type StampedRows } from "../../columns/batch.ts";
import { MAX_TIMESTAMP } from "../../columns/conform.ts";
import { recordAt, type Rows } from "../../columns/rows.ts";
import { recordToJson } from "../../formats/index.ts";
import type { SourceNode } from "../../plan/plan.ts";
import { diffPlaceOf } from "../queries/planning/script-job.ts";
import type { RunContext } from "../run-context.ts";
import type { Arrival, Feed } from "./feed.ts";
import { LeapGuard } from "./leap-guard.ts";

const HOUR_MS = 3_600_000;
/** How long an event that ends an outage waits for another to bear it out. */
const CONFIRMATION_MS = 1000;

/** Gives an input's records their timestamps, and rejects those whose time can't be right. */
export class Intake {
  private readonly timeColumn: number;
  private readonly diffColumn: number;
  /** What the time column is multiplied by; null if it holds timestamps as they are. */
  private readonly unitMs: number | null;
  private readonly guard: LeapGuard | null;
  private records = 0;
  private heardAtMs = 0;

  constructor(
    private readonly context: RunContext,
    private readonly node: SourceNode,
    private readonly feed: Feed,
    slackMs: number,
  ) {
    this.timeColumn = node.fields.findIndex(({ name }) => name === node.timeField);
    this.diffColumn = diffPlaceOf(node);
    const unitMs = node.declared?.time?.unitMs ?? 1;
    this.unitMs = unitMs !== 1 || node.fields[this.timeColumn]?.type.kind === "float" ? unitMs : null;
    this.guard =
      feed.kind === "live" && this.timeColumn >= 0
        ? new LeapGuard(slackMs, ({ rows, line }, aheadMs) => {
            const cause = `it is dated ${Math.round(aheadMs / HOUR_MS)} hours ahead of the stream`;
            this.rejectRow(rows, 0, line, this.timeColumn, cause);
          })
        : null;
  }

  admit({ rows, rejected = [], lines, dueMs }: Arrival): StampedRows | null {
    for (const record of rejected) this.reject(record);
    const { length, columns } = rows;
    if (length === 0) return null;
    this.heardAtMs = performance.now();
    const arrivedMs = dueMs ?? new Float64Array(length).fill(this.heardAtMs);
    const stamped = { length, columns, time: this.timesOf(rows), order: new Float64Array(length), arrivedMs };
    const kept = this.unitMs !== null || this.diffColumn >= 0 ? this.soundRows(stamped, lines) : null;
    if (kept === null || kept.length === length) return this.guard?.admit(stamped, lines) ?? stamped;
    const sound = pickStamped(stamped, kept);
    return this.guard?.admit(sound, lines && kept.map((row) => lines[row])) ?? sound;
  }

  /** At the end of the input: the event that was held back, if it may go on. */
  release(): StampedRows | null {
    return this.guard?.release() ?? null;
  }

  /** While the input is silent. */
  releaseIfTimely(): StampedRows | null {
    if (!this.guard?.holdsTimely) return null;
    if (performance.now() >= this.heardAtMs + CONFIRMATION_MS) return this.release();
    this.context.wakeups.at(this.heardAtMs + CONFIRMATION_MS);
    return null;
  }

  private timesOf({ length, columns }: Rows): Float64Array {
    const { unitMs } = this;
    if (this.timeColumn >= 0) {
      const column = columns[this.timeColumn] as Float64Array;
      // Adding zero turns −0 into 0.
      return unitMs === null ? column : column.subarray(0, length).map((value) => Math.round(value * unitMs) + 0);
    }
    const time = new Float64Array(length);
    return this.feed.kind === "live" ? time.fill(arrivalTime()) : time.map(() => ++this.records);
  }

  private soundRows(rows: StampedRows, lines: Arrival["lines"]): number[] {
    const diffs = rows.columns[this.diffColumn] as Float64Array | undefined;
    const kept: number[] = [];
    for (let row = 0; row < rows.length; row++) {
      if (!(Math.abs(rows.time[row]) <= MAX_TIMESTAMP))
        this.rejectRow(rows, row, lines?.[row] ?? 0, this.timeColumn, "it is outside the range of times");
      else if (diffs && Math.abs(diffs[row]) !== 1)
        this.rejectRow(
          rows,
          row,
          lines?.[row] ?? 0,
          this.diffColumn,
          "it must be 1 to write the row, or -1 to delete it",
        );
      else kept.push(row);
    }
    return kept;
  }

  private rejectRow(rows: Rows, row: number, line: number, column: number, cause: string): void {
    const { name, fields } = this.node;
    const raw = recordToJson(fields, recordAt(fields, rows, row));
    this.reject({ kind: "rejected", input: name, file: this.feed.label, line, field: fields[column].name, cause, raw });
  }

  private reject(record: RejectedRecord): void {
    this.context.totals.rejected++;
    this.context.options.onProblem?.(record);
  }
}

/** Epoch milliseconds from the monotonic clock, which doesn't step back when the wall clock does. */
export function arrivalTime(): number {
  return Math.floor(performance.timeOrigin + performance.now());
}

import type { RejectedRecord } from "@millrace/shared";
import { pickStamped, type StampedRows } from "../../columns/batch.ts";
import { MAX_TIMESTAMP } from "../../columns/conform.ts";
import { recordAt, valueAt, type Rows } from "../../columns/rows.ts";
import { recordToJson } from "../../formats/index.ts";
import type { SourceNode } from "../../plan/plan.ts";
import { restoreRows, saveRows, type SavedRows } from "../durability/saved-rows.ts";
import { diffPlaceOf } from "../queries/planning/script-job.ts";
import type { RunContext } from "../run-context.ts";
import type { Origin } from "./entries.ts";
import type { Arrival } from "./feeds/feed.ts";
import { LeapGuard } from "./leap-guard.ts";
import type { Witness } from "./witness.ts";

const HOUR_MS = 3_600_000;

export interface SavedIntake {
  /** How many records have been numbered for want of a time column. */
  readonly numbered: number;
  /** The latest timestamp that is no suspect's. */
  readonly trusted: number;
  readonly suspect: { readonly rows: SavedRows; readonly line: number } | null;
}

/** Gives an input's records their timestamps, and sets aside those whose time or partition can't be right. */
export class Intake {
  /** The latest timestamp among the last arrival's records that were left to other partitions. */
  othersReached = -Infinity;
  private readonly timeColumn: number;
  private readonly diffColumn: number;
  /** What the time column is multiplied by; null if it holds timestamps as they are. */
  private readonly unitMs: number | null;
  private readonly guard: LeapGuard;
  private origin!: Origin;
  private records = 0;

  constructor(
    private readonly context: RunContext,
    private readonly node: SourceNode,
    private readonly witness: Witness | undefined,
  ) {
    this.timeColumn = node.fields.findIndex(({ name }) => name === node.timeField);
    this.diffColumn = diffPlaceOf(node);
    const unitMs = node.declared?.time?.unitMs ?? 1;
    this.unitMs = unitMs !== 1 || node.fields[this.timeColumn]?.type.kind === "float" ? unitMs : null;
    this.guard = new LeapGuard(({ rows, line }, aheadMs) => {
      const cause = `it is dated ${Math.round(aheadMs / HOUR_MS)} hours ahead of the stream`;
      this.rejectRow(rows, 0, line, this.timeColumn, cause, { isFarFuture: true });
    });
  }

  follow(origin: Origin): void {
    this.origin = origin;
    this.guard.slackMs = origin.slackMs;
  }

  /** `at` is when live records came by the wall clock, and `enteredMs` the same on the run's clock. */
  admit(arrival: Arrival, at: number, watermark: number, enteredMs: number): StampedRows | null {
    this.othersReached = -Infinity;
    const { rejected = [], lines, dueMs, note } = arrival;
    const rows = (note !== undefined && this.witness?.enter(note, arrival.rows, watermark)) || arrival.rows;
    for (const record of rejected) this.reject(record);
    const { length, columns } = rows;
    if (length === 0) return null;
    const arrivedMs = dueMs ?? new Float64Array(length).fill(enteredMs);
    const time = this.timesOf(rows, Math.max(at, watermark));
    const stamped = { length, columns, time, order: new Float64Array(length), arrivedMs };
    // Until an event is emitted, its order key holds the line by which a witness knows it.
    if (this.origin.isWitnessed && lines) for (let row = 0; row < length; row++) stamped.order[row] = lines[row];
    const kept =
      this.unitMs !== null || this.diffColumn >= 0 ? this.soundRows(stamped, lines) : this.ownRows(stamped, lines);
    if (kept === null || kept.length === length) return this.guarded(stamped, lines, at);
    return this.guarded(pickStamped(stamped, kept), lines && kept.map((row) => lines[row]), at);
  }

  /** When no next event will tell: the one that was held back, if it may go on. */
  release(at: number): StampedRows | null {
    return this.guard.release(at);
  }

  holdsTimely(at: number): boolean {
    return this.guard.holdsTimely(at);
  }

  setAsideLate(rows: StampedRows, row: number, frontier: number): void {
    const { totals, options } = this.context;
    const { name, fields } = this.node;
    totals.events--;
    totals.late++;
    if (!options.onProblem && !this.witness) return;
    const event = recordToJson(fields, recordAt(fields, rows, row));
    const problem = { kind: "late", input: name, ts: rows.time[row], frontier, event } as const;
    if (this.origin.isWitnessed) this.witness?.setAside(rows.order[row], problem);
    options.onProblem?.(problem);
  }

  save(): SavedIntake {
    const { held, latest } = this.guard;
    const suspect = held && { rows: saveRows(this.node.fields, held.rows), line: held.line };
    return { numbered: this.records, trusted: latest, suspect };
  }

  restore({ numbered, trusted, suspect }: SavedIntake): void {
    this.records = numbered;
    this.guard.latest = trusted;
    this.guard.held = suspect && { rows: restoreRows(suspect.rows), line: suspect.line };
  }

  private guarded(rows: StampedRows, lines: Arrival["lines"], at: number): StampedRows {
    const { kind, isWitnessed } = this.origin;
    return kind === "live" && this.timeColumn >= 0 && !isWitnessed ? this.guard.admit(rows, lines, at) : rows;
  }

  private timesOf({ length, columns }: Rows, arrivalTime: number): Float64Array {
    const { unitMs } = this;
    if (this.timeColumn >= 0) {
      const column = columns[this.timeColumn] as Float64Array;
      // Adding zero turns −0 into 0.
      return unitMs === null ? column : column.subarray(0, length).map((value) => Math.round(value * unitMs) + 0);
    }
    const time = new Float64Array(length);
    return this.origin.kind === "live" ? time.fill(arrivalTime) : time.map(() => ++this.records);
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

  /** Null if the run has all partitions. A generator makes every partition's events, so those are no fault. */
  private ownRows(rows: StampedRows, lines: Arrival["lines"]): number[] | null {
    const { partition } = this.context;
    if (partition === null) return null;
    const { fields, partitionBy } = this.node;
    const column = fields.findIndex(({ name }) => name === partitionBy);
    const kept: number[] = [];
    for (let row = 0; row < rows.length; row++) {
      const place = partition.place(valueAt(fields[column].type, rows.columns[column], row));
      if (place === partition.number) {
        kept.push(row);
        continue;
      }
      this.othersReached = Math.max(this.othersReached, rows.time[row]);
      if (this.origin.kind === "generated") continue;
      const cause = `it belongs to partition ${place}, and came to partition ${partition.number}`;
      this.rejectRow(rows, row, lines?.[row] ?? 0, column, cause);
    }
    return kept;
  }

  private rejectRow(
    rows: Rows,
    row: number,
    line: number,
    column: number,
    cause: string,
    mark: Pick<RejectedRecord, "isFarFuture"> = {},
  ): void {
    const { name, fields } = this.node;
    const raw = recordToJson(fields, recordAt(fields, rows, row));
    this.reject({
      kind: "rejected",
      input: name,
      file: this.origin.label,
      line,
      field: fields[column].name,
      cause,
      raw,
      ...mark,
    });
  }

  private reject(record: RejectedRecord): void {
    this.context.totals.rejected++;
    if (this.origin.isWitnessed) this.witness?.setAside(record.line, record);
    this.context.options.onProblem?.(record);
  }
}

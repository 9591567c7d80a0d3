import type { Period } from "../plan.ts";
import { refuse } from "../refusal.ts";
import type { RowNames } from "./expressions.ts";
import type { Term } from "./term.ts";

/*
 * CQL says what a relation holds at each instant. Flink has no such clock, so each plan node becomes a table of all the
 * rows that it ever holds, and a `Timing` that says when it holds which. An operator is translated only for the timings
 * under which Flink's result is provably the same, and refused for the others.
 */

/** The columns that every translated table may have besides its own. */
export const TS = "_ts";
export const ROWTIME = "_rowtime";
export const WINDOW_BOUNDS = ["window_start", "window_end"];

export type Timing =
  /** `isOrdered`: elements of one instant come in their order of arrival. */
  | { readonly kind: "stream"; readonly isOrdered: boolean }
  /** A pattern's matches, which bear their last row's time and not the instant at which they became certain. */
  | { readonly kind: "matches" }
  | { readonly kind: "fixed" }
  /** A row enters at its `ts` and stays. */
  | { readonly kind: "growing" }
  /** Flink updates the table, and only its final contents are the relation's. */
  | { readonly kind: "changing" }
  /** A row is there from its `ts` to `ts + rangeMs`. */
  | { readonly kind: "range"; readonly rangeMs: number }
  /** A row enters at its `ts`, and when it leaves isn't kept. */
  | { readonly kind: "passing" }
  | Windowed
  /** The elements of sessions: in their window, or as a stream of those that leave it. */
  | { readonly kind: "open sessions" | "ended sessions" };

/** A row belongs to one of Flink's windows, and is the relation's at that window's end plus `offsetMs`. */
export interface Windowed {
  readonly kind: "windowed";
  readonly rangeMs: number;
  /** Null where an Rstream reports on arrivals. */
  readonly slide: Period | null;
  readonly offsetMs: number;
  readonly isSession?: boolean;
  /** Flink has lost track of the windows, and would no longer wait for their ends. */
  readonly isSpent?: boolean;
}

export interface Column {
  readonly name: string;
  /** Null for JSON. */
  readonly term: Term | null;
  /** The clock whose time it holds. */
  readonly timeOf?: symbol;
  /** Its place among a session's keys. */
  readonly sessionKey?: number;
  /** It is a Row_Number, or computed from one. */
  readonly readsRank?: boolean;
  /** Its value in the row that an aggregate has over an empty window, if that is known. */
  readonly whenEmpty?: 0 | null;
}

/** A SELECT that is still being put together. */
export interface Rows {
  readonly from: string;
  readonly where: readonly string[];
  readonly columns: readonly Column[];
  readonly timing: Timing;
  /** The instant in milliseconds, where the timing has one. */
  readonly ts: string | null;
  /** Whether `from` has the same instant as a time attribute, which Flink's windows need. */
  readonly hasRowtime: boolean;
  /** One for each stream whose elements' times decide when a row enters and leaves. */
  readonly clocks: readonly symbol[];
  readonly sessionKeys?: number;
  /** The relation also has a row for each empty window, which Flink lacks. This is where it stems from. */
  readonly emptyRowAt?: { readonly from: number; readonly to: number };
}

export function hasWindowBounds({ timing }: Rows): boolean {
  return timing.kind === "windowed" || timing.kind.endsWith("sessions");
}

export function rowNamesOf({ columns, ts, timing }: Pick<Rows, "columns" | "ts" | "timing">): RowNames {
  return {
    column: (index, at) => columns[index].term ?? refuse("Flink has no JSON type", at, "Declare the column as TEXT."),
    time(at) {
      if (ts === null || timing.kind !== "stream") refuse("On Flink, the time of these rows isn't known", at);
      return { sql: ts, isInfix: /\s/.test(ts), fails: null };
    },
  };
}

export function refuseEmptyRow({ emptyRowAt }: Rows): void {
  if (!emptyRowAt) return;
  const message = "An aggregate without Group By has a row for an empty window too, and Flink has none";
  refuse(message, emptyRowAt, "Group by something, or add Having Count(*) > 0.");
}

import type { GraphVertex } from "./batch-graph.ts";
import type { SourceLocation } from "./description.ts";

// Events, keys and rows are JSON text, so that 64-bit integers keep their digits.

/** A transaction under a name that doesn't depend on how batches were cut. */
export interface NamedTransaction {
  /** Its `context.id`. */
  id: string;
  ts: number;
  /** Null if it was found by a replay, whose batches are not the run's. */
  batch: number | null;
  operator: string;
  event: string;
}

export interface AbortedTransaction extends NamedTransaction {
  /** The operation that failed, or `preprocess`. */
  failed: string;
  reason: string;
  /** What `abort` was given beside its reason, if anything. */
  data?: string;
  /** Its code threw, rather than calling `abort`. */
  isError: boolean;
}

/** What a committed transaction did to one row. Null stands for no row. */
export interface RowWrite extends NamedTransaction {
  before: string | null;
  after: string | null;
  /** Its last operation that wrote the row. */
  operation: string;
  location: SourceLocation | null;
}

export interface RowHistory {
  table: string;
  key: string;
  /** The newest first. A write that left the row as it was counts only for a window. */
  writes: RowWrite[];
  /**
   * Why the list ends. `enough`: it has all that bears on the question. `limit`: there may be more. `start`: no earlier
   * transaction wrote the row. `unknown`: the record ends here.
   */
  end: "enough" | "limit" | "start" | "unknown";
}

/** An operation, with the row as it saw and left it. `unreached` ones come after the one that failed. */
export interface ExplainedOperation extends Pick<
  GraphVertex,
  "label" | "kind" | "table" | "key" | "before" | "after" | "result" | "location"
> {
  state: "done" | "failed" | "undone" | "skipped" | "unreached";
}

export interface ExplainedTransaction extends NamedTransaction {
  committed: boolean;
  reason: string | null;
  /** What `abort` was given beside its reason, if anything. */
  data?: string;
  location: SourceLocation | null;
  operations: ExplainedOperation[];
  /** How many more operations it has than are listed. */
  unlisted: number;
}

/** The answer to "Why?". */
export interface Explanation {
  /** Null if the question was about a row, or the transaction can't be found. */
  transaction: ExplainedTransaction | null;
  /** The row that was asked about, or each that the transaction's listed operations saw. */
  rows: RowHistory[];
  foundIn: "retained" | "log" | "replay";
  /** Why a part of the answer can't be known; null if it is whole. */
  gap: string | null;
}

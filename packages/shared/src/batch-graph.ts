import type { SourceLocation } from "./description.ts";
import type { GraphStatistics } from "./metrics.ts";

export type OperationKind = "read" | "write" | "modify" | "delete" | "window" | "collect";

/** One operation of one transaction. Keys, rows, results and events are JSON text. */
export interface GraphVertex {
  /** Its index in `vertices`, which are in serial order. */
  id: number;
  /** Index in `transactions`. */
  transaction: number;
  /** The user's name for the operation, such as `debit` or `lines[2].cost`. */
  label: string;
  kind: OperationKind;
  /** Null for `collect`, which gathers a list's results. */
  table: string | null;
  key: string | null;
  /** `failed` caused its transaction's abort and `aborted` went with it; `skipped` had a `when` that was false. */
  state: "executed" | "failed" | "aborted" | "skipped";
  /** The length of the longest path of ordering edges that leads to it. */
  rank: number;
  /** The row that it saw and the row that it left; null where there was none. */
  before: string | null;
  after: string | null;
  result: string | null;
  location: SourceLocation | null;
}

export interface GraphEdge {
  from: number;
  to: number;
  kind: "td" | "pd" | "ld";
}

export interface GraphTransaction {
  operator: string;
  ts: number;
  event: string;
  /** A duplicate has its first event's outcome. */
  committed: boolean;
  reason: string | null;
  /** What `abort` was given beside its reason, if anything. */
  data?: string;
  /** Why it changed nothing and counts for nothing: dedupe had seen its event, or its row's expiry was put off. */
  skipped: "duplicate" | "not due" | null;
}

/** A retained batch's whole S-TPG. */
export interface BatchGraph {
  batch: number;
  transactions: GraphTransaction[];
  vertices: GraphVertex[];
  edges: GraphEdge[];
  /** The vertices of one longest path, in order. */
  criticalPath: number[];
  statistics: GraphStatistics;
}

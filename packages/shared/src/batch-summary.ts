import type { GraphEdge, GraphTransaction, GraphVertex } from "./batch-graph.ts";
import type { SourceLocation } from "./description.ts";
import type { GraphStatistics, HotKey } from "./metrics.ts";

/** The transactions of a batch that ended the same way at the same place in the code. */
export interface FailureCount {
  operator: string;
  reason: string;
  location: SourceLocation | null;
  count: number;
  /** The first of them: its index in the batch, and its event as JSON text. */
  transaction: number;
  event: string;
}

/** The commonest failures, and the number of transactions in all of them. */
export interface Failures {
  commonest: FailureCount[];
  total: number;
}

/** What holds for the whole of a retained batch. */
export interface BatchSummary {
  batch: number;
  /** Duplicates and expiries that were called off included. */
  transactions: number;
  duplicates: number;
  statistics: GraphStatistics;
  /** The key with most operations on the critical path, and how many of them are on it. */
  criticalKey: HotKey | null;
  /** Apart from those that a throw caused. */
  aborts: Failures;
  /** Throws in the job's code, postprocess included. */
  errors: Failures;
}

/** What a part of the graph follows. `key` is JSON text. */
export type GraphFocus =
  | { kind: "path" }
  | { kind: "key"; table: string; key: string }
  | { kind: "around"; transaction: number }
  | { kind: "events" };

export interface PartRequest {
  focus: GraphFocus;
  /** The steps to show: operations of the path or key, or transactions, around one nearest first. */
  from: number;
  count: number;
  /** Otherwise a long transaction is shortened. */
  whole: boolean;
  /** Vertices whose neighbours are shown too. */
  expanded: number[];
}

export interface PartVertex extends GraphVertex {
  /** It is on the path or the key, or of the transaction in the middle. */
  isFollowed: boolean;
  /** The number of operations before it on its key. */
  placeOnKey: number;
  /** The number of its parents and children that aren't shown. */
  hiddenNeighbours: number;
}

/** A readable part of a batch's S-TPG. Vertices and transactions keep their numbers in the whole. */
export interface GraphPart {
  /** In serial order. */
  vertices: PartVertex[];
  edges: GraphEdge[];
  transactions: Record<number, GraphTransaction>;
  /** The steps shown, of `total`. `to` is exclusive. */
  from: number;
  to: number;
  total: number;
  /** Whether `MAX_SHOWN_VERTICES` left some out. */
  capped: boolean;
  /** Whether some transactions are shown only in brief. */
  shortened: boolean;
}

/** More vertices than this can't be read. */
export const MAX_SHOWN_VERTICES = 600;

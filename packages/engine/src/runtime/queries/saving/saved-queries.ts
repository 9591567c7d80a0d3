import type { LogicalNode } from "@millrace/shared/cql";
import type { Changes } from "../../../query/kernel.ts";
import type { Saved } from "../../../storage/saved.ts";
import * as storage from "../../../storage/storage-error.ts";
import type { SavedRows } from "../../durability/saved-rows.ts";
import type { Step } from "../planning/history.ts";

/*
 * All of a job's queries as a snapshot holds them. It holds their plan too, because an operator's rows have the columns
 * that the optimizer chose, and that choice depends on the other queries, on the order in which they came, and on the
 * release. A query goes on under its stored plan for as long as it is unchanged.
 */

export const QUERIES_PART = "queries";
const QUERIES_VERSION = 1;

export interface SavedQueries {
  readonly version: number;
  /** What was registered and deregistered. */
  readonly history: readonly Step[];
  /** How many of the log's amendments have taken effect. */
  readonly amendments: number;
  /** The job's first instant, once it is known. */
  readonly start: number | null;
  /** Each after those that it reads. Those that no query needs count for nothing. */
  readonly operators: readonly SavedOperator[];
  readonly queries: readonly SavedQuery[];
  /** In the order in which rows of one instant are handed over. */
  readonly outputs: readonly SavedOutput[];
}

export interface SavedQueue {
  readonly parts: readonly Changes[];
  readonly frontier: number;
}

/** How far an operator has got, as `Producer` explains. */
export interface Progress {
  readonly frontier: number;
  readonly lastTime: number;
  readonly lastTies: number;
}

export interface SavedInlet extends Progress {
  readonly latest: number;
  /** What has reached it, in the scan's columns. */
  readonly waiting: Changes;
}

export interface SavedKernel extends Progress {
  readonly inputs: readonly SavedQueue[];
  readonly hasHeardOfEnd: boolean;
  readonly synopsis: Saved;
  readonly synopsisRows: number;
}

export interface SavedOperator {
  /** Its spans are places in files, and the nodes below it are nothing but their columns. */
  readonly node: LogicalNode;
  readonly startTime: number;
  readonly settlesAt: number;
  /** Places among the operators. */
  readonly inputs: readonly number[];
  readonly clocks: readonly number[];
  readonly state: SavedInlet | SavedKernel;
}

export interface SavedOutlet {
  readonly queue: SavedQueue;
  readonly rowCount: number;
}

export interface SavedQuery {
  readonly name: string;
  /** Null if it is to start afresh. */
  readonly running: {
    /** A place among the operators. */
    readonly root: number;
    readonly startTime: number;
    /** It was deregistered, and ends after so many rows. */
    readonly endsAfter: number | null;
    readonly outlet: SavedOutlet;
    /** Its root may have another query's names for them. */
    readonly columnNames?: readonly string[];
  } | null;
}

/** The rows of a query that wait to be merged with those of the other outputs. */
export interface SavedOutput {
  readonly name: string;
  readonly rows: SavedRows;
  /** No query adds to them. */
  readonly hasEnded: boolean;
}

export const NO_QUERIES: SavedQueries = {
  version: QUERIES_VERSION,
  history: [],
  amendments: 0,
  start: null,
  operators: [],
  queries: [],
  outputs: [],
};

export function checkVersion(saved: SavedQueries): SavedQueries {
  storage.checkVersion("The state of the job's queries", saved.version, QUERIES_VERSION);
  return saved;
}

export function holdsQueries({ history, queries, outputs }: SavedQueries): boolean {
  return history.length + queries.length + outputs.length > 0;
}

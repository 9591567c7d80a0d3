import type { Outcome } from "../../api/stream.ts";
import type { Column } from "../../columns/rows.ts";
import type { PastVersion } from "../../state/history.ts";
import type { Journal } from "../../state/journal.ts";
import type { KeyParts } from "../../state/keys.ts";
import type { Table } from "../../state/table.ts";
import type { Failure } from "../../user-code/failure.ts";
import type { Graph } from "../graph/graph.ts";
import type { Results } from "../graph/results.ts";

export interface ProgramInput {
  readonly columns: readonly Column[];
  readonly time: Float64Array;
  readonly order: Float64Array;
}

/** Room for a member's output rows, and for the input row that each stems from. */
export interface ProgramOutput {
  readonly columns: readonly Column[];
  readonly causes: Int32Array;
}

export interface Tally {
  /** Output rows, by member. */
  readonly emitted: readonly number[];
  readonly committed: number;
  readonly aborted: number;
  readonly duplicates: number;
  /** Counted by `serial` only. */
  readonly operations: number;
}

/** The loops generated for one group, on one thread. Their ranges are of transactions. */
export interface Program {
  setInputs(inputs: readonly ProgramInput[], member: Int32Array, row: Int32Array, transactions: number): void;
  setOutputs(outputs: readonly ProgramOutput[]): void;
  tally(): Tally;

  /** Runs, commits and postprocesses directly on the tables. Returns where it stopped. */
  serial(from: number, to: number): number;

  /** Works out where each transaction's vertices and edges begin. */
  measure(transactions: number, firstVertex: Int32Array, firstEdge: Int32Array): void;
  setGraph(services: GraphServices): void;
  /** The first phase of construction: makes the vertices, finds their rows, and adds the PD edges. */
  bind(from: number, to: number, mayReserve: boolean): void;
  /** Calls a vertex's function on the attempt's input version, and returns a Status. */
  execute(vertex: number, attempt: number): number;
  /** Commits and postprocesses a settled graph. Returns where it stopped. */
  finish(from: number, to: number): number;
}

export interface GraphServices {
  readonly graph: Graph;
  readonly results: Results;
  /** Binds a vertex to the row of its computed key, and sets the attempt's input. NO_ROW if that must wait. */
  locate(vertex: number, attempt: number, key: KeyParts): number;
  /** The versions of a vertex's row from this time on, oldest first. */
  window(vertex: number, attempt: number, since: number): PastVersion[];
}

/** What becomes of a transaction in a group whose rows expire. */
export const Admission = {
  run: 0,
  /** An expiry whose row is no longer due. */
  skip: 1,
  /** The batch was planned on a guess that has turned out wrong, and ends before this transaction. */
  cut: 2,
} as const;

/** Stands for the site when a transaction fails before its first operation. */
export const BEFORE_OPERATIONS = -1;

/** What the coordinator does for a program that commits. */
export interface ProgramHost {
  readonly journal: Journal;
  /** Whether commits must go through the journal. */
  readonly tracksChanges: boolean;
  /** Set while the batch's before-images are wanted. */
  readonly images: { touch(table: number, row: number): void } | null;
  /** `mayHaveRun`: a graph has already run it, and it didn't fail. */
  admit(transaction: number, mayHaveRun: boolean): number;
  /** Whether the serial loop is to time a sample of the operations' functions. */
  readonly timesFunctions: boolean;
  enterFunction(): void;
  leaveFunction(): void;
  /** Reports the changes in the journal. */
  commit(transaction: number, journalEnd: number): void;
  /** Writes a settled transaction's versions to the tables. */
  commitFromGraph(transaction: number): void;
  expired(transaction: number): void;
  rollBack(journalEnd: number): void;
  aborted(transaction: number, site: number, item: number, failure: Failure): Outcome;
  postprocessFailed(transaction: number, failure: Failure): void;
}

/** The cells of an attempt's version: enough for a row of any of the tables. */
export function versionWidthOf(tables: readonly Table[]): number {
  return Math.max(1, ...tables.map(({ layout }) => layout.versionWidth));
}

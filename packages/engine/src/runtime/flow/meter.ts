import type { NodeFlow } from "@millrace/shared";

/** What a node has counted so far, and how it stands. Whatever it doesn't have is left out. */
export interface Counts extends Partial<
  Pick<NodeFlow, "rowsIn" | "rowsOut" | "queuedRows" | "queueFill" | "stateRows" | "stateBytes" | "delayMs">
> {
  busyMs?: number;
  /** No row that it has yet to emit is earlier. */
  watermark?: number;
}

/** A view of one node. It only reads what the operators keep anyway. */
export interface Meter {
  readonly id: string;
  /** The name under which its row counts go into snapshots. Unlike its id, it outlasts edits elsewhere in the job. */
  readonly storedAs?: string;
  /** Its time moves on only when the outside lets it: a source, or an invoke operator. */
  readonly setsTime?: boolean;
  counts(): Counts;
  /** What follows it has no room. */
  isBlocked?(): boolean;
  /** It could work, but for the outside. */
  isWaiting?(): boolean;
  /** Its queue takes no more. Asked only while it is waiting. */
  isFull?(): boolean;
}

/** For how long each of a meter's conditions has held. */
export interface StateTimes {
  blockedMs: number;
  waitingMs: number;
  fullMs: number;
}

export interface NodeReading extends Counts, StateTimes {
  readonly setsTime: boolean;
}

/** All meters at one moment. Times add up from the start, so two readings give any stretch's figures. */
export interface Reading {
  readonly atMs: number;
  /** The thread slept. */
  readonly idleMs: number;
  /** It ran an operator. */
  readonly operatorsMs: number;
  /** The run was paused, or was on time with a paced input. */
  readonly keptUpMs: number;
  /** The job's latest timestamp. */
  readonly latest: number;
  readonly nodes: ReadonlyMap<string, NodeReading>;
}

export function queueCounts(queues: readonly { length: number; fill: number }[]): Counts {
  if (queues.length === 0) return {};
  return {
    queuedRows: queues.reduce((sum, { length }) => sum + length, 0),
    queueFill: Math.max(...queues.map(({ fill }) => fill)),
  };
}

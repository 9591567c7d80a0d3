import { StepKind, VertexState } from "@millrace/shared";
import type { GraphIndex } from "../retention/graph-index.ts";
import type { Step } from "./read-steps.ts";

/** What a vertex's latest run, if it still counts, came to. */
const Ended = { nothing: 0, executed: 1, failed: 2, withheld: 3 } as const;

/** Follows the state of every vertex through a trace's steps. */
export class VertexStates {
  readonly state: Uint8Array;
  private readonly ended: Uint8Array;
  /** The number of a vertex's parents that are neither executed nor aborted. */
  private readonly awaited: Int32Array;
  /** By transaction. */
  private readonly isAborted: Uint8Array;
  private readonly failures: Int32Array;
  /** The state before this step of each vertex that it has touched. */
  private readonly touched = new Map<number, number>();

  constructor(private readonly index: GraphIndex) {
    this.awaited = index.vertices.map((_, id) => index.parentsOf(id).length);
    this.state = Uint8Array.from(this.awaited, (awaited) => (awaited > 0 ? VertexState.blocked : VertexState.ready));
    this.ended = new Uint8Array(index.vertices.length);
    this.isAborted = new Uint8Array(index.firstId.length);
    this.failures = new Int32Array(index.firstId.length);
  }

  /** Returns the vertices whose state changed. */
  apply({ kind, id }: Step, rolledBack: readonly number[]): number[] {
    const { index, touched } = this;
    const transaction = index.transactionOf(id);
    touched.clear();
    if (kind === StepKind.restart) {
      this.isAborted.fill(0);
      for (const vertex of index.vertices.keys()) this.end(vertex, Ended.nothing);
    } else if (kind === StepKind.abort || kind === StepKind.revoke) {
      this.isAborted[transaction] = Number(kind === StepKind.abort);
      for (const vertex of index.idsOf(transaction)) this.refresh(vertex);
    } else if (kind === StepKind.withheld) {
      this.end(id, this.failures[transaction] > 0 ? Ended.withheld : Ended.nothing);
    } else this.end(id, kind === StepKind.failed ? Ended.failed : Ended.executed);
    for (const vertex of rolledBack) this.end(vertex, Ended.nothing);
    return [...touched.keys()].filter((vertex) => touched.get(vertex) !== this.state[vertex]);
  }

  private end(id: number, ended: number): void {
    this.failures[this.index.transactionOf(id)] +=
      Number(ended === Ended.failed) - Number(this.ended[id] === Ended.failed);
    this.ended[id] = ended;
    this.refresh(id);
  }

  private refresh(id: number): void {
    const [before, state] = [this.state[id], this.stateOf(id)];
    if (state === before) return;
    if (!this.touched.has(id)) this.touched.set(id, before);
    this.state[id] = state;
    const change = Number(before >= VertexState.executed) - Number(state >= VertexState.executed);
    if (change === 0) return;
    for (const child of this.index.childrenOf(id)) {
      this.awaited[child] += change;
      this.refresh(child);
    }
  }

  private stateOf(id: number): number {
    if (this.isAborted[this.index.transactionOf(id)] || this.ended[id] >= Ended.failed) return VertexState.aborted;
    if (this.ended[id] === Ended.executed) return VertexState.executed;
    return this.awaited[id] > 0 ? VertexState.blocked : VertexState.ready;
  }
}

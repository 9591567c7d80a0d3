import type { Sites } from "../sites.ts";
import type { Attempts } from "./attempts.ts";
import { Header, NONE, Status, Unbound, type Graph } from "./graph.ts";
import type { Links } from "./links.ts";

/*
 * A failure in a parallel pass is only a guess: the operation may have read from a transaction that aborts. What is
 * certain is this: once every earlier transaction is settled, settling the next one gives its serial outcome. The sweep
 * does that in serial order, and redoes a vertex at most once, so it is linear however long the chain of aborts is.
 */

/** Why the sweep must look at a transaction. */
const Suspicion = {
  none: 0,
  /** It may have read a version that was withdrawn. */
  reader: 1,
  /** What it published may have changed while others were reading it. */
  troubled: 2,
} as const;

export class Repair {
  constructor(
    private readonly graph: Graph,
    private readonly sites: Sites,
    private readonly attempts: Attempts,
    private readonly links: Links,
  ) {}

  markTroubled(transaction: number): void {
    this.graph.suspicion[transaction] = Suspicion.troubled;
    if (this.graph.header[Header.troubled] === 0) this.graph.header[Header.troubled] = 1;
  }

  /** Settles the whole batch on the coordinator. Returns how many transactions failed at first but commit. */
  sweep(): number {
    const { header, suspicion, everFailed, failedAt } = this.graph;
    // A redo can give a barrier another key, so with barriers the keys' lists are made anew.
    const relink = header[Header.barriers] === 1;
    if (relink) this.links.forget();
    const suspect = (reader: number): void => {
      suspicion[reader] ||= Suspicion.reader;
    };
    let revoked = 0;
    for (let transaction = 0, end = header[Header.transactions]; transaction < end; transaction++) {
      if (!relink && suspicion[transaction] === Suspicion.none) continue;
      this.rerun(transaction, false, relink);
      this.publish(transaction, false, suspicion[transaction] === Suspicion.troubled, relink ? null : suspect);
      if (everFailed[transaction] && failedAt[transaction] === NONE) revoked++;
    }
    return revoked;
  }

  /** Runs a transaction's stale vertices in order, up to its first failure. `midPass` leaves out unvisited ones. */
  rerun(transaction: number, midPass: boolean, relink: boolean): void {
    const { graph, attempts, links } = this;
    let failedAt = NONE;
    for (let vertex = graph.firstVertex[transaction]; vertex < graph.firstVertex[transaction + 1]; vertex++) {
      if (graph.row[vertex] === Unbound.inactive || (midPass && !Atomics.load(graph.visited, vertex))) continue;
      if (relink && graph.row[vertex] >= 0) links.lookBack(vertex);
      if (failedAt === NONE) {
        if (attempts.isStale(vertex)) attempts.redo(vertex);
        const status = graph.status[graph.current[vertex]];
        if (status === Status.failed) failedAt = vertex;
        if (status === Status.withheld) this.markTroubled(transaction);
      }
      if (relink && graph.row[vertex] >= 0) links.mark(vertex);
    }
    graph.failedAt[transaction] = failedAt;
  }

  /**
   * Sets what later transactions see of this one. `affected` hears of each that reads a version that changed, or
   * with `always`, any version. Returns the number of vertices that it looked at.
   */
  publish(transaction: number, midPass: boolean, always: boolean, affected: ((reader: number) => void) | null): number {
    const { graph, attempts, sites } = this;
    const aborted = graph.failedAt[transaction] !== NONE;
    const end = graph.firstVertex[transaction + 1];
    let steps = end - graph.firstVertex[transaction];
    for (let vertex = graph.firstVertex[transaction]; vertex < end; vertex++) {
      if (graph.row[vertex] < 0 || !sites.writes[graph.site[vertex]]) continue;
      if (midPass && !Atomics.load(graph.visited, vertex)) continue;
      const version = aborted ? attempts.versionBeforeTransaction(vertex) : attempts.versionAfter(vertex);
      if (version === graph.published[vertex] && !always) continue;
      if (midPass) Atomics.store(graph.published, vertex, version);
      else graph.published[vertex] = version;
      if (affected === null) continue;
      for (let reader = graph.nextOnKey[vertex]; reader !== NONE; reader = graph.nextOnKey[reader], steps++) {
        if (reader >= end && (!midPass || Atomics.load(graph.visited, reader))) affected(graph.transaction[reader]);
        if (sites.writes[graph.site[reader]]) break;
      }
    }
    return steps;
  }
}

import { performance } from "node:perf_hooks";
import { Heap } from "../../columns/heap.ts";
import type { Waiter } from "../../threads/waiter.ts";
import type { Attempts } from "../graph/attempts.ts";
import { Header, NONE, Status, type Graph } from "../graph/graph.ts";
import type { Repair } from "../graph/repair.ts";
import type { AbortHandling } from "./parts.ts";

/** Eager repair may look at this many vertices for each one in the batch before it leaves the rest to the sweep. */
const REPAIR_STEPS_PER_VERTEX = 8;

/** A failure is only noted. The other writes of its transaction stay visible until the sweep takes them back. */
export class LazyAborts implements AbortHandling {
  constructor(
    protected readonly graph: Graph,
    protected readonly attempts: Attempts,
    protected readonly repair: Repair,
  ) {}

  visit(vertex: number): void {
    const status = this.attempts.run(vertex, vertex);
    this.graph.published[vertex] = status === Status.wrote ? vertex : this.graph.input[vertex];
    if (status >= Status.failed) this.noteTrouble(vertex, status);
  }

  protected noteTrouble(vertex: number, status: number): void {
    const transaction = this.graph.transaction[vertex];
    this.repair.markTroubled(transaction);
    if (status === Status.failed) this.graph.everFailed[transaction] = 1;
  }
}

/** For the `tstream` baseline: after any failure the batch will be redone serially, so the pass stops working. */
export class RestartOnAbort extends LazyAborts {
  override visit(vertex: number): void {
    if (this.graph.header[Header.troubled] === 0) super.visit(vertex);
  }
}

/**
 * A failure aborts its transaction at once: its later operations don't run, its writes are taken back, and whatever has
 * read them is redone while the pass goes on. A reader that slips through in that moment is caught by the sweep.
 */
export class EagerAborts extends LazyAborts {
  /** Time spent repairing. */
  abortMs = 0;
  private readonly affected = new Heap<number>((a, b) => a < b);
  private readonly noteAffected = (transaction: number): void => this.affected.push(transaction);

  constructor(
    graph: Graph,
    attempts: Attempts,
    repair: Repair,
    private readonly waiter: Waiter,
  ) {
    super(graph, attempts, repair);
  }

  override visit(vertex: number): void {
    const { graph, attempts } = this;
    const transaction = graph.transaction[vertex];
    const failedAt = graph.failedAt[transaction];
    let status: number = Status.withheld;
    // An operation before the failed one still runs: if it fails too, its reason is the one that counts.
    if (failedAt !== NONE && failedAt < vertex) attempts.withhold(vertex);
    else status = attempts.run(vertex, vertex);
    const aborted = status === Status.failed || graph.failedAt[transaction] !== NONE;
    if (aborted) graph.published[vertex] = attempts.versionBeforeTransaction(vertex);
    else graph.published[vertex] = status === Status.wrote ? vertex : graph.input[vertex];
    Atomics.store(graph.visited, vertex, 1);
    if (aborted || status === Status.withheld) this.noteTrouble(vertex, status);
    if (status !== Status.failed) return;
    graph.failedAt[transaction] = vertex;
    // Behind a barrier the keys' lists are still changing, so only the sweep can follow them.
    if (graph.header[Header.barriers] === 0 && this.withinBudget(transaction)) this.repairFrom(transaction);
  }

  private repairFrom(failed: number): void {
    const { graph, repair, affected, waiter } = this;
    const { header } = graph;
    while (Atomics.compareExchange(header, Header.repairLock, 0, 1) !== 0)
      waiter.untilChanged(header, Header.repairLock, 1);
    const startMs = performance.now();
    for (
      let transaction = failed;
      transaction !== NONE && this.withinBudget(transaction);
      transaction = this.nextAffected()
    ) {
      repair.markTroubled(transaction);
      repair.rerun(transaction, true, false);
      if (graph.failedAt[transaction] !== NONE) graph.everFailed[transaction] = 1;
      header[Header.repairSteps] += repair.publish(transaction, true, false, this.noteAffected);
    }
    if (affected.first !== undefined) affected.items.length = 0;
    this.abortMs += performance.now() - startMs;
    Atomics.store(header, Header.repairLock, 0);
  }

  private nextAffected(): number {
    const next = this.affected.first ?? NONE;
    while (this.affected.first === next) this.affected.removeFirst();
    return next;
  }

  private withinBudget(transaction: number): boolean {
    const { header, firstVertex } = this.graph;
    const vertices = header[Header.vertices];
    const size = firstVertex[transaction + 1] - firstVertex[transaction];
    return header[Header.redone] + size <= vertices && header[Header.repairSteps] <= REPAIR_STEPS_PER_VERTEX * vertices;
  }
}

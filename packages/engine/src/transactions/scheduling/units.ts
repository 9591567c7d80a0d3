import { performance } from "node:perf_hooks";
import { Header, NONE, Unbound, type Graph } from "../graph/graph.ts";
import type { Links } from "../graph/links.ts";
import type { Repair } from "../graph/repair.ts";
import type { Sites } from "../sites.ts";
import type { AbortHandling, UnitRunner } from "./parts.ts";
import type { SampledClock } from "./sampled-clock.ts";

/** The unit `op`: a vertex alone. */
export class OperationUnit implements UnitRunner {
  private readonly hasBarriers: boolean;

  constructor(
    private readonly graph: Graph,
    private readonly sites: Sites,
    private readonly links: Links,
    private readonly aborts: AbortHandling,
  ) {
    this.hasBarriers = graph.header[Header.barriers] === 1;
  }

  run(vertex: number): void {
    if (this.graph.row[vertex] === Unbound.inactive) return;
    this.aborts.visit(vertex);
    if (this.hasBarriers && this.sites.isBarrier[this.graph.site[vertex]]) this.links.passBarrier(vertex);
  }
}

/** The unit `chain`: a key's vertices, one after another. */
export class ChainUnit implements UnitRunner {
  constructor(
    private readonly graph: Graph,
    private readonly operations: UnitRunner,
  ) {}

  run(unit: number): void {
    const { unitHead, nextInUnit } = this.graph;
    for (let vertex = unitHead[unit]; vertex !== NONE; vertex = nextInUnit[vertex]) this.operations.run(vertex);
  }
}

/** A whole transaction, once all before it on its keys are settled. */
export class TransactionUnit implements UnitRunner {
  constructor(private readonly repair: Repair) {}

  run(transaction: number): void {
    this.repair.rerun(transaction, false, true);
    this.repair.publish(transaction, false, false, null);
  }
}

/** Measures the time inside a runner, less what `excludedMs` says went elsewhere meanwhile. */
export class TimedRunner implements UnitRunner {
  constructor(
    private readonly inner: UnitRunner,
    private readonly clock: SampledClock,
    private readonly excludedMs: () => number,
    private readonly onSample: ((unit: number, elapsedMs: number) => void) | null,
  ) {}

  run(unit: number): void {
    if (!this.clock.isDue()) return this.inner.run(unit);
    const startMs = performance.now() - this.excludedMs();
    this.inner.run(unit);
    const elapsedMs = performance.now() - this.excludedMs() - startMs;
    this.clock.add(elapsedMs);
    this.onSample?.(unit, elapsedMs);
  }
}

/** For tests: stalls at seeded moments, so that threads meet in orders that they otherwise rarely would. */
export class ShakenRunner implements UnitRunner {
  private static readonly never = new Int32Array(new SharedArrayBuffer(4));

  constructor(
    private readonly inner: UnitRunner,
    private state: number,
  ) {}

  run(unit: number): void {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) | 0;
    if (this.state >>> 27 === 0) Atomics.wait(ShakenRunner.never, 0, 0, ((this.state >>> 16) & 0xff) / 2000);
    this.inner.run(unit);
  }
}

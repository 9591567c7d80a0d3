import { performance } from "node:perf_hooks";
import { FIXED_STRATEGIES } from "@millrace/shared/strategies";
import type { SharedScratch } from "../state/scratch.ts";
import type { Table } from "../state/table.ts";
import type { Waiter } from "../threads/waiter.ts";
import { Attempts } from "./graph/attempts.ts";
import { Header, Meter, METER_CELLS, type Graph } from "./graph/graph.ts";
import { Links } from "./graph/links.ts";
import { Repair } from "./graph/repair.ts";
import { Results } from "./graph/results.ts";
import { storeLastVersions } from "./graph/store.ts";
import type { Program } from "./program/program.ts";
import { EagerAborts, LazyAborts, RestartOnAbort } from "./scheduling/aborts.ts";
import type { UnitRunner } from "./scheduling/parts.ts";
import type { MemberCosts } from "./member-costs.ts";
import { recipeFor, type ParallelStrategy } from "./scheduling/recipes.ts";
import { SampledClock } from "./scheduling/sampled-clock.ts";
import { ChainUnit, OperationUnit, ShakenRunner, TimedRunner, TransactionUnit } from "./scheduling/units.ts";
import type { Sites } from "./sites.ts";
import { probedParts } from "./tracing/probes.ts";
import { TraceLog, type TraceMemory } from "./tracing/trace-log.ts";

/** The parts of a batch that threads do together. A pool task is `group × PHASES + phase`. */
export const Phase = { bind: 0, link: 1, execute: 2, store: 3 } as const;
export const PHASES = 4;

const BIND_GRAIN = 256;
const STORE_GRAIN = 1024;

/** What one thread has of a group, whichever graph it is working on. */
export interface GroupOnThread {
  readonly sites: Sites;
  readonly tables: readonly Table[];
  readonly scratch: SharedScratch;
  readonly program: Program;
  readonly thread: number;
  readonly waiter: Waiter;
  readonly shakeSeed: number | undefined;
  readonly trace: TraceMemory | undefined;
  /** On the coordinator, whose samples stand for those of all threads. */
  readonly costs?: MemberCosts | null;
}

/** One thread's share of the work on a graph. The coordinator is a participant like any worker. */
export class Participant {
  readonly links: Links;
  readonly attempts: Attempts;
  readonly repair: Repair;

  constructor(
    private readonly group: GroupOnThread,
    readonly graph: Graph,
  ) {
    const { sites, tables, scratch, program, thread, trace } = group;
    const parts = trace ? probedParts(new TraceLog(trace, thread), graph) : { Attempts, Repair };
    this.links = new Links(graph, sites, tables);
    this.attempts = new parts.Attempts(graph, new Results(graph, scratch), sites, tables, this.links, program);
    this.repair = new parts.Repair(graph, sites, this.attempts, this.links);
  }

  work(phase: number, threads: number): void {
    const { header } = this.graph;
    if (phase === Phase.execute) return this.execute(threads);
    if (phase === Phase.store) return this.store();
    if (phase === Phase.link) {
      for (let partition; (partition = Atomics.add(header, Header.cursor, 1)) < threads;)
        this.links.linkPartition(partition, threads);
      return;
    }
    const count = header[Header.transactions];
    const grain = this.group.shakeSeed === undefined ? BIND_GRAIN : 3;
    for (let from; (from = Atomics.add(header, Header.cursor, grain)) < count;) {
      this.group.program.bind(from, Math.min(from + grain, count), threads === 1);
    }
  }

  private store(): void {
    const { graph, group } = this;
    const count = graph.header[Header.vertices];
    for (let from; (from = Atomics.add(graph.header, Header.cursor, STORE_GRAIN)) < count;) {
      storeLastVersions(graph, group.sites, group.tables, from, Math.min(from + STORE_GRAIN, count));
    }
  }

  private execute(threads: number): void {
    const { graph, attempts, repair, links } = this;
    const { header } = graph;
    const { sites, thread, waiter, shakeSeed, costs } = this.group;
    const recipe = recipeFor(FIXED_STRATEGIES[header[Header.strategy]] as ParallelStrategy);
    const eager = recipe.aborts === "eager" ? new EagerAborts(graph, attempts, repair, waiter) : null;
    const aborts = eager ?? new (recipe.aborts === "lazy" ? LazyAborts : RestartOnAbort)(graph, attempts, repair);
    const clock = new SampledClock(header[Header.sampleEvery]);

    let runner: UnitRunner =
      recipe.unit === "transaction" ? new TransactionUnit(repair) : new OperationUnit(graph, sites, links, aborts);
    const noteCost = (unit: number, elapsedMs: number): void => {
      const transaction = recipe.unit === "transaction" ? unit : graph.transaction[unit];
      costs?.add(graph.member[transaction], Math.max(0, elapsedMs), header[Header.sampleEvery] * threads);
    };
    runner = new TimedRunner(runner, clock, () => waiter.idleMs + (eager?.abortMs ?? 0), costs ? noteCost : null);
    if (shakeSeed !== undefined)
      runner = new ShakenRunner(runner, shakeSeed + 7919 * thread + 104729 * header[Header.batch]);
    if (recipe.unit === "chain") runner = new ChainUnit(graph, runner);

    const own = header[Header.ownPrecedence] === 1;
    const units = {
      count: header[Header.units],
      start: own ? graph.unitParentStart : graph.parentStart,
      parents: own ? graph.unitParents : graph.parents,
    };
    const [startMs, idleBeforeMs] = [performance.now(), waiter.idleMs];
    recipe.exploration.explore({ graph, thread, threads, waiter }, units, runner);
    const meters = graph.meters.subarray(thread * METER_CELLS);
    meters[Meter.usefulMs] = clock.totalMs;
    meters[Meter.abortMs] = eager?.abortMs ?? 0;
    meters[Meter.idleMs] = waiter.idleMs - idleBeforeMs;
    meters[Meter.presentMs] = performance.now() - startMs;
  }
}

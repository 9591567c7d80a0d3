import { performance } from "node:perf_hooks";
import type { GraphStatistics, TimeBreakdownMs, WorkerTimeMs } from "@millrace/shared";
import { FIXED_STRATEGIES } from "@millrace/shared/strategies";
import { ScratchFull, SharedScratch } from "../state/scratch.ts";
import type { Table } from "../state/table.ts";
import type { Pool } from "../threads/pool.ts";
import { addBarriers } from "./graph/barriers.ts";
import { allocateGraph, fits, Header, Meter, METER_CELLS, NONE, type Graph, type Precedence } from "./graph/graph.ts";
import { reserveMissingRows } from "./graph/missing-rows.ts";
import { inputCellsNeeded, shareInputs } from "./graph/shared-inputs.ts";
import { hottestKeys, measureShape, type GraphShape } from "./graph/statistics.ts";
import { Participant, Phase, PHASES, type GroupOnThread } from "./participant.ts";
import { versionWidthOf, type Program } from "./program/program.ts";
import { buildChains } from "./scheduling/chains.ts";
import { queueForPartitions } from "./scheduling/partitions.ts";
import { rankUnits } from "./scheduling/ranks.ts";
import { recipeFor, type ParallelStrategy, type Recipe } from "./scheduling/recipes.ts";
import type { Sites } from "./sites.ts";
import type { TransactionBatch } from "./transaction-batch.ts";
import type { GroupMemory, WorkerOptions } from "./worker-group.ts";

/*
 * One batch under a parallel strategy. The pool shares the steps marked *, and the coordinator does the others.
 *
 *   begin       number the vertices, and put the inputs in shared memory
 *   bind *      find each operation's row. The coordinator then reserves the rows that are missing
 *   link *      draw the edges, or, where a unit is a whole transaction, queue it for its partitions
 *   schedule    form the units, and choose how many a thread takes at once
 *   execute *   explore the graph. Results go to versions, and tables stay as they are
 *   sweep       only after trouble: settle the suspect transactions in serial order (graph/repair.ts)
 *   store *     at the commit, unless changes must be applied in order: copy each key's last version to its table
 *
 * So a graph that can't be settled is simply thrown away, and the batch runs serially.
 */

/** In shorter pieces of work, threads share cache lines and the processor has no time to prefetch. */
const GRAIN_MS = 0.3;
const MAX_GRAIN = 1024;
/** Timing one operation in every stretch this long costs about 1%. */
const SAMPLE_GAP_MS = 0.008;
const MAX_MARK = 2 ** 30;

/** A batch's graph after its parallel pass and the sweep. */
export interface GraphRun {
  /** False if the graph must be thrown away and the batch run serially. */
  readonly settled: boolean;
  readonly timeMs: TimeBreakdownMs;
  readonly workers: WorkerTimeMs[];
  readonly statistics: GraphStatistics | null;
  /** The edges that order the vertices, and each vertex's rank. */
  readonly precedence: Precedence;
  readonly rank: Int32Array;
  /** Null unless the units were chains. */
  readonly chainCuts: number | null;
  readonly redone: number;
  readonly revoked: number;
}

/** The coordinator's part in a parallel batch: it builds the graph, leads the pool through it, and sweeps. */
export class GraphExecutor {
  participant: Participant;
  private readonly group: GroupOnThread;
  private batches = 0;
  private markBase = 1;
  private operationMs = 0.001;
  private rank = new Int32Array(0);
  private firstVertex = new Int32Array(0);
  private firstEdge = new Int32Array(0);
  /** What the workers were last told of. */
  private announced: unknown[] = [];

  constructor(
    private readonly index: number,
    private readonly pool: Pool,
    private readonly sites: Sites,
    private readonly tables: readonly Table[],
    private readonly program: Program,
    { shakeSeed, trace, costs }: WorkerOptions & Pick<GroupOnThread, "costs">,
  ) {
    this.group = {
      sites,
      tables,
      program,
      scratch: new SharedScratch(),
      thread: 0,
      waiter: pool.waiter,
      shakeSeed,
      trace,
      costs,
    };
    const nothing = { transactions: 0, vertices: 0, edges: 0, inputCells: 0, threads: 1 };
    this.participant = new Participant(
      this.group,
      allocateGraph(nothing, sites.group.members.length, versionWidthOf(tables)),
    );
  }

  private get graph(): Graph {
    return this.participant.graph;
  }

  /** The program must have the batch as its inputs. Returns null if the batch's values don't fit in shared memory. */
  run(batch: TransactionBatch, strategy: ParallelStrategy): GraphRun | null {
    const startMs = performance.now();
    const recipe = recipeFor(strategy);
    if (!this.begin(batch, strategy)) return null;
    const { graph } = this;
    const { header } = graph;
    this.bind();
    const precedence =
      recipe.unit === "transaction" ? queueForPartitions(graph, this.sites, this.pool.threads) : this.link();
    let shape: GraphShape | null = null;
    const measure = (): GraphShape | null =>
      recipe.unit === "transaction" ? null : (shape ??= measureShape(graph, precedence, this.rank));
    const chainCuts = this.schedule(recipe, precedence, measure);

    const builtMs = performance.now();
    let measuringMs = 0;
    // Unless the exploration needed ranks, the graph is measured while the workers start on it.
    this.runPhase(Phase.execute, recipe.exploration.needsEveryThread, () => {
      measure();
      measuringMs = (performance.now() - builtMs) / this.pool.threads;
    });
    const passedMs = performance.now();
    const mustRestart = recipe.aborts === "restart" && header[Header.troubled] === 1;
    const revoked = header[Header.troubled] === 1 && !mustRestart && !this.group.scratch.overflowed ? this.sweep() : 0;
    const sweptMs = performance.now();

    this.markBase = header[Header.markBase] + header[Header.vertices];
    const statistics = this.statisticsOf(measure());
    const pass = this.accountForPass(passedMs - builtMs - measuringMs);
    const construction = builtMs - startMs + measuringMs + performance.now() - sweptMs;
    return {
      settled: !mustRestart && !this.group.scratch.overflowed,
      timeMs: { ...pass.timeMs, construction, abort: pass.timeMs.abort + sweptMs - passedMs },
      workers: pass.workers,
      statistics,
      precedence,
      rank: this.rank,
      chainCuts,
      redone: mustRestart ? (statistics?.operations ?? 0) : header[Header.redone],
      revoked,
    };
  }

  /** Has the workers store each key's last version, while this thread does something else first. */
  storeLastVersions(meanwhile: () => void): void {
    this.runPhase(Phase.store, false, meanwhile);
  }

  private begin(batch: TransactionBatch, strategy: ParallelStrategy): boolean {
    const { tables, group, program } = this;
    const { length } = batch;
    this.makeRoom(batch);
    const { graph } = this;
    const vertices = this.firstVertex[length];
    if (this.markBase + 3 * vertices > MAX_MARK) {
      for (const table of tables) table.marks.fill(0);
      this.markBase = 1;
    }
    graph.header.fill(0);
    graph.header[Header.batch] = ++this.batches;
    graph.header[Header.transactions] = length;
    graph.header[Header.vertices] = vertices;
    graph.header[Header.markBase] = this.markBase;
    graph.header[Header.strategy] = FIXED_STRATEGIES.indexOf(strategy);
    graph.header[Header.sampleEvery] =
      Math.min(Math.ceil(SAMPLE_GAP_MS / this.operationMs), Math.ceil(vertices / 64)) || 1;
    graph.firstVertex.set(this.firstVertex.subarray(0, length + 1));
    graph.firstEdge.set(this.firstEdge.subarray(0, length + 1));
    graph.parentStart[vertices] = this.firstEdge[length];
    graph.failedAt.fill(NONE, 0, length);
    for (const flags of [graph.everFailed, graph.suspicion, graph.needsRows]) flags.fill(0, 0, length);
    graph.visited.fill(0, 0, vertices);
    if (group.costs) graph.member.set(batch.member.subarray(0, length));
    graph.meters.fill(0);

    group.scratch.reset();
    for (const table of tables) table.scratch = group.scratch;
    program.setGraph(this.participant.attempts);
    try {
      if (this.pool.threads > 1) shareInputs(graph, this.sites.group.members, batch, group.scratch);
    } catch (error) {
      if (!(error instanceof ScratchFull)) throw error;
    }
    return !group.scratch.overflowed;
  }

  private makeRoom(batch: TransactionBatch): void {
    const { members } = this.sites.group;
    const { length } = batch;
    if (this.firstVertex.length <= length) {
      this.firstVertex = new Int32Array(2 * length + 1);
      this.firstEdge = new Int32Array(2 * length + 1);
    }
    this.program.measure(length, this.firstVertex, this.firstEdge);
    const needed = {
      transactions: length,
      vertices: this.firstVertex[length],
      edges: this.firstEdge[length],
      inputCells: inputCellsNeeded(members, batch),
      threads: this.pool.threads,
    };
    if (fits(this.graph, needed)) return;
    const graph = allocateGraph(needed, members.length, versionWidthOf(this.tables), this.graph);
    this.participant = new Participant(this.group, graph);
    this.rank = new Int32Array(graph.capacity.vertices);
  }

  private bind(): void {
    this.runPhase(Phase.bind, false);
    if (this.graph.header[Header.unbound] === 1) reserveMissingRows(this.graph, this.sites, this.tables, this.program);
  }

  private link(): Precedence {
    const { graph } = this;
    this.runPhase(Phase.link, false);
    const plain = { count: graph.header[Header.vertices], start: graph.parentStart, parents: graph.parents };
    const withBarriers = this.sites.hasBarriers ? addBarriers(graph, plain, this.sites, this.participant.links) : null;
    if (withBarriers) graph.header[Header.barriers] = 1;
    return withBarriers ?? plain;
  }

  /** Forms the units and readies the exploration. Returns how often chains were cut. */
  private schedule({ unit, exploration }: Recipe, precedence: Precedence, measure: () => void): number | null {
    const { graph } = this;
    const { header } = graph;
    const chains = unit === "chain" ? buildChains(graph, precedence) : null;
    const units = chains ?? precedence;
    if (units.parents !== graph.parents && units.parents !== graph.unitParents) {
      graph.unitParentStart.set(units.start);
      graph.unitParents.set(units.parents);
    }
    header[Header.ownPrecedence] = Number(units.parents !== graph.parents);
    header[Header.units] = units.count;
    const unitMs = (this.operationMs * header[Header.vertices]) / Math.max(1, units.count);
    const fairShare = units.count / (8 * this.pool.threads);
    // A thread that takes whole transactions meets their PD edges itself.
    const perTransaction = chains ? 1 : Math.min(16, Math.round(units.count / header[Header.transactions]) || 1);
    const grain = Math.min(GRAIN_MS / unitMs || 1, fairShare, MAX_GRAIN);
    header[Header.grain] = perTransaction * Math.max(1, Math.round(grain / perTransaction));
    exploration.prepare(graph, units, () => {
      if (chains) return rankUnits(chains, new Int32Array(chains.count));
      measure();
      return this.rank;
    });
    return chains?.cuts ?? null;
  }

  private sweep(): number {
    const { attempts, repair } = this.participant;
    attempts.mayReserve = true;
    const revoked = repair.sweep();
    attempts.mayReserve = false;
    return revoked;
  }

  private runPhase(phase: number, everyone: boolean, first?: () => void): void {
    const { pool, graph } = this;
    const tables = this.tables.map((table) => table.memory);
    const parts = [pool.generation, graph, ...tables.flatMap((memory): unknown[] => Object.values(memory))];
    if (parts.some((part, at) => part !== this.announced[at])) {
      pool.send({ group: this.index, graph, tables, scratch: this.group.scratch.memory } satisfies GroupMemory);
      this.announced = parts;
    }
    graph.header[Header.cursor] = 0;
    pool.run(this.index * PHASES + phase, everyone, () => {
      first?.();
      this.participant.work(phase, pool.threads);
    });
  }

  private statisticsOf(shape: GraphShape | null): GraphStatistics | null {
    if (shape === null) return null;
    const maxSpeedup = shape.criticalPath === 0 ? 1 : shape.operations / shape.criticalPath;
    return { ...shape, maxSpeedup, hottestKeys: hottestKeys(this.graph, this.sites, this.tables) };
  }

  /** Splits the pass's wall time by what the threads measured. */
  private accountForPass(passMs: number): Pick<GraphRun, "timeMs" | "workers"> {
    const { meters, header } = this.graph;
    const { threads } = this.pool;
    let [usefulMs, abortMs] = [0, 0];
    const workers = Array.from({ length: threads }, (_, thread): WorkerTimeMs => {
      const meter = meters.subarray(thread * METER_CELLS);
      const busy = Math.min(passMs, meter[Meter.presentMs] - meter[Meter.idleMs]);
      abortMs += meter[Meter.abortMs];
      // Useful time is estimated from a sample, which one stall can throw off.
      usefulMs += Math.max(0, Math.min(meter[Meter.usefulMs], busy - meter[Meter.abortMs]));
      return { busy, idle: passMs - busy };
    });
    if (header[Header.vertices] > 0) this.operationMs = Math.max(1e-5, usefulMs / header[Header.vertices]);
    const [useful, abort] = [usefulMs / threads, abortMs / threads];
    return { workers, timeMs: { useful, abort, exploration: Math.max(0, passMs - useful - abort), construction: 0 } };
  }
}

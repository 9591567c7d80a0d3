import { performance } from "node:perf_hooks";
import type { FixedStrategy, GraphStatistics, TimeBreakdownMs, WorkerTimeMs } from "@millrace/shared";
import { sliceStamped, stampFrom, type StampedRows } from "../columns/batch.ts";
import { newColumn } from "../columns/rows.ts";
import type { GroupPlan } from "../plan/plan.ts";
import { LocalScratch } from "../state/scratch.ts";
import type { Table } from "../state/table.ts";
import type { Pool } from "../threads/pool.ts";
import { withPurityGuard } from "../user-code/purity.ts";
import { Committer, type AdmissionGate, type TransactionError } from "./committer.ts";
import { GraphExecutor, type GraphRun } from "./graph-executor.ts";
import { Header } from "./graph/graph.ts";
import type { MemberCosts } from "./member-costs.ts";
import { compileProgram } from "./program/compile-program.ts";
import type { Program, ProgramOutput, Tally } from "./program/program.ts";
import type { BeforeImages } from "./retention/before-images.ts";
import { SampledClock } from "./scheduling/sampled-clock.ts";
import { Sites } from "./sites.ts";
import { SerialProbe } from "./tracing/probes.ts";
import { TraceLog } from "./tracing/trace-log.ts";
import type { TransactionBatch } from "./transaction-batch.ts";
import type { WorkerOptions } from "./worker-group.ts";

/** A serial batch with a deadline looks at the clock first after this many transactions, then ever more rarely. */
const FIRST_SLICE = 64;

export interface BatchResult extends Tally {
  /** The transactions that were dealt with. The rest of the batch must be planned again. */
  readonly length: number;
  /** Those, less the expiries that were called off. */
  readonly transactions: number;
  readonly strategy: FixedStrategy;
  /** By member. */
  readonly outputs: readonly StampedRows[];
  readonly errors: number;
  /** The time of an operation's own function, from a sample, in a serial batch that was measured. */
  readonly functionMs: number | null;
  readonly durationMs: number;
  readonly timeMs: TimeBreakdownMs;
  readonly workers: WorkerTimeMs[];
  readonly graph: GraphStatistics | null;
  readonly chainCuts: number | null;
  readonly redone: number;
  readonly revoked: number;
}

export interface GroupSetup extends WorkerOptions {
  readonly index: number;
  readonly plan: GroupPlan;
  readonly tables: readonly Table[];
  readonly gates: readonly AdmissionGate[];
  readonly pool: Pool;
  readonly costs?: MemberCosts | null;
  readonly onError: (error: TransactionError) => void;
}

/** Executes one group's batches under any fixed strategy. */
export class GroupExecutor {
  readonly sites: Sites;
  readonly program: Program;
  readonly committer: Committer;
  private readonly localScratch = new LocalScratch();
  private lazyGraphs: GraphExecutor | undefined;

  constructor(private readonly setup: GroupSetup) {
    this.sites = new Sites(setup.plan);
    this.committer = new Committer(this.sites, setup.tables, setup.gates, setup.onError);
    const probe = setup.trace && new SerialProbe(new TraceLog(setup.trace, 0));
    this.program = compileProgram(this.sites, setup.tables, setup.maxOperations, { host: this.committer, probe });
  }

  get graphs(): GraphExecutor {
    const { index, pool, tables } = this.setup;
    return (this.lazyGraphs ??= new GraphExecutor(index, pool, this.sites, tables, this.program, this.setup));
  }

  /** A serial batch ends early once it has taken `limitMs`. */
  execute(
    batch: TransactionBatch,
    strategy: FixedStrategy,
    images: BeforeImages | null,
    { limitMs, isMeasured } = { limitMs: Infinity, isMeasured: false },
  ): BatchResult {
    const { program, committer } = this;
    const startMs = performance.now();
    const room = this.roomForOutputs(batch);
    program.setInputs(batch.inputs, batch.member, batch.row, batch.length);
    program.setOutputs(room);
    committer.begin(batch, images);
    committer.functions = isMeasured ? new SampledClock(1) : null;
    const run = strategy === "serial" ? null : withPurityGuard(() => this.graphs.run(batch, strategy));
    const length = withPurityGuard(() =>
      run?.settled ? this.commitGraph(batch, images) : this.runSerially(batch, startMs + limitMs),
    );
    const transactions = committer.end(length);
    const tally = program.tally();
    const outputs = room.map((output, m) => stampOutput(output, tally.emitted[m], batch.inputs[m]));
    const durationMs = performance.now() - startMs;
    return {
      ...tally,
      length,
      transactions,
      strategy: run ? strategy : "serial",
      outputs,
      errors: committer.errors,
      functionMs: committer.functions?.typicalMs ?? null,
      operations: run?.statistics?.operations ?? tally.operations,
      durationMs,
      ...accountFor(durationMs, run, committer.rollbacks.totalMs),
      graph: run?.statistics ?? null,
      chainCuts: run?.chainCuts ?? null,
      redone: run?.redone ?? 0,
      revoked: run?.revoked ?? 0,
    };
  }

  /** Postprocesses the batch whose graph has just settled, for its errors. The tables stay as they were. */
  rehearseCommit(batch: TransactionBatch): void {
    const { program, committer } = this;
    program.setOutputs(this.roomForOutputs(batch));
    committer.begin(batch, null);
    committer.graph = null;
    committer.end(withPurityGuard(() => program.finish(0, batch.length)));
  }

  private roomForOutputs({ inputs }: TransactionBatch): ProgramOutput[] {
    return this.setup.plan.members.map(({ node }, m) => ({
      columns: (node?.fields ?? []).map(({ type }) => newColumn(type, inputs[m].length)),
      causes: new Int32Array(node ? inputs[m].length : 0),
    }));
  }

  private runSerially({ length, member }: TransactionBatch, deadlineMs: number): number {
    const { costs } = this.setup;
    this.localScratch.clear();
    for (const table of this.setup.tables) table.scratch = this.localScratch;
    for (let from = 0, slice = deadlineMs === Infinity ? length : FIRST_SLICE; ; slice *= 2) {
      const to = Math.min(from + slice, length);
      from = costs ? costs.runSerially(this.program, member, from, to) : this.program.serial(from, to);
      if (from < to || from === length || performance.now() > deadlineMs) return from;
    }
  }

  private commitGraph({ length }: TransactionBatch, images: BeforeImages | null): number {
    const { graph } = this.graphs.participant;
    for (let vertex = 0; images !== null && vertex < graph.header[Header.vertices]; vertex++) {
      if (graph.row[vertex] >= 0) images.touch(this.sites.table[graph.site[vertex]], graph.row[vertex]);
    }
    const inOrder = this.committer.tracksChanges || this.sites.steps.some(({ kind }) => kind === "delete");
    this.committer.graph = inOrder ? graph : null;
    if (inOrder) return this.program.finish(0, length);
    this.graphs.storeLastVersions(() => this.program.finish(0, length));
    return length;
  }
}

function stampOutput({ columns, causes }: ProgramOutput, length: number, input: StampedRows): StampedRows {
  const isOneForOne = length === 0 || causes[length - 1] === length - 1;
  const rows = { length, columns };
  return isOneForOne
    ? stampFrom(rows, sliceStamped({ ...input, columns: [] }, 0, length))
    : stampFrom(rows, input, causes.subarray(0, length));
}

/** What the graph didn't account for, the coordinator spent alone: on committing, or on redoing the batch. */
function accountFor(
  durationMs: number,
  run: GraphRun | null,
  rollbackMs: number,
): Pick<BatchResult, "timeMs" | "workers"> {
  if (run === null) {
    const abort = Math.min(rollbackMs, durationMs);
    return {
      timeMs: { useful: durationMs - abort, construction: 0, exploration: 0, abort },
      workers: [{ busy: durationMs, idle: 0 }],
    };
  }
  const { useful, construction, exploration, abort } = run.timeMs;
  const aloneMs = Math.max(0, durationMs - useful - construction - exploration - abort);
  // When the batch was redone, the pass before was the waste.
  const timeMs = run.settled
    ? { ...run.timeMs, useful: useful + aloneMs }
    : { ...run.timeMs, useful: aloneMs, abort: abort + useful };
  const workers = run.workers.map(({ busy, idle }, thread) =>
    thread === 0 ? { busy: durationMs - idle, idle } : { busy, idle: durationMs - busy },
  );
  return { timeMs, workers };
}

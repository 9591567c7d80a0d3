import type { CompiledJob } from "../../compiler/compile-job.ts";
import { InputError } from "../../errors.ts";
import type { GroupPlan } from "../../plan/plan.ts";
import { Table } from "../../state/table.ts";
import { Pool } from "../../threads/pool.ts";
import type { TransactionError } from "../../transactions/committer.ts";
import { GroupExecutor } from "../../transactions/group-executor.ts";
import type { RowImage } from "../../transactions/retention/before-images.ts";
import type { SettledGraph } from "../../transactions/retention/describe-graph.ts";
import { ReplayedExpiries } from "../../transactions/retention/replayed-expiries.ts";
import type { RetainedBatch } from "../../transactions/retention/retained-batch.ts";
import type { TraceMemory } from "../../transactions/tracing/trace-log.ts";
import type { Failure } from "../../user-code/failure.ts";
import { withPurityGuard } from "../../user-code/purity.ts";
import { buildJob, type BuiltJob } from "../load-job.ts";
import type { TypedValues } from "../parameters.ts";

/** A retained batch, ready to run again: `executor.execute(batch, strategy, null)` commits it to `tables`. */
export interface RestoredBatch extends RetainedBatch {
  readonly job: BuiltJob;
  readonly plan: GroupPlan;
  /** They hold only the rows that the batch touched, as they were before it. */
  readonly tables: readonly Table[];
  readonly executor: GroupExecutor;
}

export interface RestoreOptions {
  /** One thread unless given. */
  readonly pool?: Pool;
  readonly trace?: TraceMemory;
  readonly shakeSeed?: number;
  /** Hears of throws in the job's code when the batch commits. */
  readonly onError?: (error: TransactionError) => void;
}

export function restoreBatch(
  compiled: CompiledJob,
  params: TypedValues | undefined,
  retained: RetainedBatch,
  { pool = new Pool(), trace, shakeSeed, onError = () => {} }: RestoreOptions = {},
): RestoredBatch {
  const { group, batch, images, maxOperations } = retained;
  const job = buildJob(compiled, params);
  const plan = job.plan.groups.at(group);
  if (plan?.members.length !== batch.inputs.length || plan.tables.length !== images.length) {
    throw new InputError("This batch was retained by a different job");
  }
  const tables = plan.tables.map((table, at) => loadImages(new Table(table), images[at]));
  const gates = plan.members.flatMap(({ expired, eventFields }, m) =>
    expired ? [new ReplayedExpiries(tables[plan.tables.indexOf(expired.table)], eventFields, batch.inputs[m])] : [],
  );
  const setup = { index: group, plan, tables, gates, pool, maxOperations, shakeSeed, trace, onError };
  return { ...retained, job, plan, tables, executor: new GroupExecutor(setup) };
}

/** Builds and runs the batch's graph, and reports its errors, but changes no table. */
export function settleGraph({ batch, tables, executor }: RestoredBatch): SettledGraph {
  const { program, graphs, sites } = executor;
  program.setInputs(batch.inputs, batch.member, batch.row, batch.length);
  const run = withPurityGuard(() => graphs.run(batch, "signal/op/eager"));
  if (!run?.settled) throw new InputError("This batch's values are too large to rebuild its graph");
  const earlyFailures = (executor.committer.earlyFailures = new Map<number, Failure>());
  executor.rehearseCommit(batch);
  return { batch, run, sites, tables, attempts: graphs.participant.attempts, earlyFailures };
}

/** Undoes a commit of the batch. */
export function rewindBatch({ tables, images }: RestoredBatch): void {
  tables.forEach((table, at) => {
    table.history?.trim(Infinity, () => {});
    loadImages(table, images[at]);
  });
}

function loadImages(table: Table, images: readonly RowImage[]): Table {
  for (const image of images) {
    const row = table.reserve(image.key);
    for (const version of image.past.toReversed()) {
      table.load(row, version.row);
      table.history?.append(row, version.time, table.cells, table.versionAt(row));
    }
    table.load(row, image.row);
  }
  return table;
}

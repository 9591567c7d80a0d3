import type { BatchGraph } from "@millrace/shared";
import type { CompiledJob } from "../compiler/compile-job.ts";
import { InputError } from "../errors.ts";
import type { TablePlan } from "../plan/plan.ts";
import { Table } from "../state/table.ts";
import { Pool } from "../threads/pool.ts";
import { GroupExecutor } from "../transactions/group-executor.ts";
import type { RowImage } from "../transactions/retention/before-images.ts";
import { describeGraph } from "../transactions/retention/describe-graph.ts";
import { deserializeBatch } from "../transactions/retention/retained-batch.ts";
import { withPurityGuard } from "../user-code/purity.ts";
import { buildJob } from "./load-job.ts";
import type { TypedValues } from "./parameters.ts";

/** Rebuilds a retained batch's graph by running the batch again from its before-images, with the job's code. */
export function inspectBatch(
  compiled: CompiledJob,
  params: TypedValues | undefined,
  serialized: Uint8Array,
): BatchGraph {
  const { id, group, batch, images, maxOperations } = deserializeBatch(serialized);
  const plan = buildJob(compiled, params).plan.groups.at(group);
  if (plan?.members.length !== batch.inputs.length || plan.tables.length !== images.length) {
    throw new InputError("This batch was retained by a different job");
  }
  const tables = plan.tables.map((table, at) => restoreTable(table, images[at]));
  const setup = { index: group, plan, tables, gates: [], pool: new Pool(), maxOperations, shakeSeed: undefined };
  // Nothing is committed here, and only a commit reports errors.
  const { program, graphs, sites } = new GroupExecutor({ ...setup, onError: () => {} });
  program.setInputs(batch.inputs, batch.member, batch.row, batch.length);
  const run = withPurityGuard(() => graphs.run(batch, "signal/op/eager"));
  if (!run?.settled || run.statistics === null)
    throw new InputError("This batch's values are too large to rebuild its graph");
  return {
    batch: id,
    statistics: run.statistics,
    ...describeGraph({ batch, run, sites, tables, attempts: graphs.participant.attempts }),
  };
}

function restoreTable(plan: TablePlan, images: readonly RowImage[]): Table {
  const table = new Table(plan);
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

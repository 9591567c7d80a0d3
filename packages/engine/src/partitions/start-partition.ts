import type { CompiledJob } from "../compiler/compile-job.ts";
import { UsageError } from "../errors.ts";
import { loadJob } from "../runtime/load-job.ts";
import type { Run, RunOptions } from "../runtime/run-options.ts";
import { startRun } from "../runtime/start-run.ts";
import type { Epoch } from "./epochs.ts";

/** Starts the durable run of an epoch that has inherited its state. It fails once a later epoch is claimed. */
export function startPartition(compiled: CompiledJob, epoch: Epoch, options: RunOptions): Run {
  const { nodes } = loadJob(compiled, options.params ?? {}).plan;
  const hasSql = nodes.some((node) => node.kind === "invoke" && node.invocation.target.kind === "sql");
  if (hasSql && !/^postgres/i.test(options.databaseUrl ?? ""))
    throw new UsageError(
      "Instances need --database postgres://…: SQLite changes its file in place, so it can't follow a partition",
    );
  const { partition, dataDir } = epoch;
  return startRun(compiled, { ...options, partition, dataDir, disk: epoch.fencedDisk(options.disk) });
}

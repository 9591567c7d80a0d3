import type { ReplaySettings } from "@millrace/shared";
import type { CompiledJob } from "../../compiler/compile-job.ts";
import { Pool } from "../../threads/pool.ts";
import type { BatchResult } from "../../transactions/group-executor.ts";
import type { RetainedBatch } from "../../transactions/retention/retained-batch.ts";
import type { Recording } from "../../transactions/tracing/describe-trace.ts";
import { clockMs, TraceLog, type TraceMemory } from "../../transactions/tracing/trace-log.ts";
import type { TypedValues } from "../parameters.ts";
import { WORKER_SCRIPT } from "../run-lifecycle.ts";
import type { WorkerJob } from "../worker-main.ts";
import { restoreBatch, rewindBatch, type RestoredBatch } from "./restore-batch.ts";

/** A first execution mostly shows code being compiled, so the batch is repeated for a while and the last is kept. */
const WARM_UP_MS = 250;
const MAX_EXECUTIONS = 30;

export interface ReplayOptions extends ReplaySettings {
  /** For tests: stalls threads at seeded moments. */
  readonly shakeSeed?: number;
  /** The most that the batch is executed. */
  readonly maxExecutions?: number;
}

export interface Replay {
  readonly recording: Recording;
  readonly result: BatchResult;
  /** As the batch left them. */
  readonly tables: RestoredBatch["tables"];
}

/** Executes and commits a retained batch from the state before it, on threads of its own, and logs what they do. */
export async function recordReplay(
  job: { readonly compiled: CompiledJob; readonly params: TypedValues },
  retained: RetainedBatch,
  trace: TraceMemory | undefined,
  { strategy, threads, shakeSeed, maxExecutions = MAX_EXECUTIONS }: ReplayOptions,
): Promise<Replay> {
  const { maxOperations, batch } = retained;
  const pool = new Pool(WORKER_SCRIPT, { ...job, maxOperations, shakeSeed, trace } satisfies WorkerJob);
  try {
    const restored = restoreBatch(job.compiled, job.params, retained, { pool, trace, shakeSeed });
    await pool.resize(threads);
    const log = trace && new TraceLog(trace, 0);
    const warmAtMs = clockMs() + WARM_UP_MS;
    for (let executions = 1; ; executions++) {
      log?.clear();
      const startMs = clockMs();
      const result = restored.executor.execute(batch, strategy, null);
      const endMs = clockMs();
      if (executions >= maxExecutions || (executions > 1 && endMs > warmAtMs)) {
        const recording = { entries: log?.read() ?? [], startMs, endMs };
        return { recording, result, tables: restored.tables };
      }
      rewindBatch(restored);
    }
  } finally {
    await pool.close();
  }
}

import type { FlinkStatus } from "@millrace/shared";
import { setTimeout as delay } from "node:timers/promises";
import { Unreachable, type FlinkCluster } from "./cluster.ts";

const POLL_MS = 500;
/** Long enough for a standby job manager to take over. */
const SILENCE_LIMIT_MS = 60_000;

interface Following {
  readonly onStatus: (status: FlinkStatus) => void;
  readonly onSilence?: (error: Error) => void;
  /** Called before each question to the cluster. It may throw to stop following. */
  readonly onTurn?: () => void;
  /** Cancels the job. */
  readonly cancellation: AbortSignal;
}

/** Reports a job's status until it has ended, and gives the last. */
export async function follow(
  cluster: FlinkCluster,
  jobId: string,
  { onStatus, onSilence, onTurn, cancellation }: Following,
): Promise<FlinkStatus> {
  let heardAt = Date.now();
  for (let isCancelled = false; ; await delay(POLL_MS)) {
    onTurn?.();
    try {
      const status = await cluster.status(jobId);
      heardAt = Date.now();
      onStatus(status);
      if (status.hasEnded) return status;
      if (cancellation.aborted && !isCancelled) isCancelled = await cancel(cluster, jobId);
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      onSilence?.(error);
      if (Date.now() - heardAt > SILENCE_LIMIT_MS)
        throw new Error(`${error.message}. Job ${jobId} may still be running`, { cause: error });
    }
  }
}

/** Flink refuses if the job has just ended, which the next status tells. */
function cancel(cluster: FlinkCluster, jobId: string): Promise<boolean> {
  return cluster.cancel(jobId).then(
    () => true,
    () => false,
  );
}

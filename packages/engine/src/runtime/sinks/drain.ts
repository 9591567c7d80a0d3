import { performance } from "node:perf_hooks";
import { SINK_DEFAULTS } from "@millrace/shared";
import type { Signal } from "../../connectors/outbox/signal.ts";
import type { SinkRunner } from "../../connectors/outbox/sink-runner.ts";

/** How long a stopped run goes on delivering to sinks that work. */
const STOP_GRACE_MS = 3000;
const POLL_MS = 50;

export interface Ending {
  readonly isDurable: boolean;
  readonly progress: Signal;
  isStopping(): boolean;
  /** Throws if the run has failed. */
  check(): void;
}

/**
 * Delivers what waits once the job has no more to emit, and halts the sink. False if rows are left for the next run.
 * Rejects if it gives up on rows that aren't to become dead letters.
 */
export async function drain(runner: SinkRunner, ending: Ending): Promise<boolean> {
  const { giveUpMs = SINK_DEFAULTS.giveUpMs } = runner.route.settings;
  const endedAtMs = performance.now();
  let stoppedAtMs = Infinity;
  for (; ; await ending.progress.wait(POLL_MS)) {
    ending.check();
    const nowMs = performance.now();
    if (ending.isStopping()) stoppedAtMs = Math.min(stoppedAtMs, nowMs);
    const { failingSinceMs } = runner;
    const isHopeless =
      failingSinceMs !== null && (ending.isStopping() || nowMs >= Math.max(failingSinceMs, endedAtMs) + giveUpMs);
    if (runner.isDone || isHopeless || nowMs >= stoppedAtMs + STOP_GRACE_MS) break;
  }
  await runner.halt();
  const { lag, lastError, failingSinceMs } = runner;
  if (lag === 0) return true;
  if (ending.isDurable && ending.isStopping()) return false;

  const cause = failingSinceMs === null ? "the run was stopped" : `${lastError?.message}`;
  // Without a data directory, rows that found no room among the dead letters would be lost.
  if (ending.isDurable ? runner.deadLettersWhenFull : runner.route.settings.whenFull === "dead-letter") {
    await runner.courier.evict(0, cause);
    return true;
  }
  const fate = ending.isDurable
    ? "They wait in the data directory for the next run"
    : "Without a data directory they are lost";
  throw new Error(`${runner.title} didn't get ${lag === 1 ? "1 row" : `${lag} rows`}: ${cause}. ${fate}`);
}

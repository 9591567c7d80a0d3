import { availableParallelism, cpus } from "node:os";
import { setTimeout as delay } from "node:timers/promises";

const SAMPLE_MS = 150;
const TOLERATED_CORES = 0.5;

/** Rests for a moment, and tells whether other processes took some of the cores that this one may use. */
export async function areCoresBusy(): Promise<boolean> {
  const idleMs = (): number => cpus().reduce((sum, { times }) => sum + times.idle, 0);
  const [idleBeforeMs, usageBefore, startMs] = [idleMs(), process.cpuUsage(), performance.now()];
  await delay(SAMPLE_MS);
  const { user, system } = process.cpuUsage(usageBefore);
  const freeCores = (idleMs() - idleBeforeMs + (user + system) / 1000) / (performance.now() - startMs);
  // Some systems don't tell.
  return idleBeforeMs > 0 && freeCores < availableParallelism() - TOLERATED_CORES;
}

import { setTimeout } from "node:timers/promises";
import { scratchFolder } from "../support/crash-job.ts";
import { FaultyDisk, seededRandom } from "../support/faulty-disk.ts";
import { numbers, start, until } from "./support.ts";

/** MILLRACE_SINK_SEEDS=50 gives a long run. */
export const SEEDS = numbers(1, 1 + Number(process.env.MILLRACE_SINK_SEEDS ?? 1));

const CRASHES = 6;
const CHUNK = 5;

/**
 * Runs a job to the end of its events, and before that crashes it again and again while its first sink is being served.
 * `optionsOf(attempt)` gives more options. Gives the number of times that the sink was ahead of the last snapshot.
 */
export async function crashDeliveries(events, sinks, seed, optionsOf = () => ({})) {
  const [dataDir, random] = [scratchFolder(), seededRandom(seed)];
  const below = (count) => Math.floor(random() * count);
  let [timesAhead, position] = [0, 0];
  for (let attempt = 0; attempt <= CRASHES; attempt++) {
    const isLast = attempt === CRASHES;
    const [known, end] = [attempt, attempt + 1].map((share) => (events.length * share) / (CRASHES + 1));
    async function* chunks() {
      for (let from = 0; from < end; from += CHUNK) {
        if (from > known) await setTimeout(2);
        yield events.slice(from, from + CHUNK);
      }
      if (!isLast) await new Promise(() => {});
    }
    const disk = new FaultyDisk(100 * seed + attempt);
    const options = { dataDir, disk, snapshotEveryMs: attempt % 2 ? 5 : 60_000, ...optionsOf(attempt) };
    const run = start({ kind: "events", events: chunks(), restarts: true }, sinks, options);
    await run.started;
    if (position > run.totals().outputRows) timesAhead++;
    if (isLast) return run.finished.then(() => ({ timesAhead, dataDir }));

    const before = position;
    await Promise.race([run.finished, until(() => (position = run.sinks.status()[0].position) > before)]);
    await setTimeout(below(10));
    disk[below(3) === 0 ? "kill" : "cutPower"]();
    run.abort(new Error("The test has crashed the job"));
    await run.finished.catch(() => {});
  }
}

import { formatCount } from "@millrace/shared/counts";
import { cp, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Rows } from "@millrace/engine";
import { atMost, figure, type Section } from "./figures.ts";
import { COLUMN, ledgerWorkload, startingAt, withColumn } from "./ledger-workload.ts";
import { LiveRun } from "./live-run.ts";
import type { Answer } from "./race.ts";
import type { BenchOptions } from "./suite.ts";
import { generate, scaled, type Workload } from "./workload.ts";

const KEYS = 1_000_000;
const LOGGED_EVENTS = 1_000_000;
const TARGET_MS = 3000;
const NEVER_MS = 2 ** 30;

export async function recovery(folder: string, { rounds, scale }: BenchOptions): Promise<Section> {
  const workload = await ledgerWorkload(0, scale);
  // Each deposit opens an account and an asset.
  const keys = scaled(KEYS / 2, scale);
  const deposits = generate(workload, { events: keys, settings: { deposits: "1" } });
  const opening = [COLUMN.dst, COLUMN.dstAsset].reduce((rows, at) => withColumn(rows, at, (row) => row), deposits);
  const logged = generate(workload, { events: scaled(LOGGED_EVENTS, scale), settings: { keys: String(keys) } });

  const timesAfter = async (segments: readonly Rows[]): Promise<number[]> => {
    const crashed = join(folder, `crashed-${segments.length}`);
    const expected = await crash(workload, crashed, opening, segments);
    const timesMs: number[] = [];
    for (let round = 0; round < rounds; round++) timesMs.push(await recover(workload, crashed, expected));
    return timesMs;
  };
  return {
    title: `Recovering ${formatCount(2 * keys)} keys of the ledger`,
    notes: [
      "From starting the run on a crashed data directory until it takes new input, without the start of Node.",
      "The files are in the system's cache. The tables are those of a run that didn't crash.",
    ],
    figures: [
      figure("the snapshot alone", "ms", await timesAfter([]), atMost(TARGET_MS)),
      figure(
        `with ${formatCount(logged.length)} events to replay`,
        "ms",
        await timesAfter([startingAt(logged, keys)]),
        atMost(TARGET_MS),
      ),
    ],
  };
}

/** Leaves a snapshot after `opening` and a log of the rest, and gives the answer of a volatile run. */
async function crash(workload: Workload, dataDir: string, opening: Rows, logged: readonly Rows[]): Promise<Answer> {
  const doomed = new LiveRun(workload, "adaptive", undefined, "doomed", { dataDir, snapshotEveryMs: NEVER_MS });
  await doomed.time(opening);
  await doomed.run.snapshot();
  for (const segment of logged) await doomed.time(segment);
  doomed.run.abort(new Error("crashed"));
  await doomed.run.finished.catch(() => {});
  const clean = new LiveRun(workload, "serial");
  for (const segment of [opening, ...logged]) await clean.time(segment);
  return clean.finish();
}

async function recover(workload: Workload, crashed: string, expected: Answer): Promise<number> {
  const dataDir = `${crashed}-copy`;
  await cp(crashed, dataDir, { recursive: true });
  const startMs = performance.now();
  let timeMs = NaN;
  const resumed = new LiveRun(workload, "adaptive", undefined, "resumed", {
    dataDir,
    onOpen: ({ replayed }) => void replayed.then(() => (timeMs = performance.now() - startMs)),
  });
  const answer = await resumed.finish();
  for (const part of Object.keys(expected))
    if (part.startsWith("table") && answer[part] !== expected[part]) throw new Error(`The recovered ${part} is wrong`);
  await rm(dataDir, { recursive: true });
  return timeMs;
}

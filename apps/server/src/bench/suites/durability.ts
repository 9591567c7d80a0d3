import { formatCount } from "@millrace/shared/counts";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { atLeast, speedRatio, throughputs, type Section } from "../figures.ts";
import { runCommand } from "../files/file-runs.ts";
import { writeLedgerFile } from "../files/ledger-file.ts";
import { inFolder } from "../in-folder.ts";
import { ledgerWorkload } from "../ledger-workload.ts";
import { LiveRun } from "../live-run.ts";
import { EVENTS_PER_SECOND, pacedFigures } from "../paced-latency.ts";
import { race } from "../race.ts";
import { recovery } from "../recovery.ts";
import type { BenchOptions, Part } from "../suite.ts";
import { scaled, steadyCourse } from "../workload.ts";

const LEAST_RATIO = 0.7;
const FILE_EVENTS = 5_000_000;
const LIVE_BATCHES_PER_ROUND = 64;
const PACED_BATCHES_PER_ROUND = 16;
/** Far more often than by default, so that every round has a snapshot. */
const PACED_SNAPSHOT_EVERY_MS = 1000;

async function fromFile(folder: string, { rounds, scale }: BenchOptions): Promise<Section> {
  const [events, input, dataDir] = [scaled(FILE_EVENTS, scale), join(folder, "events.csv"), join(folder, "data")];
  await writeLedgerFile(input, events, true);
  const timesMs = { volatile: new Array<number>(), durable: new Array<number>() };
  for (let round = 0; round < rounds; round++) {
    const [volatile, durable] = [
      await runCommand(folder, input),
      await runCommand(folder, input, ["--data-dir", dataDir]),
    ];
    if (durable.outputHash !== volatile.outputHash) throw new Error("The durable run gives other output");
    timesMs.volatile.push(volatile.workMs);
    timesMs.durable.push(durable.workMs);
    await rm(dataDir, { recursive: true });
  }
  const laps = { stage: "file", events: timesMs.durable.map(() => events), timesMs };
  return {
    title: `The ledger from a CSV file of ${formatCount(events)} events to a JSON Lines file`,
    notes: ["The durable run includes the file's checksum, the first and last snapshots, and syncing its output."],
    figures: [...throughputs(laps), speedRatio(laps, "durable", "volatile", atLeast(LEAST_RATIO))],
  };
}

async function liveInput(dataDir: string, { rounds, scale }: BenchOptions): Promise<Section> {
  const course = steadyCourse(await ledgerWorkload(0, scale), LIVE_BATCHES_PER_ROUND, rounds);
  const [laps] = await race(course, [
    new LiveRun(course.workload, "adaptive", undefined, "volatile"),
    new LiveRun(course.workload, "adaptive", undefined, "durable", { dataDir }),
  ]);
  return {
    title: "The ledger on live input",
    notes: [
      `A round is ${formatCount(laps.events[0])} events, each of which is logged and synced before it runs.`,
      "They come as columns, and output isn't encoded, so nothing hides the cost of the log.",
    ],
    figures: [...throughputs(laps), speedRatio(laps, "durable", "volatile", atLeast(LEAST_RATIO))],
  };
}

async function pacedLatency(dataDir: string, { rounds, scale }: BenchOptions): Promise<Section> {
  const course = steadyCourse(await ledgerWorkload(0, scale), PACED_BATCHES_PER_ROUND, rounds);
  const options = { dataDir, snapshotEveryMs: PACED_SNAPSHOT_EVERY_MS };
  const paced = new LiveRun(course.workload, "adaptive", undefined, "durable", options);
  return {
    title: `The durable ledger at ${formatCount(EVENTS_PER_SECOND)} events/s`,
    notes: [
      `A round is ${formatCount(course.stages[0].segments[0].length)} events. A snapshot is taken every second.`,
      "Open loop: from when an event was due to when its result left, with the sync of the log.",
    ],
    figures: await pacedFigures(course, paced, 25),
  };
}

export const PARTS: readonly Part[] = [fromFile, liveInput, pacedLatency, recovery].map(inFolder);

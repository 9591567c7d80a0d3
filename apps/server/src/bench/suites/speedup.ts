import { fork } from "node:child_process";
import { once } from "node:events";
import { raceStrategies, roundsNote } from "../best-fixed.ts";
import { atLeast, speedRatio, throughputs, type Section } from "../figures.ts";
import { BATCHES_PER_ROUND, costName, ledgerWorkload, type CostUs } from "../ledger-workload.ts";
import type { Part } from "../suite.ts";
import { steadyCourse, type Course } from "../workload.ts";

/** `adaptive` may never fall below this share of `serial`. */
const FLOOR = 0.9;

function speedupAt(costUs: CostUs, target: number): Part {
  return async function* ({ rounds, scale }) {
    const course = steadyCourse(await ledgerWorkload(costUs, scale), BATCHES_PER_ROUND[costUs] * 2, rounds);
    yield await againstSerial(costName(costUs), course, target);
    yield await withBusyCores(() => againstSerial(`${costName(costUs)}, another process on every core`, course, FLOOR));
  };
}

async function againstSerial(title: string, course: Course, target: number): Promise<Section> {
  const [laps] = await raceStrategies(course, ["serial", "adaptive"]);
  const figures = [...throughputs(laps), speedRatio(laps, "adaptive", "serial", atLeast(target))];
  return { title, notes: [roundsNote(course)], figures };
}

async function withBusyCores(measure: () => Promise<Section>): Promise<Section> {
  const busy = fork(new URL("../busy-process.js", import.meta.url));
  const exited = once(busy, "exit");
  try {
    await Promise.race([once(busy, "message"), exited]);
    const section = await measure();
    if (!busy.connected) throw new Error("the process that should keep the cores busy ended early");
    return section;
  } finally {
    busy.kill();
    await exited;
  }
}

export const PARTS: readonly Part[] = [speedupAt(0, FLOOR), speedupAt(1, 1.5), speedupAt(10, 1.85)];

import { fork } from "node:child_process";
import { once } from "node:events";
import { raceStrategies, roundsNote } from "../best-fixed.ts";
import { atLeast, speedRatio, throughputs, type Laps, type Section } from "../figures.ts";
import { BATCHES_PER_ROUND, costName, ledgerWorkload, type CostUs } from "../ledger-workload.ts";
import { LiveRun } from "../live-run.ts";
import { race } from "../race.ts";
import { THREADS, type Part } from "../suite.ts";
import { steadyCourse, type Course } from "../workload.ts";

/** `adaptive` may never fall below this share of `serial`. */
const FLOOR = 0.9;
const RUNS_WITH_NO_WORK = 3;
const CONTROL = "serial again";

function speedupAt(costUs: CostUs, target: number): Part {
  return async function* ({ rounds, scale }) {
    const course = steadyCourse(await ledgerWorkload(costUs, scale), BATCHES_PER_ROUND[costUs] * 2, rounds);
    yield await (costUs === 0 ? overSeveralRuns(course) : againstSerial(costName(costUs), course, target));
    yield await withBusyCores(() => againstSerial(`${costName(costUs)}, another process on every core`, course, FLOOR));
  };
}

async function againstSerial(title: string, course: Course, target: number): Promise<Section> {
  const [laps] = await raceStrategies(course, ["serial", "adaptive"]);
  const figures = [...throughputs(laps), speedRatio(laps, "adaptive", "serial", atLeast(target))];
  return { title, notes: [roundsNote(course)], figures };
}

/** With no work, two runs of one strategy differ by how each was compiled and where its tables lie. The control shows it. */
async function overSeveralRuns(course: Course): Promise<Section> {
  const names = ["serial", "adaptive", CONTROL];
  const runs: Laps[] = [];
  while (runs.length < RUNS_WITH_NO_WORK) {
    const contenders = names.map(
      (name) => new LiveRun(course.workload, name === "adaptive" ? name : "serial", THREADS, name),
    );
    runs.push(...(await race(course, contenders)));
  }
  const timesMs = Object.fromEntries(names.map((name) => [name, runs.flatMap((run) => run.timesMs[name])]));
  const laps = { stage: runs[0].stage, events: runs.flatMap((run) => run.events), timesMs };
  return {
    title: costName(0),
    notes: [roundsNote(course), `The rounds of ${RUNS_WITH_NO_WORK} fresh runs of each contender are pooled.`],
    figures: [
      ...throughputs(laps),
      speedRatio(laps, "adaptive", "serial", atLeast(FLOOR)),
      speedRatio(laps, CONTROL, "serial"),
    ],
  };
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

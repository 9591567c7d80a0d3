import { formatCount } from "@millrace/shared/counts";
import type { Section } from "../figures.ts";
import { costName, ledgerWorkload } from "../ledger-workload.ts";
import { LiveRun } from "../live-run.ts";
import { EVENTS_PER_SECOND, pacedFigures } from "../paced-latency.ts";
import type { BenchOptions, Part } from "../suite.ts";
import { steadyCourse } from "../workload.ts";

const BATCHES_PER_ROUND = 8;

async function* pacedLatency({ rounds, scale }: BenchOptions): AsyncIterable<Section> {
  const course = steadyCourse(await ledgerWorkload(0, scale), BATCHES_PER_ROUND, rounds);
  const paced = new LiveRun(course.workload, "adaptive");
  yield {
    title: `adaptive, ${costName(0)}, ${formatCount(EVENTS_PER_SECOND)} events/s`,
    notes: [
      `A round is ${formatCount(course.stages[0].segments[0].length)} events.`,
      "Open loop: from when an event was due to when its result left, with the wait for the feeder's 1 ms timer.",
    ],
    figures: await pacedFigures(course, paced, 10),
  };
}

export const PARTS: readonly Part[] = [pacedLatency];

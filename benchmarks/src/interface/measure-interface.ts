import type { BenchOptions, Section } from "millrace/bench";
import { dashboardCost, longWatch } from "./dashboard.ts";
import { batchPage, jobList, preview } from "./page-loads.ts";
import { Studio } from "../studio.ts";

interface Case {
  readonly name: string;
  measure(studio: Studio, options: BenchOptions): Promise<Section>;
}

export const CASES: readonly Case[] = [
  { name: "job-list", measure: jobList },
  { name: "preview", measure: preview },
  { name: "batch-page", measure: batchPage },
  { name: "dashboard", measure: dashboardCost },
  { name: "long-watch", measure: longWatch },
];

/** Each case has a server and a browser of its own. */
export async function* measureInterface(cases: readonly Case[], options: BenchOptions): AsyncIterable<Section> {
  for (const each of cases) {
    const studio = await Studio.open();
    yield await each.measure(studio, options).finally(() => studio.close());
  }
}

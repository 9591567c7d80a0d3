import type { RunSummary } from "millrace/router";
import { isActive } from "../../api/live.ts";

/** What is wrong between a live run and the outside, a sentence each. */
export function troublesOf(run: RunSummary): string[] {
  if (!run.health || !isActive(run)) return [];
  const { refusal, sources, sinks } = run.health;
  return [
    ...(refusal === null ? [] : [refusal]),
    ...sources.flatMap(({ stream, trouble }) => (trouble ? `The source of ${stream} is failing: ${trouble}` : [])),
    ...sinks.flatMap(({ name, state, isBlocking, lastError }) => {
      const cause = state === "retrying" && lastError ? `: ${lastError.message}` : "";
      if (isBlocking) return `The sink ${name} is at its limit, and holds up the job${cause}`;
      return cause ? `The sink ${name} is failing, and its rows wait on disk${cause}` : [];
    }),
  ];
}

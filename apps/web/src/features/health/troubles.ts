import type { RunSummary } from "millrace/router";
import { isActive } from "../../api/live.ts";

const OUTPUT_CUT =
  "The stored output has reached its limit (serve --max-output), and the download lacks later rows. Sinks get every row.";

/** What is wrong between a run and the outside, a sentence each. */
export function troublesOf(run: RunSummary): string[] {
  const cut = run.health?.isOutputCut ? [OUTPUT_CUT] : [];
  if (!run.health || !isActive(run)) return cut;
  const { refusal, sources, sinks } = run.health;
  return [
    ...(run.isPaused && run.pauseCause ? [`${run.pauseCause}. Make room, and resume the run.`] : []),
    ...cut,
    ...(refusal === null ? [] : [refusal]),
    ...sources.flatMap(({ stream, trouble }) => (trouble ? `The source of ${stream} is failing: ${trouble}` : [])),
    ...sinks.flatMap(({ name, state, isBlocking, lastError }) => {
      const cause = state === "retrying" && lastError ? `: ${lastError.message}` : "";
      if (isBlocking) return `The sink ${name} is at its limit, and holds up the job${cause}`;
      return cause ? `The sink ${name} is failing, and its rows wait on disk${cause}` : [];
    }),
  ];
}

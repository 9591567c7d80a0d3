import type { Measurement } from "@millrace/shared";
import type { Contest } from "./contest.ts";

const BRIEF_SECONDS = 0.1;
/** A graph strategy has far more code to compile than `serial`, on every thread, and each run starts anew. */
const GRAPH_WARM_UP_SECONDS = 3;

/** What a reader should know before trusting one variant's figures. */
export function warningsOf(
  { totals, batches }: Measurement,
  { repeatsInput }: Pick<Contest, "repeatsInput">,
): string[] {
  const { events, rejected, late, errors, seconds } = totals;
  const isBrief = repeatsInput && totals.batches > 0 && seconds < BRIEF_SECONDS;
  const isCold =
    repeatsInput && seconds < GRAPH_WARM_UP_SECONDS && batches.some(({ strategy }) => strategy !== "serial");
  return [
    events === 0 && "The input has no events.",
    rejected + late + errors > 0 && "Some records were rejected, late or hit an error. Run the job to see which.",
    isBrief &&
      `Some runs took under ${BRIEF_SECONDS} s, so they mostly show how quickly the job starts. Give it more events.`,
    isCold &&
      !isBrief &&
      `Some runs on a graph strategy took under ${GRAPH_WARM_UP_SECONDS} s. Its first batches are slow, so it would do better in a long run. Read the later batches, or give it more events.`,
  ].filter((warning) => warning !== false);
}

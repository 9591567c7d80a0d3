import { useThrottledValue } from "@mantine/hooks";
import type { RunSummary } from "millrace/router";
import { useMemo } from "react";
import { sampleById } from "../../api/batch-history.ts";
import { isActive } from "../../api/live.ts";

const MAX_CHARTED = 120;
/** The browser often shares its cores with the job, so charts are redrawn sparingly. */
const REDRAW_INTERVAL_MS = 1000;
const NONE: never[] = [];

/** A history as of the last redraw, and as much of it as a chart can draw. */
export function useCharted<Item extends { id: number }>(
  run: RunSummary,
  history: Item[] = NONE,
): { shown: Item[]; charted: readonly Item[] } {
  const throttled = useThrottledValue(history, REDRAW_INTERVAL_MS);
  const shown = isActive(run) && throttled.length > 0 ? throttled : history;
  return { shown, charted: useMemo(() => sampleById(shown, MAX_CHARTED), [shown]) };
}

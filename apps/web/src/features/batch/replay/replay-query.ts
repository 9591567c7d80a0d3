import type { FixedStrategy, ReplaySettings } from "@millrace/shared";
import { FIXED_STRATEGIES } from "@millrace/shared/strategies";
import { readWholeNumber } from "../graph/part-query.ts";

/** More lanes than this don't fit on the page. */
export const MAX_REPLAY_THREADS = 64;

/** The replays that play side by side, each as `replay=STRATEGY@THREADS`. */
export function readReplays(query: URLSearchParams): ReplaySettings[] {
  return query
    .getAll("replay")
    .map((text) => text.split("@"))
    .filter(([strategy]) => FIXED_STRATEGIES.includes(strategy as FixedStrategy))
    .slice(0, 2)
    .map(([strategy, threads]) => ({
      strategy: strategy as FixedStrategy,
      threads: Math.min(readWholeNumber(threads) || 1, MAX_REPLAY_THREADS),
    }));
}

export function writeReplays(query: URLSearchParams, replays: readonly ReplaySettings[]): URLSearchParams {
  const written = new URLSearchParams(query);
  written.delete("replay");
  for (const { strategy, threads } of replays) written.append("replay", `${strategy}@${threads}`);
  return written;
}

import { setTimeout as delay } from "node:timers/promises";
import type { LiveEvent } from "../api/types.ts";

const MIN_INTERVAL_MS = 100;

type Change = Exclude<LiveEvent, { kind: "connected" }>;

/** Sends changes to every tab. A slow one skips some: at most one event waits for each job and each run. */
export class LiveFeed {
  private readonly listeners = new Set<(change: Change) => void>();

  publish(change: Change): void {
    for (const listener of this.listeners) listener(change);
  }

  async *subscribe(signal?: AbortSignal): AsyncIterable<LiveEvent> {
    const waiting = new Map<string, Change>();
    let wake = (): void => {};
    const listener = (change: Change): void => {
      const key = keyOf(change);
      // Deleted first, so that events keep the order of their latest changes.
      waiting.delete(key);
      waiting.set(key, change);
      wake();
    };
    this.listeners.add(listener);
    signal?.addEventListener("abort", () => {
      this.listeners.delete(listener);
      wake();
    });
    try {
      yield { kind: "connected" };
      while (!signal?.aborted) {
        if (waiting.size === 0) await new Promise<void>((resolve) => (wake = resolve));
        const changes = [...waiting.values()];
        waiting.clear();
        yield* changes;
        await delay(MIN_INTERVAL_MS);
      }
    } finally {
      this.listeners.delete(listener);
    }
  }
}

function keyOf(change: Change): string {
  if (change.kind === "comparison") return `comparison ${change.id}`;
  return change.kind === "run" ? `run ${change.run.id}` : JSON.stringify(change);
}

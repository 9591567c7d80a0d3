import { setTimeout as delay } from "node:timers/promises";
import type { LiveEvent } from "../api/types.ts";
import { sample } from "./sample.ts";

const MIN_INTERVAL_MS = 100;
const MAX_RECORDS_PER_EVENT = 200;

type Change = Exclude<LiveEvent, { kind: "connected" }>;

/** Sends changes to every tab. A slow one gets them merged: at most one event waits for each job and each run. */
export class LiveFeed {
  private readonly listeners = new Set<(change: Change) => void>();

  publish(change: Change): void {
    for (const listener of this.listeners) listener(change);
  }

  async *subscribe(signal?: AbortSignal): AsyncIterable<LiveEvent> {
    const waiting = new Map<string, Change>();
    let wake = (): void => {};
    const listener = (change: Change): void => {
      const key = change.kind === "run" ? `run ${change.run.id}` : JSON.stringify(change);
      const merged = merge(waiting.get(key), change);
      // Deleted first, so that events keep the order of their latest changes.
      waiting.delete(key);
      waiting.set(key, merged);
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

function merge(earlier: Change | undefined, later: Change): Change {
  if (later.kind !== "run") return later;
  const { batches = [], samples = [] } = earlier?.kind === "run" ? earlier : {};
  return {
    ...later,
    batches: sample([...batches, ...later.batches], MAX_RECORDS_PER_EVENT),
    samples: sample([...samples, ...later.samples], MAX_RECORDS_PER_EVENT),
  };
}

import type { Outcome } from "../api/stream.ts";

/** The first event with its key. The program fills in the outcome, which is before any duplicate needs it. */
export interface FirstEvent {
  readonly key: unknown;
  readonly time: number;
  outcome: Outcome | null;
}

/** The keys seen within a duration. Which events are duplicates depends on their order alone, never on state. */
export class DedupeWindow {
  private readonly byKey = new Map<unknown, FirstEvent>();
  private inOrder: FirstEvent[] = [];
  private oldest = 0;

  constructor(private readonly withinMs: number) {}

  /** The entry of an earlier event with this key, if it still counts. Times must not fall. */
  find(key: unknown, time: number): FirstEvent | undefined {
    const { inOrder } = this;
    while (this.oldest < inOrder.length && inOrder[this.oldest].time < time - this.withinMs)
      this.byKey.delete(inOrder[this.oldest++].key);
    if (2 * this.oldest > inOrder.length) {
      this.inOrder = inOrder.slice(this.oldest);
      this.oldest = 0;
    }
    return this.byKey.get(key);
  }

  add(key: unknown, time: number): FirstEvent {
    const first = { key, time, outcome: null };
    this.byKey.set(key, first);
    this.inOrder.push(first);
    return first;
  }
}

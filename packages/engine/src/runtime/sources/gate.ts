import { performance } from "node:perf_hooks";
import type { SourceNode } from "../../plan/plan.ts";
import type { Channel } from "../durability/durability.ts";
import { EntryQueue } from "../durability/entry-queue.ts";
import type { RunContext } from "../run-context.ts";
import { cursorAfter, FIRST_CURSOR, isSameInput, type Cursor, type Entry, type Origin } from "./entries.ts";
import type { Stretch } from "./feeds/feed.ts";

/**
 * A stream's channel, with a cursor at each end. Whatever depends on the wall clock or on the pace of reading is decided
 * before the gate, and all that comes after it follows from the entries alone.
 *
 *     feed → Entrance, Silence → append ═ log ═ take → Intake → ReorderBuffer → job
 */
export class Gate {
  taken: Cursor = FIRST_CURSOR;
  logged: Cursor = FIRST_CURSOR;
  /** Entries that are yet to be taken, silences aside. */
  waitingEntries = 0;
  /** When the entry that was last taken came in, on the run's clock. */
  enteredMs = 0;
  /** The same for the last arrival. */
  arrivedMs = 0;
  private readonly channel: Channel<Entry>;
  private readonly enteredTimes = new EntryQueue<number>();

  constructor({ durability }: RunContext, { name }: SourceNode) {
    this.channel = durability.channel(`source:${name}`);
  }

  get waitingRows(): number {
    return this.logged.rows - (this.logged.origin?.identity === this.taken.origin?.identity ? this.taken.rows : 0);
  }

  /** Gives the entries that are to be replayed. Called once `taken` has been restored. */
  open(): readonly Entry[] {
    const pending = this.channel.pending();
    this.logged = pending.reduce(cursorAfter, this.taken);
    this.waitingEntries = pending.filter(({ kind }) => kind !== "silence").length;
    return pending;
  }

  /** How a generator's events from `taken` to `logged` were made. The last stretch has the latest tuning. */
  stretches(origin: Origin): Stretch[] {
    const ends: Cursor[] = [];
    let cursor = this.taken;
    for (const entry of this.channel.pending()) {
      if (entry.kind === "tuned") ends.push(cursor);
      cursor = cursorAfter(cursor, entry);
    }
    return [...ends, cursor]
      .filter((end) => isSameInput(end.origin, origin))
      .map(({ tuning, rows }) => ({ tuning, upTo: rows }));
  }

  append(entry: Entry, onDurable?: () => void): void {
    this.logged = cursorAfter(this.logged, entry);
    if (entry.kind !== "silence") this.waitingEntries++;
    this.enteredTimes.push(performance.now());
    this.channel.append(entry, onDurable);
  }

  peek(): Entry | undefined {
    return this.channel.peek();
  }

  /** Takes what `peek` gave. */
  take(): void {
    this.enteredMs = this.channel.isReplaying ? performance.now() : (this.enteredTimes.take() as number);
    const entry = this.channel.take() as Entry;
    this.taken = cursorAfter(this.taken, entry);
    if (entry.kind === "arrival" && entry.rows.length > 0) this.arrivedMs = this.enteredMs;
    if (entry.kind !== "silence") this.waitingEntries--;
  }
}

/** Epoch milliseconds from the monotonic clock, which doesn't step back when the wall clock does. */
export function arrivalTime(): number {
  return Math.floor(performance.timeOrigin + performance.now());
}

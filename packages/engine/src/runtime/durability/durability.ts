import type { Saved, Stateful } from "../../storage/saved.ts";

/**
 * The one way into a job for whatever comes from outside: arrivals, heartbeats, database replies, registrations. An
 * entry can be taken only once it is durable, so all that a job does or emits follows from what a crash can't lose.
 * After a crash the channel first gives again what had not been taken at the last snapshot.
 */
export interface Channel<Entry extends Saved> {
  /** The entry mustn't change afterwards. The scheduler is woken when it can be taken. */
  append(entry: Entry): void;
  take(): Entry | undefined;
  /** Entries that have been appended, before a crash too, and not yet taken. */
  readonly length: number;
  /** Entries from before a crash are still to be taken. */
  readonly isReplaying: boolean;
}

/** What operators know of durability. Names are stored, so they come from the user's names and not from positions. */
export interface Durability {
  readonly isDurable: boolean;
  /** Puts a part into every snapshot. If the run resumes from one that has it, it is restored at once: true. */
  keep<State extends Saved>(name: string, part: Stateful<State>): boolean;
  channel<Entry extends Saved>(name: string): Channel<Entry>;
}

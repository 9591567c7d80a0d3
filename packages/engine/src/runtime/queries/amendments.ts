import type { Channel, Durability } from "../durability/durability.ts";

/** A change to a running job's queries, with all that makes it take effect at the same point when it is replayed. */
export type Amendment =
  | { readonly kind: "register"; readonly text: string; readonly startTime: number }
  | { readonly kind: "deregister"; readonly name: string; readonly endsAfter: number };

type Entry = Amendment & { readonly number: number };

/**
 * The log of amendments. One is applied before it is durable, or the job would pass its starting point meanwhile. The
 * queries then stand still until it is durable, so that nothing follows from one that a crash could lose.
 */
export class Amendments {
  /** Those in the log that the snapshot hadn't seen, for the run to apply before its first step. */
  readonly missed: Amendment[] = [];
  private channel: Channel<Entry> | null = null;
  private count = 0;

  open(durability: Durability, { amendments }: { amendments: number }): void {
    this.channel = durability.channel("queries");
    for (const entry of this.channel.pending()) if (entry.number >= amendments) this.missed.push(entry);
    this.count = amendments + this.missed.length;
  }

  save(): { amendments: number } {
    return { amendments: this.count };
  }

  /** Only a run without a data directory is amended before it is open. */
  append(amendment: Amendment): void {
    this.channel?.append({ ...amendment, number: this.count++ });
  }

  /** Says whether all are durable. */
  settle(): boolean {
    while (this.channel?.take());
    return !this.channel?.length;
  }
}

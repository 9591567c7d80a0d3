import type { Stateful } from "../storage/saved.ts";

export interface SavedProgress {
  readonly transactions: number;
  /** The last transaction's. */
  readonly time: number;
}

/** How far a group has got. Where an edit has joined groups, it goes on from the furthest of them. */
export class Progress implements SavedProgress, Stateful<SavedProgress> {
  transactions = 0;
  time = -Infinity;

  save(): SavedProgress {
    return { transactions: this.transactions, time: this.time };
  }

  restore({ transactions, time }: SavedProgress): void {
    this.transactions = Math.max(this.transactions, transactions);
    this.time = Math.max(this.time, time);
  }
}

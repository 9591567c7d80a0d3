import type { Stateful } from "../storage/saved.ts";

/** Numbers a group's transactions. Where an edit has joined groups, it goes on from the furthest of them. */
export class Progress implements Stateful<{ transactions: number }> {
  transactions = 0;

  save(): { transactions: number } {
    return { transactions: this.transactions };
  }

  restore({ transactions }: { transactions: number }): void {
    this.transactions = Math.max(this.transactions, transactions);
  }
}

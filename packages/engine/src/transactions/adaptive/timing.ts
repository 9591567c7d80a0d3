/** Batches further back than this much running time hardly count. */
const MEMORY_MS = 150;

/** A strategy's observed time for a transaction: a mean over its recent batches, weighted by their length. */
export class Timing {
  /** How much running time it rests on. */
  measuredMs = 0;
  /** The group's running time when it was last added to. */
  atMs = 0;
  private recentMs = 0;
  private recentTransactions = 0;

  add(durationMs: number, transactions: number, atMs: number): void {
    const kept = Math.exp(-durationMs / MEMORY_MS);
    this.recentMs = kept * this.recentMs + durationMs;
    this.recentTransactions = kept * this.recentTransactions + transactions;
    this.measuredMs += durationMs;
    this.atMs = atMs;
  }

  get transactionUs(): number {
    return (1000 * this.recentMs) / this.recentTransactions;
  }
}

import type { Failure } from "../user-code/failure.ts";

export interface AbortNote {
  /** Its index in the batch. */
  readonly transaction: number;
  readonly failed: string;
  readonly failure: Failure;
}

/** The last aborts of one batch. Noting one allocates nothing once there are `capacity` of them. */
export class AbortNotes {
  private count = 0;
  private readonly transactions: number[] = [];
  private readonly labels: string[] = [];
  private readonly failures: Failure[] = [];

  constructor(private readonly capacity: number) {}

  get length(): number {
    return this.transactions.length;
  }

  note(transaction: number, failed: string, failure: Failure): void {
    const slot = this.count++ % this.capacity;
    this.transactions[slot] = transaction;
    this.labels[slot] = failed;
    this.failures[slot] = failure;
  }

  /** In serial order. */
  at(index: number): AbortNote {
    const slot = (this.count - this.length + index) % this.capacity;
    return { transaction: this.transactions[slot], failed: this.labels[slot], failure: this.failures[slot] };
  }
}

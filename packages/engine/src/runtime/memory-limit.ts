import { totalmem } from "node:os";
import type { MemoryStatus } from "@millrace/shared";
import { UsageError } from "../errors.ts";

type Holder = "tables" | "queries";

/** A job at its limit takes input again below this share of it, so that it doesn't start and stop with each batch. */
const RESUME_BELOW = 0.9;

/** Counts a run's state against its limit. A worker's resource limits cover no shared memory, so they can't do it. */
export class MemoryLimit {
  /** Why the job takes no input. */
  refusal: string | null = null;
  /** With this, a job that reaches the limit is held. Without it, it fails. */
  onChange: ((refusal: string | null) => void) | null = null;
  private readonly counters: Record<Holder, (() => number)[]> = { tables: [], queries: [] };
  private limitBytes: number;

  constructor(limitBytes = totalmem() / 2) {
    this.limitBytes = checked(limitBytes);
  }

  get status(): MemoryStatus {
    const { limitBytes, refusal } = this;
    return { sizeBytes: this.sizeOf("tables") + this.sizeOf("queries"), limitBytes, refusal };
  }

  count(holder: Holder, sizeBytes: () => number): void {
    this.counters[holder].push(sizeBytes);
  }

  setLimit(limitBytes: number): void {
    this.limitBytes = checked(limitBytes);
    if (this.onChange) this.check(1);
  }

  check(resumeBelow = RESUME_BELOW): void {
    const [tableBytes, queryBytes] = [this.sizeOf("tables"), this.sizeOf("queries")];
    const sizeBytes = tableBytes + queryBytes;
    if (this.refusal !== null) {
      if (sizeBytes <= resumeBelow * this.limitBytes) this.onChange?.((this.refusal = null));
    } else if (sizeBytes > this.limitBytes) {
      const what = queryBytes === 0 ? "tables" : tableBytes === 0 ? "queries" : "tables and queries";
      const cause = `The ${what} need ${mebibytes(sizeBytes)} of memory, more than the limit of ${mebibytes(this.limitBytes)} (--max-memory)`;
      if (!this.onChange) throw new Error(cause);
      this.onChange((this.refusal = `${cause}. The job keeps its state, and takes input again under a higher limit`));
    }
  }

  private sizeOf(holder: Holder): number {
    let sum = 0;
    for (const sizeBytes of this.counters[holder]) sum += sizeBytes();
    return sum;
  }
}

function checked(limitBytes: number): number {
  if (!(limitBytes > 0)) throw new UsageError("The limit on memory must be more than 0 bytes");
  return limitBytes;
}

function mebibytes(bytes: number): string {
  return `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

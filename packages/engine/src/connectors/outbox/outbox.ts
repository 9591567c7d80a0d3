import { concatStamped, sliceStamped, type StampedRows } from "../../columns/batch.ts";
import type { Field } from "../../columns/field.ts";
import type { RowLog } from "./row-log.ts";

const ENTRY_ROWS = 4096;
/** The job waits while this much is on its way to the disk. */
const MAX_PENDING_BYTES = 4 * 2 ** 20;

export interface Retention {
  /** Of delivered rows. */
  readonly keepBytes: number;
  readonly segmentBytes: number;
}

/** One output's rows on disk, from the oldest that some reader needs. Readers keep their own positions. */
export class Outbox {
  private gathered: { fields: readonly Field[]; rows: StampedRows; from: number; to: number }[] = [];
  private droppedBefore = 0;

  constructor(
    readonly rows: RowLog,
    private readonly retention: Retention,
  ) {}

  get hasRoom(): boolean {
    return this.rows.log.pendingBytes < MAX_PENDING_BYTES;
  }

  /** Outputs that interleave come in many small slices, so they are gathered until `flush`. */
  add(fields: readonly Field[], rows: StampedRows, from: number, to: number): void {
    if (from === to) return;
    const last = this.gathered.at(-1);
    if (last?.rows === rows && last.to === from) last.to = to;
    else this.gathered.push({ fields, rows, from, to });
  }

  flush(): void {
    if (this.gathered.length === 0) return;
    const [{ fields }] = this.gathered;
    const rows = concatStamped(this.gathered.map(({ rows, from, to }) => sliceStamped(rows, from, to)));
    this.gathered = [];
    for (let from = 0; from < rows.length; from += ENTRY_ROWS) {
      const piece = sliceStamped(rows, from, Math.min(rows.length, from + ENTRY_ROWS));
      this.rows.append({ first: this.rows.end, fields, rows: piece });
    }
  }

  /** Frees disk, given the first row that a reader needs and the size of the rows from there on. */
  async trim(needed: number, neededBytes: number): Promise<void> {
    const { keepBytes, segmentBytes } = this.retention;
    if (needed <= this.droppedBefore || this.rows.log.sizeBytes < neededBytes + keepBytes + segmentBytes) return;
    this.droppedBefore = needed;
    await this.rows.dropBefore(needed, keepBytes);
  }
}

import type { StampedRows } from "../columns/batch.ts";
import { concatRows, sliceRows, type Rows } from "../columns/rows.ts";
import { pageOf } from "./pages.ts";
import type { ArchiveStore } from "./store.ts";

/** Small batches are gathered into pages of this many rows, but no row waits longer than GATHER_MS. */
const PAGE_ROWS = 4096;
const GATHER_MS = 25;

/** Puts one stream into a store, and passes over the rows that an earlier run of the same job has put there. */
export class ArchiveWriter {
  /** The number that the archive will give to its next row. */
  nextRow: number;
  /** The number within the stream of the first row that the archive lacks. */
  nextOfStream: number;
  private gathered: Rows[] = [];
  private gatheredRows = 0;
  private timer: NodeJS.Timeout | undefined;

  /** `feedId` names the stream across runs. It is null if the job isn't durable. */
  constructor(
    readonly store: ArchiveStore,
    private readonly feedId: string | null,
    private readonly columnCount: number,
  ) {
    this.nextRow = store.manifest.nextRow;
    this.nextOfStream = feedId === null ? 0 : (store.manifest.feeds[feedId] ?? 0);
  }

  /** The rows `from` up to `to`, of which the first has the number `first` within the stream. */
  add(rows: StampedRows, from: number, to: number, first: number): void {
    const start = from + Math.max(0, this.nextOfStream - first);
    if (start >= to) return;
    const columns = rows.columns.slice(0, this.columnCount);
    if (this.store.manifest.logFields.length > columns.length) columns.push(rows.time);
    this.gathered.push(sliceRows({ length: rows.length, columns }, start, to));
    this.gatheredRows += to - start;
    this.nextRow += to - start;
    this.nextOfStream = first + to - from;
    if (this.gatheredRows >= PAGE_ROWS) this.seal();
    else this.timer ??= setTimeout(() => this.seal(), GATHER_MS).unref();
  }

  /** Takes the stream's rows from this number on as new. It is durable after the next sync. */
  rewind(nextOfStream: number): void {
    this.seal();
    this.nextOfStream = nextOfStream;
    this.append({ length: 0, columns: this.store.manifest.logFields.map(() => new Float64Array(0)) });
  }

  sync(): Promise<void> {
    this.seal();
    return this.store.sync();
  }

  flush(): Promise<void> {
    this.seal();
    return this.store.flush();
  }

  close(): Promise<void> {
    this.seal();
    return this.store.close();
  }

  private seal(): void {
    clearTimeout(this.timer);
    if (this.gathered.length > 0) this.append(concatRows(this.gathered));
    [this.gathered, this.gatheredRows, this.timer] = [[], 0, undefined];
  }

  private append(rows: Rows): void {
    const { logFields, timeColumn } = this.store.manifest;
    const timeAt = logFields.findIndex(({ name }) => name === timeColumn);
    const feed = this.feedId === null ? null : { id: this.feedId, next: this.nextOfStream };
    this.store.append(pageOf(logFields, rows, timeAt, feed));
  }
}

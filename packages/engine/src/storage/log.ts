import { join } from "node:path";
import { decodeSaved } from "./decode-saved.ts";
import type { Disk } from "./disk.ts";
import { encodeSaved, sizeOfParts } from "./encode-saved.ts";
import { firstOfSegment } from "./log-format.ts";
import type { Saved } from "./saved.ts";
import { Segment } from "./segment.ts";
import { StorageError, storageFailure } from "./storage-error.ts";

const DEFAULT_SEGMENT_BYTES = 16 * 2 ** 20;
/** A larger group would keep its first entries waiting while the job has nothing to do. */
const GROUP_BYTES = 2 ** 20;
/** A quiet log gets an empty frame, so that damage to its last entries can't be taken for a torn write. */
const SEAL_AFTER_MS = 100;

export interface LogOptions {
  /** A segment takes no more groups once it is this large. Default: 16 MiB. */
  segmentBytes?: number;
  /** The number of the first entry, if the log is new. Default: 0. */
  first?: number;
}

export interface LogEntry<Entry> {
  readonly number: number;
  readonly entry: Entry;
}

/**
 * Numbered entries on disk, with group commit: what is appended while one group is being synced makes up the next.
 * After a failed write the log stays failed, since nothing is known of what the disk holds until it is read again.
 */
export class Log<Entry extends Saved = Saved> {
  /** Called whenever `durable` has risen. */
  onDurable: (() => void) | null = null;
  onFailure: ((error: StorageError) => void) | null = null;
  /** The number that the next entry will get. */
  next = 0;
  /** The entries below this number are synced. */
  durable = 0;
  /** Appended and not yet durable. Callers bound it. */
  pendingBytes = 0;
  private readonly pending: Uint8Array[][] = [];
  private work: Promise<void> = Promise.resolve();
  private isCommitPlanned = false;
  private isSealed = true;
  private isClosed = false;
  private sealTimer: NodeJS.Timeout | undefined;
  private failure: StorageError | null = null;

  private constructor(
    private readonly disk: Disk,
    private readonly folder: string,
    private readonly segments: Segment[],
    private readonly segmentBytes: number,
  ) {}

  /** Makes the log if there is none. Throws a StorageError if its end is damaged in a way that no crash explains. */
  static async open<Entry extends Saved = Saved>(
    disk: Disk,
    folder: string,
    { segmentBytes = DEFAULT_SEGMENT_BYTES, first = 0 }: LogOptions = {},
  ): Promise<Log<Entry>> {
    try {
      await disk.makeFolder(folder);
      const names = (await disk.list(folder)).sort();
      for (const name of names) if (name.endsWith(".log.draft")) await disk.remove(join(folder, name));
      const firsts = names.map(firstOfSegment).filter((number) => number !== null);
      const segments = firsts.map((number) => new Segment(disk, folder, number));
      for (const segment of segments) await segment.measure();
      await disk.syncFolder(folder);
      const log = new Log<Entry>(disk, folder, segments, segmentBytes);
      log.next = log.durable = segments.length > 0 ? await log.last.reopen() : first;
      if (segments.length === 0) await log.addSegment();
      return log;
    } catch (error) {
      throw storageFailure("write", folder, error);
    }
  }

  /** The number of the oldest entry that is still there. */
  get first(): number {
    return this.segments[0].first;
  }

  get sizeBytes(): number {
    return this.segments.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);
  }

  /** Gives the entry's number. Its typed arrays mustn't change until it is durable. Failures go to `onFailure`. */
  append(entry: Entry): number {
    if (this.isClosed) throw new Error(`The log in ${this.folder} is closed`);
    const parts = encodeSaved(entry);
    this.pending.push(parts);
    this.pendingBytes += sizeOfParts(parts);
    if (!this.isCommitPlanned) this.inBackground(() => this.commit());
    this.isCommitPlanned = true;
    return this.next++;
  }

  /** Resolves once all that has been appended so far is durable. */
  sync(): Promise<void> {
    return this.inTurn(() => undefined);
  }

  /** The entries from this number on that are durable when reading starts. Nothing may drop or cut them meanwhile. */
  async *read(from: number): AsyncGenerator<LogEntry<Entry>> {
    if (from < this.first) throw new StorageError(`${this.folder} lacks the entries ${from} to ${this.first - 1}`);
    const [segments, end] = [[...this.segments], this.durable];
    for (const [index, segment] of segments.entries()) {
      const to = segments.at(index + 1)?.first ?? end;
      if (to <= from) continue;
      try {
        for await (const { number, entries } of segment.frames(from, to)) {
          for (let at = Math.max(0, from - number); at < Math.min(entries.length, to - number); at++) {
            yield { number: number + at, entry: decodeSaved(entries[at]) as Entry };
          }
        }
      } catch (error) {
        throw storageFailure("read", segment.path, error);
      }
    }
  }

  /** Frees the segments that hold only entries below this number. */
  async dropBefore(number: number): Promise<void> {
    const dropped: Segment[] = [];
    while (this.segments.length > 1 && this.segments[1].first <= number) dropped.push(...this.segments.splice(0, 1));
    try {
      // Oldest first, and each for good, so that a crash leaves no gap.
      for (const { path } of dropped) await this.disk.remove(path).then(() => this.disk.syncFolder(this.folder));
    } catch (error) {
      throw storageFailure("write", this.folder, error);
    }
  }

  /** Forgets the entries from this number on. Nothing may be appended meanwhile. */
  cutFrom(number: number): Promise<void> {
    if (number < this.first) throw new RangeError(`The log in ${this.folder} starts after entry ${number}`);
    return this.inTurn(async () => {
      if (number >= this.next) return;
      while (this.last.first > number) {
        await this.last.close();
        await this.disk.remove(this.last.path);
        await this.disk.syncFolder(this.folder);
        this.segments.pop();
      }
      await this.last.cut(number);
      this.next = this.durable = number;
    });
  }

  /** Commits what is pending, if the log still can. It never rejects: call `sync` first to hear of a failure. */
  async close(): Promise<void> {
    if (!this.isClosed) this.inBackground(() => this.seal());
    this.isClosed = true;
    await this.work;
    clearTimeout(this.sealTimer);
    await this.last.close().catch(() => undefined);
  }

  private get last(): Segment {
    return this.segments[this.segments.length - 1];
  }

  /** Writes run one at a time, in the order asked. */
  private inTurn(task: () => Promise<void> | undefined): Promise<void> {
    const done = this.work.then(async () => {
      if (this.failure) throw this.failure;
      try {
        await task();
      } catch (error) {
        this.failure = storageFailure("write", this.last.path, error);
        this.onFailure?.(this.failure);
        throw this.failure;
      }
    });
    this.work = done.catch(() => undefined);
    return done;
  }

  private inBackground(task: () => Promise<void>): void {
    this.inTurn(task).catch(() => undefined);
  }

  private async commit(): Promise<void> {
    this.isCommitPlanned = false;
    for (const end = this.next; this.durable < end;) {
      if (this.last.sizeBytes >= this.segmentBytes && this.durable > this.last.first) await this.addSegment();
      let [count, sizeBytes] = [0, 0];
      while (count < this.pending.length && sizeBytes < GROUP_BYTES) sizeBytes += sizeOfParts(this.pending[count++]);
      await this.last.append(this.durable, this.pending.splice(0, count));
      this.durable += count;
      this.pendingBytes -= sizeBytes;
      this.isSealed = false;
      this.onDurable?.();
    }
    this.sealTimer ??= setTimeout(() => this.isClosed || this.inBackground(() => this.seal()), SEAL_AFTER_MS).unref();
    this.sealTimer.refresh();
  }

  private async seal(): Promise<void> {
    if (!this.isSealed) await this.last.append(this.durable, []);
    this.isSealed = true;
  }

  private async addSegment(): Promise<void> {
    const segment = new Segment(this.disk, this.folder, this.durable);
    await segment.create();
    await this.segments.at(-1)?.close();
    this.segments.push(segment);
  }
}

/**
 *     page ─▶ log ─────────────────────────▶ dropped once a manifest has its rows
 *         └─▶ cache ─▶ flush ─▶ Parquet files ─▶ expire, leaving aggregates ─▶ compact
 *
 * Each of flush, expiry and compaction writes new files and then replaces the manifest, one at a time. A crash leaves
 * the old manifest or the new one, and files that neither names, which the next writer deletes.
 */
import { join } from "node:path";
import { ARCHIVE_DEFAULTS, type ArchiveSpec } from "@millrace/shared";
import { Log, storageFailure, StorageError, type Disk } from "../storage/index.ts";
import { compact } from "./compact.ts";
import { expire } from "./expire.ts";
import { flushPages } from "./flush.ts";
import { manifestFor, type ArchivedStream } from "./layout.ts";
import { lockArchive } from "./lock.ts";
import { LOG_FOLDER, readManifest, type Manifest } from "./manifest.ts";
import type { Page } from "./pages.ts";
import { Shelf } from "./shelf.ts";

const SEGMENT_BYTES = 4 * 2 ** 20;
const FLUSH_BYTES = 32 * 2 ** 20;
const MAX_UNSYNCED_BYTES = 16 * 2 ** 20;
/** The cache holds this many flushes: one that is being written, and one that is filling. */
const CACHED_FLUSHES = 2;

export interface StoreSurroundings {
  readonly disk: Disk;
  readonly lockWaitMs?: number;
  onRoom(): void;
  onFailure(error: StorageError): void;
}

/** The one writer of an archive. After a failure it stays failed. */
export class ArchiveStore {
  private readonly cache: Page[] = [];
  private cachedRows = 0;
  private cachedBytes = 0;
  private work: Promise<void> = Promise.resolve();
  private isFlushPlanned = false;
  private timer: NodeJS.Timeout | undefined;
  private failure: StorageError | null = null;
  private isClosed = false;

  private constructor(
    private readonly spec: ArchiveSpec,
    private readonly surroundings: StoreSurroundings,
    private readonly shelf: Shelf,
    private readonly log: Log<Page>,
    private readonly unlock: () => void,
  ) {}

  /** Makes the archive if there is none. Throws a UsageError if it is in use, or if the stream doesn't fit it. */
  static async open(spec: ArchiveSpec, stream: ArchivedStream, surroundings: StoreSurroundings): Promise<ArchiveStore> {
    const [{ folder }, { disk, lockWaitMs = 0 }] = [spec, surroundings];
    // What is refused leaves no folder behind.
    manifestFor(spec, stream, await readManifest(disk, folder));
    const unlock = await lockArchive(disk, folder, lockWaitMs);
    let log: Log<Page> | undefined;
    try {
      const old = await readManifest(disk, folder);
      const { fields, logFields, retentionMs, downsample, ...rest } = manifestFor(spec, stream, old);
      const layout = { fields, logFields, retentionMs, downsample };
      const shelf = new Shelf(disk, folder, old ?? { ...rest, ...layout });
      if (old) await shelf.tidy();
      else await shelf.commit({});
      log = await Log.open<Page>(disk, join(folder, LOG_FOLDER), {
        segmentBytes: SEGMENT_BYTES,
        first: rest.nextEntry,
      });
      const store = new ArchiveStore(spec, surroundings, shelf, log, unlock);
      await store.recover(layout);
      return store;
    } catch (error) {
      await log?.close();
      unlock();
      throw error instanceof Error && "errno" in error ? storageFailure("write", folder, error) : error;
    }
  }

  get manifest(): Manifest {
    return this.shelf.manifest;
  }

  get hasRoom(): boolean {
    return this.log.pendingBytes < MAX_UNSYNCED_BYTES && this.fill < CACHED_FLUSHES;
  }

  append(page: Page): void {
    if (this.failure || this.isClosed) return;
    this.log.append(page);
    this.remember(page);
    const { flushEveryMs = ARCHIVE_DEFAULTS.flushEveryMs } = this.spec;
    this.timer ??= setTimeout(() => this.planFlush(true), flushEveryMs).unref();
    if (this.fill >= 1) this.planFlush(false);
  }

  /** Resolves once all that has been appended is durable. */
  async sync(): Promise<void> {
    if (this.failure) throw this.failure;
    await this.log.sync();
  }

  /** Resolves once all that has been appended is in Parquet, and expiry and compaction have followed. */
  flush(): Promise<void> {
    return this.inTurn(() => this.maintain());
  }

  /** It never rejects. Rows that haven't been flushed stay in the log. */
  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.timer);
    await this.work;
    await this.log.close();
    if (!this.failure && this.cache.length === 0)
      await this.surroundings.disk.remove(join(this.shelf.folder, LOG_FOLDER)).catch(() => undefined);
    this.unlock();
  }

  /** How many flushes the cache would make. */
  private get fill(): number {
    const { flushRows = ARCHIVE_DEFAULTS.flushRows } = this.spec;
    return Math.max(this.cachedRows / flushRows, this.cachedBytes / FLUSH_BYTES);
  }

  /** The log is flushed before the layout changes, since its rows have the old columns. */
  private async recover(layout: Partial<Manifest>): Promise<void> {
    const { log, shelf, surroundings } = this;
    const { nextEntry } = shelf.manifest;
    if (log.next < nextEntry) throw new StorageError(`The log of ${shelf.folder} is older than its manifest`);
    for await (const { entry } of log.read(nextEntry)) this.remember(entry);
    await this.flushCache();
    await shelf.commit(layout);
    log.onDurable = () => surroundings.onRoom();
    log.onFailure = (error) => this.fail(error);
    this.planFlush(true);
  }

  private remember(page: Page): void {
    this.cache.push(page);
    this.count(page, 1);
  }

  private count({ rowCount, bytes }: Page, sign: 1 | -1): void {
    this.cachedRows += sign * rowCount;
    this.cachedBytes += sign * bytes.length;
  }

  /** Pages that are being flushed count as cached, so `fill` is looked at again when the turn comes. */
  private planFlush(isDue: boolean): void {
    if (this.isFlushPlanned && !isDue) return;
    this.isFlushPlanned = true;
    this.inTurn(async () => {
      this.isFlushPlanned = false;
      if (!this.isClosed && (isDue || this.fill >= 1)) await this.maintain();
    }).catch(() => undefined);
  }

  private async maintain(): Promise<void> {
    await this.flushCache();
    this.surroundings.onRoom();
    await expire(this.shelf, Date.now());
    await compact(this.shelf);
    await this.shelf.sweep();
  }

  private async flushCache(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const pages = [...this.cache];
    if (pages.length === 0) return;
    await this.log.sync();
    await flushPages(this.shelf, pages);
    for (const page of this.cache.splice(0, pages.length)) this.count(page, -1);
    await this.log.dropBefore(this.manifest.nextEntry);
  }

  private inTurn(task: () => Promise<void>): Promise<void> {
    const done = this.work.then(async () => {
      if (this.failure) throw this.failure;
      await task().catch((error: unknown) => {
        throw this.fail(error);
      });
    });
    this.work = done.catch(() => undefined);
    return done;
  }

  private fail(error: unknown): StorageError {
    this.failure ??= storageFailure("write", this.shelf.folder, error);
    this.surroundings.onFailure(this.failure);
    return this.failure;
  }
}

import { performance } from "node:perf_hooks";
import type { Saved, Stateful } from "../../storage/index.ts";
import type { Wakeups } from "../operator.ts";
import type { LoggedChannels } from "./logged-channels.ts";
import type { Snapshot, Snapshots } from "./snapshots.ts";

/** So much log calls for a snapshot, which bounds the time and memory of a replay. */
const LOG_BYTES = 128 * 2 ** 20;
/** But a large state isn't written again for less than this many times its size. */
const LOG_PER_SNAPSHOT = 4;

/** What goes into each snapshot, and who wants to know. */
export class Kept {
  readonly parts = new Map<string, Stateful>();
  readonly flushes: (() => Promise<void>)[] = [];
  readonly listeners: (() => void)[] = [];

  /** Every part is saved before the first is waited for. */
  async save(): Promise<Map<string, Saved>> {
    const saving = [...this.parts].map(async ([name, part]): Promise<[string, Saved]> => [name, await part.save()]);
    return new Map(await Promise.all(saving));
  }
}

/** Decides when a snapshot is due, cuts it, and writes it while the job goes on. One is under way at a time. */
export class SnapshotTaker {
  /** Settles when the snapshot under way counts. */
  writing: Promise<void> | null = null;
  private last: { atMs: number; logNext: number; appendedBytes: number };

  constructor(
    private readonly job: { readonly jobId: string; readonly kept: Kept; readonly everyMs: number },
    private readonly channels: LoggedChannels,
    private readonly snapshots: Snapshots,
    private readonly wakeups: Wakeups,
    logNext: number,
  ) {
    // One follows a replay at once, or a job that keeps crashing would have ever more to replay.
    this.last = { atMs: channels.log.next > logNext ? -Infinity : performance.now(), logNext, appendedBytes: 0 };
  }

  get hasNews(): boolean {
    return this.channels.log.next > this.last.logNext;
  }

  /** If only time stands in the way, it asks to be woken. */
  isDue(): boolean {
    const { last, channels, snapshots } = this;
    if (!this.hasNews) return false;
    if (channels.appendedBytes - last.appendedBytes >= Math.max(LOG_BYTES, LOG_PER_SNAPSHOT * snapshots.sizeBytes))
      return true;
    const dueMs = last.atMs + this.job.everyMs;
    if (performance.now() >= dueMs) return true;
    this.wakeups.at(dueMs);
    return false;
  }

  /** Call it between rounds, with none under way. A failure fails the run. */
  take(end: Snapshot["end"]): Promise<void> {
    const writing = (this.writing = this.cutAndWrite(end));
    writing.then(
      () => {
        this.writing = null;
        this.wakeups.now();
      },
      (error: unknown) => this.wakeups.fail(error),
    );
    return writing;
  }

  private async cutAndWrite(end: Snapshot["end"]): Promise<void> {
    const { jobId, kept } = this.job;
    const { log, appendedBytes } = this.channels;
    const [logNext, pending, cutAt] = [log.next, this.channels.pending(), Date.now()];
    this.last = { atMs: performance.now(), logNext, appendedBytes };
    const saving = kept.save();
    const flushed = [...kept.flushes.map(async (flush) => flush()), log.sync()];
    // Nothing may still be writing when a failure lets go of the data directory.
    await Promise.allSettled([saving, ...flushed]);
    const [parts] = await Promise.all([saving, ...flushed]);
    const needed = await this.snapshots.write({ jobId, logNext, end, parts, pending }, cutAt);
    await log.dropBefore(needed);
    for (const listener of kept.listeners) listener();
  }
}

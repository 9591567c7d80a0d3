import { join } from "node:path";
import { Log, StorageError, type Disk, type Saved } from "../../storage/index.ts";
import type { Wakeups } from "../operator.ts";
import type { Channel } from "./durability.ts";
import { EntryQueue } from "./entry-queue.ts";
import type { Snapshot } from "./snapshots.ts";

export const LOG_FOLDER = "log";

type Logged = readonly [channel: string, entry: Saved];

class LoggedChannel implements Channel<Saved> {
  readonly entries = new EntryQueue<Saved>();
  /** So many of the first entries are durable, and so many of those are from before a crash. */
  durable = 0;
  old = 0;

  constructor(private readonly write: (entry: Saved, onDurable?: () => void) => void) {}

  get length(): number {
    return this.entries.length;
  }

  get isReplaying(): boolean {
    return this.old > 0;
  }

  append(entry: Saved, onDurable?: () => void): void {
    this.write(entry, onDurable);
    this.entries.push(entry);
  }

  peek(): Saved {
    return this.durable > 0 ? this.entries.first : undefined;
  }

  take(): Saved {
    if (this.durable === 0) return undefined;
    this.durable--;
    if (this.old > 0) this.old--;
    return this.entries.take();
  }

  pending(): Saved[] {
    return this.entries.toArray();
  }
}

/** All the channels of a job, in one log. */
export class LoggedChannels {
  /** Counts up for as long as the run lasts. */
  appendedBytes = 0;
  /** Nothing may be logged before the first snapshot, or after the last. */
  state: "opening" | "open" | "closed" = "opening";
  private readonly channels = new Map<string, LoggedChannel>();
  private readonly syncing = new EntryQueue<{ channel: LoggedChannel; onDurable?: () => void }>();

  private constructor(
    readonly log: Log<Logged>,
    private readonly wakeups: Wakeups,
  ) {
    log.onDurable = () => this.passDurable();
    log.onFailure = (error) => wakeups.fail(error);
  }

  /** Adds the log's entries after the snapshot to its `pending`. */
  static async open(disk: Disk, dataDir: string, snapshot: Snapshot | null, wakeups: Wakeups): Promise<LoggedChannels> {
    const folder = join(dataDir, LOG_FOLDER);
    const log = await Log.open<Logged>(disk, folder);
    try {
      if (!snapshot && log.next > 0) throw new StorageError(`${dataDir} has a log but no snapshot. Restore a backup`);
      if (snapshot && log.next < snapshot.logNext)
        throw new StorageError(`${folder} ends before the last snapshot, so a part of it is lost. Restore a backup`);
      if (snapshot)
        for await (const {
          entry: [name, entry],
        } of log.read(snapshot.logNext)) {
          if (!snapshot.pending.has(name)) snapshot.pending.set(name, []);
          snapshot.pending.get(name)?.push(entry);
        }
      return new LoggedChannels(log, wakeups);
    } catch (error) {
      await log.close();
      throw error;
    }
  }

  get entriesToReplay(): number {
    return [...this.channels.values()].reduce((sum, { old }) => sum + old, 0);
  }

  /** `old` are the entries that a new channel starts with. */
  channel(name: string, old: readonly Saved[] = []): Channel<Saved> {
    const known = this.channels.get(name);
    if (known) return known;
    const channel: LoggedChannel = new LoggedChannel((entry, onDurable) => {
      const { log, state } = this;
      if (state === "opening") throw new Error(`"${name}" was given an entry before the run had started`);
      if (state === "closed") return;
      const before = log.pendingBytes;
      log.append([name, entry]);
      this.appendedBytes += log.pendingBytes - before;
      this.syncing.push({ channel, onDurable });
    });
    for (const entry of old) channel.entries.push(entry);
    channel.durable = channel.old = old.length;
    this.channels.set(name, channel);
    return channel;
  }

  pending(): Map<string, Saved[]> {
    const waiting = [...this.channels].filter(([, { length }]) => length > 0);
    return new Map(waiting.map(([name, channel]) => [name, channel.pending()]));
  }

  private passDurable(): void {
    const { syncing, log, wakeups } = this;
    while (syncing.length > log.next - log.durable) {
      const { channel, onDurable } = syncing.take() as NonNullable<typeof syncing.first>;
      channel.durable++;
      try {
        onDurable?.();
      } catch (error) {
        wakeups.fail(error);
      }
    }
    wakeups.now();
  }
}

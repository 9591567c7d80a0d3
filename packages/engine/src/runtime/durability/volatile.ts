import { randomUUID } from "node:crypto";
import { UsageError } from "../../errors.ts";
import { REAL_DISK } from "../../storage/disk.ts";
import type { Saved } from "../../storage/saved.ts";
import type { Wakeups } from "../operator.ts";
import type { Channel } from "./durability.ts";
import { EntryQueue } from "./entry-queue.ts";
import type { Store } from "./store.ts";

/** A run without a data directory: nothing is kept, and an entry can be taken at once. */
export class VolatileStore implements Store {
  readonly isDurable = false;
  readonly jobId = randomUUID();
  readonly folder = null;
  readonly disk = REAL_DISK;
  readonly isResumed = false;
  readonly wasRestored = false;
  readonly replayed = Promise.resolve();
  readonly recovered = null;
  readonly isSyncing = false;
  private readonly channels = new Map<string, Channel<Saved>>();

  constructor(private readonly wakeups: Wakeups) {}

  channel<Entry extends Saved>(name: string): Channel<Entry> {
    if (!this.channels.has(name)) this.channels.set(name, volatileChannel(this.wakeups));
    return this.channels.get(name) as Channel<Entry>;
  }

  keep(): boolean {
    return false;
  }

  status(): null {
    return null;
  }

  snapshot(): Promise<void> {
    return Promise.reject(new UsageError("The run has no data directory, so it takes no snapshots"));
  }

  saveParts(): Promise<never> {
    return Promise.reject(new UsageError("The run has no data directory, so its state isn't kept"));
  }

  backup(): Promise<void> {
    return Promise.reject(new UsageError("The run has no data directory, so there is nothing to back up"));
  }

  lend(use: () => Promise<void>): Promise<void> {
    return use();
  }

  markMigrated(): void {}
  forget(): void {}
  beforeSnapshot(): void {}
  afterSnapshot(): void {}
  aroundBackup(): void {}
  betweenRounds(): void {}
  endReplay(): void {}
  async sync(): Promise<void> {}
  async open(): Promise<void> {}
  async begin(): Promise<void> {}
  async end(): Promise<void> {}
  async close(): Promise<void> {}
}

function volatileChannel(wakeups: Wakeups): Channel<Saved> {
  const entries = new EntryQueue<Saved>();
  return {
    isReplaying: false,
    get length() {
      return entries.length;
    },
    append(entry, onDurable) {
      entries.push(entry);
      onDurable?.();
      wakeups.now();
    },
    take: () => entries.take(),
    peek: () => entries.first,
    pending: () => entries.toArray(),
  };
}

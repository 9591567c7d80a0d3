import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import type { DurabilityStatus } from "@millrace/shared";
import { UsageError } from "../../errors.ts";
import { openDataDirectory, REAL_DISK } from "../../storage/index.ts";
import type { DataDirectory, Disk, Saved, Stateful } from "../../storage/index.ts";
import type { Wakeups } from "../operator.ts";
import type { RunOptions } from "../run-options.ts";
import { backUp, backupDataDirectory, isMarkedRestored, unmarkRestored } from "./backup.ts";
import type { BackupHook, Channel } from "./durability.ts";
import { LoggedChannels } from "./logged-channels.ts";
import { Kept, SnapshotTaker } from "./snapshot-taker.ts";
import { Snapshots } from "./snapshots.ts";
import type { Recovered, Store } from "./store.ts";

/*
 * Whatever comes from outside is logged before the job takes it, so a job's state is a snapshot plus the log after it.
 *
 *   opening ── begin ──► replaying ── endReplay ──► running ── end ──► finished or suspended
 *
 * A snapshot is cut between two rounds of the scheduler, when no operator is in a step, and is written while the job goes
 * on. The log that no snapshot needs is then dropped. A run that closes without having ended is `failed`.
 */

const DEFAULT_SNAPSHOT_EVERY_MS = 30_000;

interface Request {
  resolve(done: Promise<void>): void;
  /** It is answered at a cut, but needs nothing written. */
  readonly atCut?: () => Promise<void>;
}

/** The log and the snapshots of a run with a data directory. */
export class DurableStore implements Store {
  readonly isDurable = true;
  readonly folder: string;
  readonly disk: Disk;
  readonly replayed: Promise<void>;
  jobId: string = randomUUID();
  wasRestored = false;
  recovered: Recovered | null = null;
  private state: DurabilityStatus["state"] = "opening";
  private readonly kept = new Kept();
  private readonly snapshots: Snapshots;
  private readonly everyMs: number;
  private directory: DataDirectory | null = null;
  private opened: { channels: LoggedChannels; taker: SnapshotTaker } | null = null;
  private readonly backupHooks: BackupHook[] = [];
  private requests: Request[] = [];
  private isMigrated = false;
  private isClosed = false;
  private onReplayed!: () => void;

  constructor(
    dataDir: string,
    private readonly options: RunOptions,
    private readonly wakeups: Wakeups,
  ) {
    this.everyMs = options.snapshotEveryMs ?? DEFAULT_SNAPSHOT_EVERY_MS;
    if (dataDir === "") throw new UsageError("The data directory needs a name");
    if (!(this.everyMs >= 0)) throw new UsageError("The time between snapshots can't be negative");
    this.folder = resolve(dataDir);
    this.disk = options.disk ?? REAL_DISK;
    this.snapshots = new Snapshots(this.disk, this.folder);
    this.replayed = new Promise((resolve) => (this.onReplayed = resolve));
  }

  get isResumed(): boolean {
    return this.recovered !== null;
  }

  get isSyncing(): boolean {
    const { log } = this.parts.channels;
    return log.durable < log.next;
  }

  async open(): Promise<void> {
    const { disk, folder, snapshots, wakeups, kept, everyMs } = this;
    this.directory = await openDataDirectory(folder, { waitMs: this.options.lockWaitMs });
    const snapshot = await snapshots.readNewest();
    const channels = await LoggedChannels.open(disk, folder, snapshot, wakeups);
    const jobId = (this.jobId = snapshot?.jobId ?? this.jobId);
    const taker = new SnapshotTaker({ jobId, kept, everyMs }, channels, snapshots, wakeups, snapshot?.logNext ?? 0);
    this.opened = { channels, taker };
    await snapshots.prepare();
    this.wasRestored = await isMarkedRestored(disk, folder);
    if (snapshot === null) return;
    const { parts, pending, end } = snapshot;
    this.recovered = { parts, pending, isSettled: end !== null && !taker.hasNews, isFinished: end === "finished" };
  }

  async lend(use: () => Promise<void>): Promise<void> {
    await this.parts.channels.log.close();
    this.directory?.release();
    [this.directory, this.opened, this.recovered] = [null, null, null];
    await use();
    await this.open();
  }

  markMigrated(): void {
    this.isMigrated = true;
    this.snapshots.startDeploy();
  }

  async begin(): Promise<void> {
    const { channels, taker } = this.parts;
    // Whoever asks for such a channel later still gets its entries.
    for (const name of [...(this.recovered?.pending.keys() ?? [])]) this.channel(name);
    this.recovered?.parts.clear();
    if (!this.isResumed || this.isMigrated) await taker.take(null);
    channels.state = "open";
    this.state = "replaying";
  }

  betweenRounds(): void {
    const { taker } = this.parts;
    if (taker.writing) return;
    // A replay takes no snapshot unasked, since that would hold the rest of the log.
    const isDue = this.requests.some(({ atCut }) => !atCut) || (this.state === "running" && taker.isDue());
    this.answer(isDue ? this.take(null) : Promise.resolve());
  }

  endReplay(): void {
    this.state = "running";
    this.onReplayed();
  }

  async end(hasFinished: boolean): Promise<void> {
    const { channels, taker } = this.parts;
    await taker.writing;
    const end = hasFinished ? "finished" : "suspended";
    channels.state = "closed";
    const isUnchanged = hasFinished && this.recovered?.isFinished && !this.isMigrated && !taker.hasNews;
    if (!isUnchanged || this.wasRestored) await this.take(end);
    this.state = end;
  }

  async close(): Promise<void> {
    if (this.state !== "finished" && this.state !== "suspended") this.state = "failed";
    if (this.opened) {
      const { channels, taker } = this.opened;
      channels.state = "closed";
      await taker.writing?.catch(() => {});
      await channels.log.close();
    }
    this.directory?.release();
    this.isClosed = true;
    this.answerLate();
  }

  keep<State extends Saved>(name: string, part: Stateful<State>): boolean {
    void this.parts;
    if (this.kept.parts.has(name)) throw new Error(`Two parts of the job are both kept as "${name}"`);
    this.kept.parts.set(name, part);
    const saved = this.recovered?.parts;
    if (!saved?.has(name)) return false;
    part.restore(saved.get(name) as State);
    return saved.delete(name);
  }

  forget(name: string): void {
    this.kept.parts.delete(name);
  }

  beforeSnapshot(flush: () => Promise<void>): void {
    this.kept.flushes.push(flush);
  }

  afterSnapshot(listener: () => void): void {
    this.kept.listeners.push(listener);
  }

  aroundBackup(hook: BackupHook): void {
    this.backupHooks.push(hook);
  }

  channel<Entry extends Saved>(name: string): Channel<Entry> {
    const channel = this.parts.channels.channel(name, this.recovered?.pending.get(name));
    this.recovered?.pending.delete(name);
    return channel as Channel<Entry>;
  }

  sync(): Promise<void> {
    return this.parts.channels.log.sync();
  }

  snapshot(): Promise<void> {
    return this.request();
  }

  async saveParts(): Promise<Map<string, Saved>> {
    let parts = new Map<string, Saved>();
    await this.request(async () => void (parts = await this.kept.save()));
    return parts;
  }

  async backup(folder: string): Promise<void> {
    await this.snapshot();
    await (this.isClosed ? backupDataDirectory(this.folder, folder) : backUp(this.folder, folder, this.backupHooks));
  }

  status(): DurabilityStatus {
    const { writtenAt, sizeBytes, damaged } = this.snapshots;
    return {
      state: this.state,
      isResumed: this.isResumed,
      snapshotAgeMs: writtenAt === null ? null : Math.max(0, Date.now() - writtenAt),
      isSnapshotting: Boolean(this.opened?.taker.writing),
      snapshotBytes: sizeBytes,
      logBytes: this.opened?.channels.log.sizeBytes ?? 0,
      entriesToReplay: this.opened?.channels.entriesToReplay ?? 0,
      warnings: damaged.map(
        ({ error }) => `${error.message}. The job went on from the snapshot before it, and lost nothing`,
      ),
    };
  }

  private get parts(): { channels: LoggedChannels; taker: SnapshotTaker } {
    if (this.opened === null) throw new Error("The data directory isn't open yet");
    return this.opened;
  }

  private async take(end: "finished" | "suspended" | null): Promise<void> {
    const isPastRestore = this.wasRestored && this.state === "running";
    await this.parts.taker.take(end);
    if (isPastRestore) await unmarkRestored(this.disk, this.folder);
  }

  private request(atCut?: Request["atCut"]): Promise<void> {
    return new Promise((resolve) => {
      this.requests.push({ resolve, atCut });
      if (this.isClosed) this.answerLate();
      else this.wakeups.now();
    });
  }

  private answer(written: Promise<void>): void {
    written.catch((error: unknown) => this.wakeups.fail(error));
    for (const { resolve, atCut } of this.requests.splice(0)) resolve(atCut?.() ?? written);
  }

  /** A run that has ended well has taken its last snapshot. */
  private answerLate(): void {
    if (this.state !== "failed") return this.answer(Promise.resolve());
    for (const { resolve } of this.requests.splice(0))
      resolve(Promise.reject(new UsageError("The run has failed, so it takes no more snapshots")));
  }
}

import { join } from "node:path";
import { DamageError, readSavedFile, REAL_DISK, storageFailure, writeSavedFile } from "../../storage/index.ts";
import type { Disk, Saved } from "../../storage/index.ts";
import { checkVersion } from "../../storage/storage-error.ts";

const VERSION = 1;
export const SNAPSHOTS_FOLDER = "snapshots";

/** A job's state at a cut between two rounds of its scheduler. */
export interface Snapshot {
  readonly jobId: string;
  /** The log's entries from this number on came after the cut. */
  readonly logNext: number;
  /** Why it is a run's last. */
  readonly end: "suspended" | "finished" | null;
  readonly parts: Map<string, Saved>;
  /** By channel, the entries from before the cut that had not been taken. */
  readonly pending: Map<string, Saved[]>;
}

interface Stored extends Omit<Snapshot, "parts" | "pending"> {
  readonly version: number;
  readonly parts: [string, Saved][];
  readonly pending: [string, Saved[]][];
}

/**
 * A data directory's snapshots, named `DEPLOY-NUMBER.snapshot`. The last two are kept. The log after a snapshot means
 * nothing to other code, so recovery never falls back to one of an earlier deploy.
 */
export class Snapshots {
  /** Of the last one that was read or written. */
  sizeBytes = 0;
  writtenAt: number | null = null;
  /** The newer ones that `readNewest` passed over. */
  readonly damaged: { readonly name: string; readonly error: DamageError }[] = [];
  private readonly folder: string;
  private last: { name: string; logNext: number } | null = null;
  private deploy = 1;
  private number = 0;

  constructor(
    private readonly disk: Disk,
    dataDir: string,
  ) {
    this.folder = join(dataDir, SNAPSHOTS_FOLDER);
  }

  /** The newest that is whole, or null if there is none at all. It changes nothing on disk. */
  async readNewest(): Promise<Snapshot | null> {
    const names = (await this.list()).filter((name) => /^\d{6}-\d{12}\.snapshot$/.test(name)).sort();
    if (names.length === 0) return null;
    [this.deploy, this.number] = (names.at(-1) as string).split("-").map((part) => parseInt(part, 10));
    for (const name of names.filter((each) => parseInt(each, 10) === this.deploy).reverse()) {
      const path = join(this.folder, name);
      try {
        const stored = (await readSavedFile(this.disk, path, "snapshot")) as
          (Stored & { writtenAt: number }) | undefined;
        // A job that is running elsewhere has replaced it.
        if (stored === undefined) return await this.readNewest();
        checkVersion(path, stored.version, VERSION);
        const file = await this.disk.open(path, "read");
        this.sizeBytes = await file.size().finally(() => file.close());
        this.writtenAt = stored.writtenAt;
        this.last = { name, logNext: stored.logNext };
        return { ...stored, parts: new Map(stored.parts), pending: new Map(stored.pending) };
      } catch (error) {
        if (!(error instanceof DamageError)) throw storageFailure("read", path, error);
        this.damaged.push({ name, error });
      }
    }
    const [{ error }] = this.damaged;
    error.message += ", and no whole snapshot is left. Restore a backup";
    throw error;
  }

  /** Outputs are about to be cut back to an older snapshot, so a damaged one must never be taken up again. */
  async prepare(): Promise<void> {
    try {
      await this.disk.makeFolder(this.folder);
      for (const { name } of this.damaged) await this.disk.remove(join(this.folder, name));
      // A process that was killed may have left its last rename in the system's cache alone.
      await this.disk.syncFolder(this.folder);
    } catch (error) {
      throw storageFailure("write", this.folder, error);
    }
  }

  /** The next one is the first of other code. */
  startDeploy(): void {
    this.deploy++;
    this.last = null;
  }

  /** Gives the number of the oldest entry of the log that is still needed. */
  async write(snapshot: Snapshot, writtenAt: number): Promise<number> {
    const { parts, pending, logNext } = snapshot;
    const name = `${String(this.deploy).padStart(6, "0")}-${String(++this.number).padStart(12, "0")}.snapshot`;
    const stored = { version: VERSION, ...snapshot, writtenAt, parts: [...parts], pending: [...pending] };
    this.sizeBytes = await writeSavedFile(this.disk, join(this.folder, name), "snapshot", stored);
    this.writtenAt = writtenAt;
    const older = this.last;
    this.last = { name, logNext };
    const unneeded = (await this.list()).filter((each) => each !== name && each !== older?.name);
    try {
      for (const each of unneeded) await this.disk.remove(join(this.folder, each));
      if (unneeded.length > 0) await this.disk.syncFolder(this.folder);
    } catch (error) {
      throw storageFailure("write", this.folder, error);
    }
    return older?.logNext ?? logNext;
  }

  private list(): Promise<string[]> {
    return this.disk.list(this.folder).catch((error: unknown) => {
      throw storageFailure("read", this.folder, error);
    });
  }
}

/** Needs no lock, so the job may be running. Its log may hold more. */
export function readNewestSnapshot(dataDir: string, disk: Disk = REAL_DISK): Promise<Snapshot | null> {
  return new Snapshots(disk, dataDir).readNewest();
}

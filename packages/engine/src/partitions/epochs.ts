/**
 * A partition's state follows it from owner to owner, and no owner ever writes where another does.
 *
 *     partition-3/epoch-12.claim   epoch-12/    the old owner's data directory
 *                 epoch-40.claim   epoch-40/    a copy of it, made after the claim, which appears whole or not at all
 *
 * A new owner first makes its claim, and then copies. An owner first syncs a write, then looks for a later claim, and
 * only then acts on what it wrote. So either the old owner sees the claim and fails, or the copy has its write: to the
 * new owner, a handover is a crash. This needs no clock, and no lock that a frozen process could hold.
 */
import { readdirSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { systemCodeOf } from "../errors.ts";
import { copyAsCrashed } from "../runtime/durability/backup.ts";
import { REAL_DISK, StorageError, storageFailure, type Disk } from "../storage/index.ts";
import type { Grant } from "./ownership.ts";

const ENTRY = /^epoch-(\d+)(\..+)?$/;
const COPY_ATTEMPTS = 5;

/** One owner's time with a partition. */
export class Epoch {
  /** An ordinary data directory. */
  readonly dataDir: string;
  private readonly folder: string;

  constructor(
    sharedFolder: string,
    readonly partition: number,
    readonly number: number,
  ) {
    this.folder = folderOf(sharedFolder, partition);
    this.dataDir = join(this.folder, `epoch-${number}`);
  }

  /** Fences all earlier owners. Null if the broker says that the grant is over. */
  static async claim(sharedFolder: string, { partition, fence, isCurrent }: Grant): Promise<Epoch | null> {
    const folder = folderOf(sharedFolder, partition);
    for (;;) {
      const latest = Math.max(0, ...entriesOf(folder).map(({ number }) => number));
      // Either this grant is stale, or the broker has forgotten the group and counts from 1 again.
      if (latest >= fence && !(await isCurrent())) return null;
      const epoch = new Epoch(sharedFolder, partition, Math.max(fence, latest + 1));
      try {
        await REAL_DISK.makeFolder(folder);
        await writeFile(`${epoch.dataDir}.claim`, "", { flag: "wx" });
        await REAL_DISK.syncFolder(folder);
        return epoch;
      } catch (error) {
        if (systemCodeOf(error) !== "EEXIST") throw storageFailure("write", folder, error);
      }
    }
  }

  get isSuperseded(): boolean {
    return entriesOf(this.folder).some(({ number }) => number > this.number);
  }

  /** Fills the data directory from the last whole one, and removes the earlier epochs. */
  async inherit(): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      const whole = entriesOf(this.folder).filter(({ number, isWhole }) => isWhole && number < this.number);
      const last = whole.sort((a, b) => a.number - b.number).at(-1);
      try {
        await (last ? copyAsCrashed(join(this.folder, last.name), this.dataDir) : REAL_DISK.makeFolder(this.dataDir));
        break;
      } catch (error) {
        // An owner that has just started may be cutting a torn tail off its log.
        if (attempt === COPY_ATTEMPTS || this.isSuperseded) throw error;
      }
    }
    // Whoever claims after this look copies this epoch, and no earlier one.
    this.checkFence();
    for (const { name, number } of entriesOf(this.folder)) {
      // What an old owner still has in use goes at the next handover.
      if (number < this.number) await rm(join(this.folder, name), { recursive: true, force: true }).catch(() => {});
    }
  }

  /** For the run: once there is a later claim, nothing counts as durable any more. */
  fencedDisk(disk: Disk = REAL_DISK): Disk {
    const fenced = (work: Promise<void>): Promise<void> => work.then(() => this.checkFence());
    return {
      ...disk,
      async open(path, mode) {
        const file = await disk.open(path, mode);
        const write: typeof file.write = (parts, position) => fenced(file.write(parts, position));
        return { ...file, ...(mode === "write-through" && { write }), sync: () => fenced(file.sync()) };
      },
      syncFolder: (folder) => fenced(disk.syncFolder(folder)),
    };
  }

  private checkFence(): void {
    if (this.isSuperseded) throw new StorageError(`Partition ${this.partition} has a later owner`);
  }
}

function folderOf(sharedFolder: string, partition: number): string {
  return resolve(sharedFolder, `partition-${partition}`);
}

function entriesOf(folder: string): { name: string; number: number; isWhole: boolean }[] {
  try {
    return readdirSync(folder).flatMap((name) => {
      const [, number, suffix] = ENTRY.exec(name) ?? [];
      return number === undefined ? [] : { name, number: Number(number), isWhole: suffix === undefined };
    });
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT") return [];
    throw storageFailure("read", folder, error);
  }
}

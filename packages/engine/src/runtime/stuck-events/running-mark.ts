import { closeSync, constants, openSync, readSync, writeSync } from "node:fs";
import { storageFailure } from "../../storage/index.ts";
import { checkVersion } from "../../storage/storage-error.ts";

const VERSION = 1;

/** The events that the job's code is working on. */
export interface Running {
  /** A checksum of the operator's name. */
  readonly place: number;
  readonly from: number;
  readonly count: number;
  /** For one event: how often the job has died on it alone before. */
  readonly deaths: number;
}

/**
 * A small file that says what the job's code is working on, and so what it died on: five 64-bit floats, the version
 * and a `Running`. It is never synced, since it only has to outlive the process.
 */
export class RunningMark {
  /** What the last run left, if it died in the job's code. */
  readonly found: Running | null;
  private readonly cells = new Float64Array(5);
  private readonly file: number;

  constructor(private readonly path: string) {
    try {
      this.file = openSync(path, constants.O_RDWR | constants.O_CREAT, 0o600);
      readSync(this.file, this.cells, 0, this.cells.byteLength, 0);
    } catch (error) {
      throw storageFailure("write", path, error);
    }
    const [version, place, from, count, deaths] = this.cells;
    try {
      // A new file, or one that a power cut has emptied, reads as zeros.
      if (version !== 0) checkVersion(path, version, VERSION);
    } catch (error) {
      this.close();
      throw error;
    }
    this.found = count > 0 ? { place, from, count, deaths } : null;
  }

  set({ place, from, count, deaths }: Running): void {
    this.cells.set([VERSION, place, from, count, deaths]);
    try {
      writeSync(this.file, this.cells, 0, this.cells.byteLength, 0);
    } catch (error) {
      throw storageFailure("write", this.path, error);
    }
  }

  clear(): void {
    this.set({ place: 0, from: 0, count: 0, deaths: 0 });
  }

  close(): void {
    closeSync(this.file);
  }
}

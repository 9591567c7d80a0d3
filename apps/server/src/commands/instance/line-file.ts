import { closeSync, fdatasync, fstatSync, openSync, readSync, write } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { UsageError } from "@millrace/engine";
import { ReaderGone } from "../../result-file.ts";
import { causeOf, systemCodeOf } from "../../system-error.ts";
import { STANDARD_STREAM } from "../run/flags/flags.ts";

const STANDARD_OUTPUT = 1;
const LINE_FEED = 0x0a;

/** A file to which partitions add whole lines in turn. It never blocks the thread that keeps the leases. */
export class LineFile {
  private readonly descriptor: number;
  private readonly isRegular: boolean;
  private work: Promise<void> = Promise.resolve();

  constructor(private readonly path: string) {
    try {
      this.descriptor = path === STANDARD_STREAM ? STANDARD_OUTPUT : openSync(path, "a");
      const stats = fstatSync(this.descriptor);
      this.isRegular = stats.isFile();
      // A kill may have torn the last line.
      if (path !== STANDARD_STREAM && this.isRegular && stats.size > 0 && byteAt(path, stats.size - 1) !== LINE_FEED)
        this.add(Buffer.of(LINE_FEED)).catch(() => {});
    } catch (error) {
      throw new UsageError(`Can't write to ${path}: ${causeOf(error)}`);
    }
  }

  add(lines: Uint8Array): Promise<void> {
    return this.inTurn(async () => {
      for (let at = 0; at < lines.length;) {
        try {
          at += (await promisify(write)(this.descriptor, lines, at, lines.length - at, null)).bytesWritten;
        } catch (error) {
          if (systemCodeOf(error) !== "EAGAIN") throw error;
          await sleep(1);
        }
      }
    });
  }

  sync(): Promise<void> {
    return this.inTurn(async () => (this.isRegular ? promisify(fdatasync)(this.descriptor) : undefined));
  }

  /** After one failure all else fails too, so that no snapshot counts on lines that are missing. */
  private inTurn(task: () => Promise<void>): Promise<void> {
    const name = this.path === STANDARD_STREAM ? "standard output" : this.path;
    const fail = (error: unknown): never => {
      if (systemCodeOf(error) === "EPIPE") throw new ReaderGone(`${name} was closed`);
      throw new Error(`Can't write to ${name}: ${causeOf(error)}`, { cause: error });
    };
    return (this.work = this.work.then(() => task().catch(fail)));
  }
}

function byteAt(path: string, position: number): number {
  const [reader, byte] = [openSync(path, "r"), Buffer.alloc(1)];
  readSync(reader, byte, 0, 1, position);
  closeSync(reader);
  return byte[0];
}

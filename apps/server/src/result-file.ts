import { encodeStateLine, type TableContents } from "@millrace/engine";
import {
  closeSync,
  constants,
  existsSync,
  fdatasync,
  fstatSync,
  ftruncateSync,
  openSync,
  readSync,
  rmSync,
  writeSync,
} from "node:fs";
import { open } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { promisify } from "node:util";
import { causeOf, systemCodeOf } from "./system-error.ts";

const TEXT_BUFFER_LENGTH = 1 << 16;
const TAIL_BYTES = 256;
const STANDARD_OUTPUT = 1;
const neverNotified = new Int32Array(new SharedArrayBuffer(4));

/** Whatever was reading the other end of a pipe has gone. */
export class ReaderGone extends Error {}

/** How far a file has been written. Its last bytes tell it from other files, wherever it has been moved. */
export interface FileMark {
  readonly path: string;
  readonly length: number;
  readonly tail: Uint8Array;
}

/**
 * A file that a run writes. It keeps its old contents until the first write, so a run that fails at its start loses
 * nothing. Writes block, which is what pushes back on the job.
 */
export class ResultFile {
  readonly isRegular: boolean;
  /** The bytes that have been written, by the runs that this one resumes too. */
  length = 0;
  private text = "";
  private isNameSynced = false;

  private constructor(
    private readonly descriptor: number,
    readonly name: string,
    private contents: "old" | "absent" | "new",
  ) {
    this.isRegular = descriptor !== STANDARD_OUTPUT && fstatSync(descriptor).isFile();
  }

  static open(path: string): ResultFile {
    const contents = existsSync(path) ? "old" : "absent";
    return new ResultFile(openSync(path, constants.O_WRONLY | constants.O_CREAT), path, contents);
  }

  static standardOutput(): ResultFile {
    return new ResultFile(STANDARD_OUTPUT, "standard output", "new");
  }

  write(bytes: Uint8Array): void {
    if (this.contents === "old" && this.isRegular) ftruncateSync(this.descriptor, this.length);
    this.contents = "new";
    for (let offset = 0; offset < bytes.length;) {
      try {
        const written = writeSync(this.descriptor, bytes, offset, undefined, this.isRegular ? this.length : null);
        offset += written;
        this.length += written;
      } catch (error) {
        const code = systemCodeOf(error);
        if (code === "EPIPE" || code === "ECONNRESET") throw new ReaderGone(`${this.name} was closed`);
        if (code !== "EAGAIN") throw new Error(`Can't write to ${this.name}: ${causeOf(error)}`, { cause: error });
        // A full pipe that another process made non-blocking.
        Atomics.wait(neverNotified, 0, 0, 1);
      }
    }
  }

  /** Buffered until `flush` or `finish`. */
  append(text: string): void {
    this.text += text;
    if (this.text.length >= TEXT_BUFFER_LENGTH) this.flush();
  }

  flush(): void {
    if (this.text === "") return;
    const bytes = Buffer.from(this.text);
    this.text = "";
    this.write(bytes);
  }

  /** Leaves the file with exactly what was written, even if that is nothing. */
  finish(): void {
    this.write(Buffer.from(this.text));
    if (this.descriptor !== STANDARD_OUTPUT) closeSync(this.descriptor);
  }

  /** Leaves the file as it was found, unless something has been written. */
  abandon(): void {
    this.flush();
    if (this.contents === "absent") rmSync(this.name, { force: true });
  }

  get path(): string {
    return resolve(this.name);
  }

  mark(): FileMark {
    this.flush();
    return { path: this.path, length: this.length, tail: this.bytesBefore(this.length) };
  }

  holds({ length, tail }: FileMark): boolean {
    return this.bytesBefore(length).equals(tail);
  }

  /** What lies after the mark is cut off by the next write, or else only overwritten. */
  resumeAt({ length }: FileMark, { cuts }: { cuts: boolean }): void {
    this.length = length;
    if (this.contents !== "absent") this.contents = cuts ? "old" : "new";
  }

  isAhead(): boolean {
    this.flush();
    return fstatSync(this.descriptor).size > this.length;
  }

  /** Once this resolves, a power cut can't undo what has been written. */
  async sync(): Promise<void> {
    try {
      await promisify(fdatasync)(this.descriptor);
      if (this.isNameSynced || process.platform === "win32") return;
      const folder = await open(dirname(this.path));
      await folder.sync().finally(() => folder.close());
      this.isNameSynced = true;
    } catch (error) {
      throw new Error(`Can't write to ${this.name}: ${causeOf(error)}`, { cause: error });
    }
  }

  private bytesBefore(end: number): Buffer {
    const bytes = Buffer.alloc(Math.min(TAIL_BYTES, end));
    const reader = openSync(this.name, "r");
    try {
      return bytes.subarray(0, readSync(reader, bytes, 0, bytes.length, end - bytes.length));
    } finally {
      closeSync(reader);
    }
  }
}

export function* stateLines(tables: readonly TableContents[]): Iterable<string> {
  for (const table of tables) {
    for (const row of table.rows()) yield encodeStateLine(table, row);
  }
}

export function writeState(file: ResultFile, tables: readonly TableContents[]): void {
  for (const line of stateLines(tables)) file.append(line);
  file.finish();
}

import { encodeStateLine, type TableContents } from "@millrace/engine";
import { closeSync, constants, existsSync, fstatSync, ftruncateSync, openSync, rmSync, writeSync } from "node:fs";
import { causeOf, codeOf } from "./system-error.ts";

const TEXT_BUFFER_LENGTH = 1 << 16;
const STANDARD_OUTPUT = 1;
const neverNotified = new Int32Array(new SharedArrayBuffer(4));

/** Whatever was reading the other end of a pipe has gone. */
export class ReaderGone extends Error {}

/**
 * A file that a run writes. It keeps its old contents until the first write, so a run that fails at its start loses
 * nothing. Writes block, which is what pushes back on the job.
 */
export class ResultFile {
  private text = "";

  private constructor(
    private readonly descriptor: number,
    private readonly name: string,
    private contents: "old" | "absent" | "new",
  ) {}

  static open(path: string): ResultFile {
    const contents = existsSync(path) ? "old" : "absent";
    return new ResultFile(openSync(path, constants.O_WRONLY | constants.O_CREAT), path, contents);
  }

  static standardOutput(): ResultFile {
    return new ResultFile(STANDARD_OUTPUT, "standard output", "new");
  }

  write(bytes: Uint8Array): void {
    if (this.contents === "old" && fstatSync(this.descriptor).isFile()) ftruncateSync(this.descriptor);
    this.contents = "new";
    for (let offset = 0; offset < bytes.length;) {
      try {
        offset += writeSync(this.descriptor, bytes, offset);
      } catch (error) {
        const code = codeOf(error);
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
}

export function writeState(file: ResultFile, tables: readonly TableContents[]): void {
  for (const table of tables) {
    for (const row of table.rows()) file.append(encodeStateLine(table, row));
  }
  file.finish();
}

import { closeSync, fdatasync, fstatSync, ftruncateSync, openSync, writeSync } from "node:fs";
import { promisify } from "node:util";
import { causeOf } from "../../system-error.ts";

const TEXT_BUFFER_LENGTH = 1 << 16;

/** A file that a run appends to, and that goes back to an earlier length when the run resumes from a snapshot. */
export class KeptFile {
  private readonly descriptor: number;
  private text = "";

  constructor(
    private readonly path: string,
    /** Without what is buffered. */
    public sizeBytes = 0,
  ) {
    this.descriptor = openSync(path, "a");
    const found = fstatSync(this.descriptor).size;
    if (found < sizeBytes) {
      throw new Error(`${path} has ${found} bytes, but the run had written ${sizeBytes}. Put the whole file back`);
    }
    ftruncateSync(this.descriptor, sizeBytes);
  }

  /** Blocks, which is what pushes back on the job. */
  write(bytes: Uint8Array): void {
    try {
      for (let offset = 0; offset < bytes.length;) offset += writeSync(this.descriptor, bytes, offset);
    } catch (error) {
      throw new Error(`Can't write to ${this.path}: ${causeOf(error)}`, { cause: error });
    }
    this.sizeBytes += bytes.length;
  }

  /** Buffered until `flush`. */
  append(text: string): void {
    this.text += text;
    if (this.text.length >= TEXT_BUFFER_LENGTH) this.flush();
  }

  /** Returns the file's length. */
  flush(): number {
    const bytes = Buffer.from(this.text);
    this.text = "";
    this.write(bytes);
    return this.sizeBytes;
  }

  async sync(): Promise<void> {
    this.flush();
    await promisify(fdatasync)(this.descriptor);
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

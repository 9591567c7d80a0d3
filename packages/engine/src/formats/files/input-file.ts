import { open, type FileHandle } from "node:fs/promises";
import { messageOf, UsageError } from "../../errors.ts";

const READ_BYTES = 256 * 1024;
const CAUSES: Readonly<Record<string, string>> = { ENOENT: "there is no such file", EACCES: "permission is denied" };

/** An open file. A regular one can be read many times, each time up to the size that it had when it was opened. */
export class InputFile {
  private position = 0;

  private constructor(
    private readonly handle: FileHandle,
    /** Null for a pipe or a device. */
    readonly sizeBytes: number | null,
  ) {}

  static async open(path: string, label: string): Promise<InputFile> {
    const handle = await open(path).catch((error: NodeJS.ErrnoException) => {
      throw new UsageError(`Can't read ${label}: ${CAUSES[error.code ?? ""] ?? messageOf(error)}`);
    });
    const stats = await handle.stat();
    if (!stats.isDirectory()) return new InputFile(handle, stats.isFile() ? stats.size : null);
    await handle.close();
    throw new UsageError(`Can't read ${label}: it is a directory`);
  }

  /** The share of the file that the latest pass has read. */
  get progress(): number {
    return this.sizeBytes ? this.position / this.sizeBytes : 1;
  }

  async *bytes(): AsyncGenerator<Uint8Array> {
    const end = this.sizeBytes ?? Infinity;
    for (this.position = 0; this.position < end;) {
      const buffer = Buffer.allocUnsafe(Math.min(READ_BYTES, end - this.position));
      const { bytesRead } = await this.handle.read(buffer, 0, buffer.length, end === Infinity ? null : this.position);
      if (bytesRead === 0) return;
      this.position += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  }

  close(): Promise<void> {
    return this.handle.close();
  }
}

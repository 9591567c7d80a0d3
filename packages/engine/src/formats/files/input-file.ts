import { read } from "node:fs";
import { open } from "node:fs/promises";
import { promisify } from "node:util";
import { messageOf, UsageError } from "../../errors.ts";

const READ_BYTES = 1024 * 1024;
const CAUSES: Readonly<Record<string, string>> = { ENOENT: "there is no such file", EACCES: "permission is denied" };

const readInto = promisify(read);

/** A regular file that another thread keeps open. */
export interface LentFile {
  readonly path: string;
  readonly fd: number;
  readonly sizeBytes: number | null;
}

interface Handle {
  readonly fd: number;
  read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number | null,
  ): Promise<{ buffer: Buffer; bytesRead: number }>;
  close(): Promise<void>;
}

/** An open file. A regular one can be read many times, each time up to the size that it had when it was opened. */
export class InputFile {
  private position = 0;

  private constructor(
    readonly path: string,
    private readonly handle: Handle,
    /** Null for a pipe or a device. */
    readonly sizeBytes: number | null,
  ) {}

  static async open(path: string, label: string): Promise<InputFile> {
    const handle = await open(path).catch((error: NodeJS.ErrnoException) => {
      throw new UsageError(`Can't read ${label}: ${CAUSES[error.code ?? ""] ?? messageOf(error)}`);
    });
    const stats = await handle.stat();
    if (!stats.isDirectory()) return new InputFile(path, handle, stats.isFile() ? stats.size : null);
    await handle.close();
    throw new UsageError(`Can't read ${label}: it is a directory`);
  }

  static borrow({ path, fd, sizeBytes }: LentFile): InputFile {
    return new InputFile(
      path,
      { fd, read: (...what) => readInto(fd, ...what), close: () => Promise.resolve() },
      sizeBytes,
    );
  }

  /** The borrower must be done before this is closed. */
  lend(): LentFile {
    return { path: this.path, fd: this.handle.fd, sizeBytes: this.sizeBytes };
  }

  /** The share of the file that the latest pass has read. */
  get progress(): number {
    return this.sizeBytes ? this.position / this.sizeBytes : 1;
  }

  /** Each piece is overwritten once the next is asked for. */
  async *bytes(from = 0, end = this.sizeBytes ?? Infinity): AsyncGenerator<Uint8Array> {
    const buffers = [0, 1].map(() => Buffer.allocUnsafe(Math.min(READ_BYTES, end)));
    const readNext = async (): Promise<Uint8Array> => {
      const [buffer] = buffers.reverse();
      const length = Math.min(READ_BYTES, end - this.position);
      const { bytesRead } = await this.handle.read(buffer, 0, length, end === Infinity ? null : this.position);
      return buffer.subarray(0, bytesRead);
    };
    this.position = from;
    for (let piece = await readNext(); piece.length > 0;) {
      this.position += piece.length;
      // A regular file is read while this piece is decoded. A pipe isn't, since a waiting read would hold up `close`.
      const ahead = end === Infinity ? null : readNext();
      ahead?.catch(() => {});
      yield piece;
      piece = await (ahead ?? readNext());
    }
  }

  async bytesAt(position: number, length: number): Promise<Buffer> {
    const { buffer, bytesRead } = await this.handle.read(Buffer.alloc(length), 0, length, position);
    return buffer.subarray(0, bytesRead);
  }

  close(): Promise<void> {
    return this.handle.close();
  }
}

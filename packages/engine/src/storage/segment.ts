import { join } from "node:path";
import { withFile, type Disk, type DiskFile } from "./disk.ts";
import { sizeOfParts } from "./encode-saved.ts";
import { encodeFrame, newSegmentHeader, SEGMENT_HEADER_BYTES, segmentName } from "./log-format.ts";
import { replaceFile } from "./saved-file.ts";
import { SegmentReader, type Frame, type Mark } from "./segment-reader.ts";
import { DamageError } from "./storage-error.ts";

/** A reader that starts in the middle passes over about this much at most. */
const MARK_EVERY_BYTES = 64 * 1024;

/** One file of a log. Only the last is written to. */
export class Segment {
  readonly path: string;
  /** Synced bytes. */
  sizeBytes = SEGMENT_HEADER_BYTES;
  private readonly marks: Mark[];
  private writer: { file: DiskFile; salt: number } | null = null;

  constructor(
    private readonly disk: Disk,
    folder: string,
    readonly first: number,
  ) {
    this.path = join(folder, segmentName(first));
    this.marks = [{ offset: SEGMENT_HEADER_BYTES, number: first }];
  }

  async create(): Promise<void> {
    const { bytes, salt } = newSegmentHeader();
    await replaceFile(this.disk, this.path, (file) => file.write([bytes], 0));
    this.writer = { file: await this.disk.open(this.path, "write-through"), salt };
  }

  async measure(): Promise<void> {
    this.sizeBytes = await withFile(this.disk, this.path, "read", (file) => file.size());
  }

  /** Cuts off a torn frame, and gets ready to write. Gives the number after the last entry. */
  async reopen(): Promise<number> {
    const file = await this.disk.open(this.path, "write-through");
    try {
      const reader = await SegmentReader.open(file, this.path, this.marks[0], this.sizeBytes);
      while (await reader.next()) this.note(reader.mark);
      if (await reader.hasLaterFrame()) throw this.damageAt(reader.mark);
      await file.truncate((this.sizeBytes = reader.mark.offset));
      // A process that was killed may have left its last frame in the system's cache alone.
      await file.sync();
      this.writer = { file, salt: reader.salt };
      return reader.mark.number;
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  /** Resolves once the entries are durable. */
  async append(number: number, entries: readonly (readonly Uint8Array[])[]): Promise<void> {
    if (!this.writer) throw new Error(`${this.path} isn't open for writing`);
    const { file, salt } = this.writer;
    const frame = encodeFrame(salt, number, entries);
    try {
      await file.write(frame, this.sizeBytes);
    } catch (error) {
      // After a failed sync the cache can show bytes that the disk will never hold.
      await file.truncate(this.sizeBytes).catch(() => undefined);
      throw error;
    }
    this.note({ offset: this.sizeBytes, number });
    this.sizeBytes += sizeOfParts(frame);
  }

  /** The frames that hold the entries `from` up to `to`, which must be durable. */
  async *frames(from: number, to: number): AsyncGenerator<Frame> {
    const start = this.marks.findLast(({ number }) => number <= from) ?? this.marks[0];
    const file = await this.disk.open(this.path, "read");
    try {
      const reader = await SegmentReader.open(file, this.path, start, this.sizeBytes);
      while (reader.mark.number < to) {
        const frame = await reader.next();
        if (!frame) throw this.damageAt(reader.mark);
        this.note(frame);
        if (reader.mark.number > from) yield frame;
      }
    } finally {
      await file.close();
    }
  }

  /** Keeps the entries below `end` alone. A crash leaves the segment as it was or as it should be. */
  async cut(end: number): Promise<void> {
    await this.close();
    const { bytes, salt } = newSegmentHeader();
    this.sizeBytes = await replaceFile(this.disk, this.path, async (draft) => {
      let [waiting, written]: [Uint8Array[], number] = [[bytes], 0];
      for await (const { number, entries } of this.frames(this.first, end)) {
        const kept = entries.slice(0, end - number).map((entry) => [entry]);
        waiting.push(...encodeFrame(salt, number, kept));
        if (waiting.length < 512) continue;
        await draft.write(waiting, written);
        [waiting, written] = [[], written + sizeOfParts(waiting)];
      }
      await draft.write(waiting, written);
      return written + sizeOfParts(waiting);
    });
    this.marks.length = 1;
    this.writer = { file: await this.disk.open(this.path, "write-through"), salt };
  }

  async close(): Promise<void> {
    const { writer } = this;
    this.writer = null;
    await writer?.file.close();
  }

  private note({ offset, number }: Mark): void {
    if (offset - this.marks[this.marks.length - 1].offset >= MARK_EVERY_BYTES) this.marks.push({ offset, number });
  }

  private damageAt({ offset, number }: Mark): DamageError {
    return new DamageError(this.path, `entry ${number}, at byte ${offset}, is missing or fails its checksum`);
  }
}

import type { DiskFile } from "./disk.ts";
import {
  decodeFrameBody,
  decodeFrameHeader,
  FRAME_HEADER_BYTES,
  FRAME_MAGIC,
  saltOfSegment,
  SEGMENT_HEADER_BYTES,
} from "./log-format.ts";

const READ_BYTES = 2 ** 20;

/** Where a frame starts, and the number of its first entry. */
export interface Mark {
  readonly offset: number;
  readonly number: number;
}

export interface Frame extends Mark {
  readonly entries: readonly Buffer[];
}

/** Reads one segment's frames in order, a large block at a time. */
export class SegmentReader {
  private block: Buffer = Buffer.alloc(0);
  private blockOffset = 0;

  private constructor(
    private readonly file: DiskFile,
    readonly salt: number,
    /** The frame that `next` will read. */
    public mark: Mark,
    private readonly sizeBytes: number,
  ) {}

  /** Bytes past `sizeBytes` may be in the middle of being written, and aren't looked at. */
  static async open(file: DiskFile, path: string, mark: Mark, sizeBytes: number): Promise<SegmentReader> {
    return new SegmentReader(file, saltOfSegment(path, await file.read(0, SEGMENT_HEADER_BYTES)), mark, sizeBytes);
  }

  /** Null at the end, and at a frame that isn't whole. */
  async next(): Promise<Frame | null> {
    const { offset, number } = this.mark;
    const header = decodeFrameHeader(this.salt, await this.bytesAt(offset, FRAME_HEADER_BYTES));
    if (header?.first !== number) return null;
    const entries = decodeFrameBody(header, await this.bytesAt(offset + FRAME_HEADER_BYTES, header.bodyBytes));
    if (!entries) return null;
    this.mark = { offset: offset + FRAME_HEADER_BYTES + header.bodyBytes, number: number + header.count };
    return { offset, number, entries };
  }

  /** Whether a frame was begun after the one at the mark, which must then have been synced. */
  async hasLaterFrame(): Promise<boolean> {
    const rest = await this.bytesAt(this.mark.offset + 1, this.sizeBytes);
    for (let at = rest.indexOf(FRAME_MAGIC); at >= 0; at = rest.indexOf(FRAME_MAGIC, at + 1)) {
      if (decodeFrameHeader(this.salt, rest.subarray(at))) return true;
    }
    return false;
  }

  private async bytesAt(offset: number, wanted: number): Promise<Buffer> {
    const left = Math.max(0, this.sizeBytes - offset);
    const length = Math.min(wanted, left);
    if (offset < this.blockOffset || (length > 0 && offset + length > this.blockOffset + this.block.length)) {
      this.block = await this.file.read(offset, Math.min(Math.max(length, READ_BYTES), left));
      this.blockOffset = offset;
    }
    return this.block.subarray(offset - this.blockOffset, offset - this.blockOffset + length);
  }
}

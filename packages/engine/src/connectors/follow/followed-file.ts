import type { FileHandle } from "node:fs/promises";
import { CR, LF } from "../../formats/bytes/ascii.ts";
import { decodeText } from "../../formats/bytes/text.ts";
import { findLineFormat, GrowingFile, UNFINISHED, type LineFormat } from "../../formats/growing-file.ts";
import type { DecodedChunk, Target } from "../../formats/request.ts";
import type { Conventions } from "../../formats/values/convention.ts";
import { rowsOf } from "../../columns/rows.ts";
import { extended, fingerprintOf, readAt, samplesOf } from "./fingerprint.ts";

const PIECE_BYTES = 256 * 1024;

/** Stored. */
export type FilePosition = {
  /** Just after the last complete record. */
  offset: number;
  fingerprint: string;
  /** The lines before the offset. */
  lines: number;
  /** Until it is known, that of the file before. */
  format: LineFormat | null;
  isFormatKnown: boolean;
  /** The offset is within a line that was rejected for its size. */
  isSkipping: boolean;
};

export function startOfFile(format: LineFormat | null): FilePosition {
  const fingerprint = fingerprintOf({ head: Buffer.alloc(0), tail: Buffer.alloc(0) });
  return { offset: 0, fingerprint, lines: 0, format, isFormatKnown: false, isSkipping: false };
}

/** One open file of a rotation, under whatever name it has by now. */
export class FollowedFile {
  /** What has been read past the position, and is no complete record yet. */
  private rest: Buffer = Buffer.alloc(0);
  /** How much of that is known to be a header. */
  private headerBytes = 0;
  private decoder: GrowingFile | null = null;

  constructor(
    readonly handle: FileHandle,
    public position: FilePosition,
    private readonly target: Target,
    private readonly conventions: Conventions,
  ) {}

  /** About how many lines are yet to be read, if it has this size. */
  linesLeft(sizeBytes: number): number {
    const { offset, lines } = this.position;
    const leftBytes = Math.max(0, sizeBytes - offset - this.rest.length);
    return Math.ceil((leftBytes * Math.max(1, lines)) / Math.max(1, offset));
  }

  async endsHere(): Promise<boolean> {
    return this.linesLeft((await this.handle.stat()).size) === 0;
  }

  /** Reads a piece. `truncated` if the file no longer has what was read before. */
  async read(): Promise<DecodedChunk | "more" | "end" | "truncated"> {
    const { handle, position, rest } = this;
    const bytes = await readAt(handle, position.offset, rest.length + PIECE_BYTES);
    // Taken after reading, so that a match shows the bytes to be from before any truncation.
    const samples = await samplesOf(handle, position.offset);
    if (fingerprintOf(samples) !== position.fingerprint || !bytes.subarray(0, rest.length).equals(rest))
      return "truncated";
    if (bytes.length === rest.length) return "end";
    const { used, ...rules } = this.decode(bytes);
    const fingerprint = fingerprintOf(extended(samples, bytes.subarray(0, used)));
    this.position = {
      offset: position.offset + used,
      fingerprint,
      lines: position.lines + countLines(bytes, used),
      ...rules,
    };
    this.rest = this.decoder || used === 0 ? bytes.subarray(used) : Buffer.alloc(0);
    return this.decoder?.take() ?? "more";
  }

  /** The last record, if the file has ended within it. */
  finish(): DecodedChunk | null {
    const { decoder, rest, position, target } = this;
    if (decoder) decoder.finish(rest, position.lines + 1);
    const raw = decoder ? "" : decodeText(rest, this.headerBytes, rest.length).trim();
    if (raw === "") return decoder?.take() ?? null;
    const record = { kind: "rejected", input: target.input, file: target.label, line: 1, field: null } as const;
    return {
      rows: rowsOf(target.fields, []),
      lines: [],
      rejected: [{ ...record, cause: UNFINISHED, raw }],
      progress: null,
    };
  }

  private decode(bytes: Buffer): { used: number } & Pick<FilePosition, "format" | "isFormatKnown" | "isSkipping"> {
    const { position, target } = this;
    const { format, isFormatKnown, isSkipping } = position;
    if (isSkipping && !this.decoder) {
      const end = bytes.indexOf(LF);
      return { used: end < 0 ? bytes.length : end + 1, format, isFormatKnown, isSkipping: end < 0 };
    }
    if (!isFormatKnown && bytes[0] === 0) {
      // After a truncation, a writer that doesn't append goes on at its old offset, and leaves a hole of zeros.
      const end = bytes.findIndex((byte) => byte !== 0);
      return { used: end < 0 ? bytes.length : end, format, isFormatKnown, isSkipping };
    }
    const found = isFormatKnown ? { format: format as LineFormat, start: 0 } : findLineFormat(bytes, target, format);
    if (found === null) return { used: 0, format, isFormatKnown, isSkipping };
    const { start } = found;
    this.decoder ??= new GrowingFile(found.format, target, this.conventions, position.lines + countLines(bytes, start));
    const used = start + this.decoder.read(bytes.subarray(start));
    if (!isFormatKnown && used === start) {
      // Every file of a rotation has the header, so a position just below it would fit them all.
      [this.decoder, this.headerBytes] = [null, start];
      return { used: 0, format: found.format, isFormatKnown, isSkipping };
    }
    const isWithinLine = used > start && bytes[used - 1] !== LF && bytes[used - 1] !== CR;
    return { used, format: found.format, isFormatKnown: true, isSkipping: isWithinLine };
  }
}

function countLines(bytes: Buffer, end: number): number {
  let count = 0;
  for (let at = bytes.indexOf(LF); at >= 0 && at < end; at = bytes.indexOf(LF, at + 1)) count++;
  return count;
}

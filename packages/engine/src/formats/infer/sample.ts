import type { Field } from "../../columns/field.ts";
import { plainBytes } from "../bytes/plain-bytes.ts";
import { Decoder } from "../decoder.ts";
import type { InputFile } from "../files/input-file.ts";
import { streamTarget, type DecodedChunk, type ReadOptions, type Target } from "../request.ts";
import { Conventions } from "../values/convention.ts";

const SAMPLE_BYTES = 8 * 2 ** 20;
const PIECE_BYTES = 256 * 1024;

interface Counts {
  rows: number;
  rejected: number;
}

/** The beginning of a file, as plain UTF-8. */
export class Sample {
  private constructor(
    readonly label: string,
    readonly bytes: Buffer,
    readonly isWholeFile: boolean,
  ) {}

  static async of(file: InputFile, label: string): Promise<Sample> {
    const pieces: Buffer[] = [];
    let sizeBytes = 0;
    for await (const piece of plainBytes(file.bytes(), label)) {
      pieces.push(Buffer.from(piece));
      if ((sizeBytes += piece.length) > SAMPLE_BYTES) break;
    }
    return new Sample(label, Buffer.concat(pieces, Math.min(sizeBytes, SAMPLE_BYTES)), sizeBytes <= SAMPLE_BYTES);
  }

  target(fields: readonly Field[], options: ReadOptions, timeField: string | null = null): Target {
    return streamTarget({ input: "the stream", label: this.label, fields, timeField, options });
  }

  decoder(target: Target, conventions = new Conventions(target.options)): Decoder {
    return new Decoder(target, conventions, false);
  }

  /** Feeds it to a decoder, and lets a server answer others in between. A record that is cut off isn't counted. */
  async decodeWith(decoder: Decoder, onChunk?: (chunk: DecodedChunk) => void): Promise<Counts> {
    const counts: Counts = { rows: 0, rejected: 0 };
    for (let at = 0; at < this.bytes.length; at += PIECE_BYTES) {
      const end = at + PIECE_BYTES;
      const chunk = decoder.push(this.bytes.subarray(at, end), this.isWholeFile && end >= this.bytes.length);
      counts.rows += chunk?.rows.length ?? 0;
      counts.rejected += chunk?.rejected.length ?? 0;
      if (chunk) onChunk?.(chunk);
      await new Promise(setImmediate);
    }
    return counts;
  }
}

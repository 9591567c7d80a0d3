import { sizeText } from "../../server-settings.ts";
import type { KeptFile } from "./kept-file.ts";

const LINE_BREAK = 0x0a;

/**
 * Writes a run's output in full up to a bound, and then one line that says that the rest is left out. It keeps every
 * line that fits, so the file is the same wherever batches were cut. Once cut it stays so, or it would have a gap.
 */
export class OutputLog {
  constructor(
    readonly file: KeptFile,
    private readonly maxBytes: number,
    public isCut = false,
  ) {}

  add(lines: Uint8Array): void {
    const { file, maxBytes } = this;
    const roomBytes = Math.max(0, maxBytes - file.sizeBytes);
    if (lines.length <= roomBytes) return file.write(lines);
    file.write(lines.subarray(0, lines.subarray(0, roomBytes).lastIndexOf(LINE_BREAK) + 1));
    const leftOut = `This file ends at ${sizeText(maxBytes)} (serve --max-output). Later rows are counted in the run's totals, and left out`;
    file.write(Buffer.from(`${JSON.stringify({ leftOut })}\n`));
    this.isCut = true;
  }
}

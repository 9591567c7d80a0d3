import { createOutputEncoder, type OutputSlice, type TableContents } from "@millrace/engine";
import type { Difference, Digests } from "@millrace/shared";
import { createHash } from "node:crypto";
import { appendFileSync, closeSync, openSync, rmSync } from "node:fs";
import { inBlocks } from "../downloads/in-blocks.ts";
import { linesOf } from "../downloads/lines.ts";
import { stateLines } from "../result-file.ts";

const DIGEST_DIGITS = 16;

/** Lines on disk, with a digest of them. */
class LineFile {
  private readonly hash = createHash("sha256");
  private readonly descriptor: number;

  constructor(readonly path: string) {
    this.descriptor = openSync(path, "w");
  }

  write(lines: Uint8Array | string): void {
    this.hash.update(lines);
    appendFileSync(this.descriptor, lines);
  }

  close(): string {
    closeSync(this.descriptor);
    return this.hash.digest("hex").slice(0, DIGEST_DIGITS);
  }
}

/** A run's output and final state, as `millrace run` would write them. It lies on disk, so it may be of any size. */
export class Transcript {
  private readonly files: Record<Difference["part"], LineFile>;
  private readonly encode = createOutputEncoder();

  constructor(stem: string) {
    this.files = { output: new LineFile(`${stem}.output`), state: new LineFile(`${stem}.state`) };
  }

  writeOutput(slices: readonly OutputSlice[]): void {
    this.files.output.write(this.encode(slices));
  }

  writeState(tables: readonly TableContents[]): void {
    for (const block of inBlocks(stateLines(tables))) this.files.state.write(block);
  }

  async close(withUnordered: boolean): Promise<Digests> {
    const digests = { state: this.files.state.close(), output: this.files.output.close() };
    if (!withUnordered) return { ...digests, unorderedOutput: null };
    let sum = 0n;
    for await (const line of this.lines("output")) sum += digestOfLine(line);
    return { ...digests, unorderedOutput: BigInt.asUintN(64, sum).toString(16).padStart(DIGEST_DIGITS, "0") };
  }

  async *lines(part: Difference["part"]): AsyncGenerator<string, undefined> {
    for await (const lines of linesOf(this.files[part].path)) yield* lines;
  }

  remove(): void {
    for (const { path } of Object.values(this.files)) rmSync(path, { force: true });
  }
}

export function digestOfLine(line: string): bigint {
  return createHash("sha256").update(line).digest().readBigUInt64BE();
}

import { checkVersion, describeAbort, type Transacted } from "@millrace/engine";
import { existsSync } from "node:fs";
import { linesOf } from "../../downloads/lines.ts";
import { KeptFile } from "./kept-file.ts";
import type { LatestRecords } from "./latest-records.ts";
import { shortened } from "./problem-preview.ts";
import { TAIL_ITEMS } from "./tail.ts";

/** Of the file, whose first line says it. */
const VERSION = 1;
export const MAX_LISTED = 10_000;

export interface SavedAborts {
  listed: number;
  sizeBytes: number;
}

/** Lists a run's first aborts in a file and its latest in a tail, and notes how far each table has got. */
export class AbortLog {
  readonly file: KeptFile;
  private listed: number;

  constructor(
    path: string,
    private readonly latest: LatestRecords,
    saved?: SavedAborts,
  ) {
    this.file = new KeptFile(path, saved?.sizeBytes);
    this.listed = saved?.listed ?? 0;
    if (!saved) this.file.append(`${JSON.stringify({ version: VERSION })}\n`);
  }

  get wanted(): number {
    return this.listed < MAX_LISTED ? Infinity : TAIL_ITEMS;
  }

  add(batch: Transacted): void {
    const count = batch.aborts?.length ?? 0;
    const abortAt = (index: number): object => shortened(describeAbort(batch, index));
    for (let at = 0; at < count && this.listed < MAX_LISTED; at++, this.listed++) {
      this.file.append(`${JSON.stringify(abortAt(at))}\n`);
    }
    this.latest.add("aborts", count, abortAt);
    const mark = { batch: batch.id, transactions: batch.transactions };
    for (const { name } of batch.group.plan.tables) this.latest.marks.set(name, mark);
  }

  save(): SavedAborts {
    return { listed: this.listed, sizeBytes: this.file.flush() };
  }
}

/** A run's first aborts, each as JSON text. */
export async function readAbortLines(path: string): Promise<string[]> {
  if (!existsSync(path)) return [];
  const lines: string[] = [];
  for await (const some of linesOf(path)) lines.push(...some);
  const header = lines.shift();
  if (header) checkVersion(path, (JSON.parse(header) as { version: number }).version, VERSION);
  return lines;
}

import { checkVersion } from "@millrace/engine";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RunFolder } from "../run-folder.ts";

const FORMAT_VERSION = 1;
const SUFFIX = ".origin.json";

/** The code that ran a batch, which alone can run it again. */
export interface BatchOrigin {
  jobVersion: number;
  source: string;
  params: Record<string, string>;
}

/** The origins of a run's saved batches. `N.origin.json` holds for the batches from N up to the next such file's. */
export class BatchOrigins {
  constructor(private readonly folder: RunFolder) {}

  /** Notes the origin of the batches from `first` on, and forgets those that no saved batch needs. */
  begin(first: number, origin: BatchOrigin, savedIds: readonly number[]): void {
    const starts = this.starts();
    const needed = new Set(savedIds.map((id) => starts.findLast((start) => start <= id)));
    for (const start of starts) if (!needed.has(start)) rmSync(this.pathOf(start), { force: true });
    const path = this.pathOf(first);
    writeFileSync(`${path}.part`, JSON.stringify({ version: FORMAT_VERSION, origin }), { flush: true });
    renameSync(`${path}.part`, path);
  }

  of(batch: number): BatchOrigin | null {
    const start = this.starts().findLast((first) => first <= batch);
    if (start === undefined) return null;
    const { version, origin } = JSON.parse(readFileSync(this.pathOf(start), "utf8")) as {
      version: number;
      origin: BatchOrigin;
    };
    checkVersion(this.pathOf(start), version, FORMAT_VERSION);
    return origin;
  }

  private starts(): number[] {
    const names = existsSync(this.folder.batchesDir) ? readdirSync(this.folder.batchesDir) : [];
    return names
      .filter((name) => name.endsWith(SUFFIX))
      .map((name) => parseInt(name))
      .sort((a, b) => a - b);
  }

  private pathOf(first: number): string {
    return join(this.folder.batchesDir, `${first}${SUFFIX}`);
  }
}

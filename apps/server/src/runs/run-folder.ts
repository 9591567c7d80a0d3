import { createHash } from "node:crypto";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

const DOWNLOADS = { output: "output.jsonl", state: "state.jsonl", problems: "problems.jsonl", log: "log.txt" };
export type Download = keyof typeof DOWNLOADS;

/** Where a run's files are. */
export class RunFolder {
  readonly batchesDir: string;
  /** The engine's data directory. */
  readonly stateDir: string;
  /** The last tables and relations of a run that isn't durable, for ad hoc SQL. */
  readonly cutPath: string;
  readonly abortsPath: string;
  readonly latestPath: string;
  readonly coursePath: string;

  constructor(readonly dir: string) {
    this.batchesDir = join(dir, "batches");
    this.stateDir = join(dir, "state");
    this.cutPath = join(dir, "final.cut");
    this.abortsPath = join(dir, "aborts.jsonl");
    this.latestPath = join(dir, "latest.json");
    this.coursePath = join(dir, "course.json");
  }

  pathOf(download: Download): string {
    return join(this.dir, DOWNLOADS[download]);
  }

  /** A copy that is made for each download. A sink's name may be any text. */
  deadLettersPath(sink: string): string {
    return join(this.dir, `dead-letters-${createHash("sha256").update(sink).digest("hex").slice(0, 16)}.jsonl`);
  }

  batchPath(id: number): string {
    return join(this.batchesDir, `${id}.batch`);
  }

  /** Removes what a process was writing when it was killed. Only the one that holds the run's state may. */
  removeDrafts(): void {
    for (const dir of [this.dir, this.batchesDir].filter(existsSync)) {
      for (const name of readdirSync(dir).filter((each) => /\.part($|\.draft-)/.test(each)))
        rmSync(join(dir, name), { recursive: true, force: true });
    }
  }

  savedBatchIds(): number[] {
    const names = existsSync(this.batchesDir) ? readdirSync(this.batchesDir) : [];
    return names.filter((name) => name.endsWith(".batch")).map((name) => parseInt(name));
  }
}

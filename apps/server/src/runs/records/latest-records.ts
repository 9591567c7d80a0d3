import { checkVersion } from "@millrace/engine";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import type { LatestProblems } from "../../api/data-types.ts";
import { systemCodeOf } from "../../system-error.ts";
import type { RunFolder } from "../run-folder.ts";
import { Tail } from "./tail.ts";

const VERSION = 1;

/** An output is named by its position in the run's description, and problems by their kind. */
export type TailName = `output:${number}` | `problems:${string}` | "aborts";

/** The last batch of a table's group, and how many transactions the group had run by its end. */
export interface TableMark {
  batch: number;
  transactions: number;
}

/** Where a run stands, and the last of what it has put out. A stored format. */
export interface Latest {
  version: typeof VERSION;
  tails: Partial<Record<TailName, unknown[]>>;
  marks: [table: string, mark: TableMark][];
  downloadHolds: LatestProblems["downloadHolds"];
}

export const NOTHING_YET: Latest = { version: VERSION, tails: {}, marks: [], downloadHolds: {} };

/** Keeps a run's `Latest` in its process, and in its folder for when the process is gone. */
export class LatestRecords {
  readonly marks: Map<string, TableMark>;
  readonly downloadHolds: Latest["downloadHolds"];
  private readonly tails = new Map<TailName, Tail<unknown>>();
  private hasNews = true;

  constructor(
    private readonly folder: RunFolder,
    saved: Latest = NOTHING_YET,
  ) {
    for (const [name, items] of Object.entries(saved.tails)) this.tails.set(name as TailName, new Tail(items));
    this.marks = new Map(saved.marks);
    this.downloadHolds = { ...saved.downloadHolds };
  }

  add(name: TailName, length: number, itemAt: (index: number) => unknown): void {
    if (!this.tails.has(name)) this.tails.set(name, new Tail());
    this.tails.get(name)?.add(length, itemAt);
    this.hasNews = true;
  }

  read(names: readonly TailName[] = [...this.tails.keys()]): Latest {
    const tails = Object.fromEntries(names.map((name) => [name, this.tails.get(name)?.read() ?? []]));
    return { version: VERSION, tails, marks: [...this.marks], downloadHolds: { ...this.downloadHolds } };
  }

  write(): void {
    if (!this.hasNews) return;
    const path = this.folder.latestPath;
    writeFileSync(`${path}.part`, JSON.stringify(this.read()));
    renameSync(`${path}.part`, path);
    this.hasNews = false;
  }
}

export function readLatest({ latestPath }: RunFolder): Latest {
  let latest: Latest;
  try {
    latest = JSON.parse(readFileSync(latestPath, "utf8")) as Latest;
  } catch (error) {
    // The file isn't synced, so a power cut may leave it empty.
    if (systemCodeOf(error) === "ENOENT" || error instanceof SyntaxError) return NOTHING_YET;
    throw error;
  }
  checkVersion(latestPath, latest.version, VERSION);
  return latest;
}

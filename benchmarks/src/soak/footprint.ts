import type { Page } from "@playwright/test";
import { atMost, figure, median, sum, type Section } from "millrace/bench";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { familyOf } from "../processes.ts";
import { pageMemoryMb, type Studio } from "../studio.ts";
import { jobProcessOf } from "./killer.ts";

const SAMPLES = 400;
const QUIET_TENTHS = [5, 6, 7, 8, 9];
const HOLDERS = ["job", "server", "page"] as const;
/** Of the data directory, each by a piece of its files' paths. */
const PARTS = {
  log: "/state/log/",
  snapshots: "/state/snapshots/",
  outbox: "/state/outbox/",
  batches: "/batches/",
  catalog: "/catalog.db",
  output: "/output.jsonl",
  whole: "/",
};
type Part = keyof typeof PARTS;

/** In MB. `tenth` counts from 1. */
export type Sample = Record<"tenth" | Part | (typeof HOLDERS)[number], number>;

export async function sampleFootprint({ server }: Studio, page: Page, durationMs: number): Promise<Sample[]> {
  const samples: Sample[] = [];
  const startMs = performance.now();
  for (let elapsedMs = 0; elapsedMs < durationMs; elapsedMs = performance.now() - startMs) {
    samples.push({
      tenth: 1 + Math.floor((10 * elapsedMs) / durationMs),
      job: jobProcessOf(server)?.residentMb ?? 0,
      server: familyOf(server.pid()).find(({ pid }) => pid === server.pid())?.residentMb ?? 0,
      page: await pageMemoryMb(page),
      ...diskUse(server.dataDir),
    });
    await delay(Math.max(1000, durationMs / SAMPLES));
  }
  return samples;
}

/** A kill would hide a leak, so memory is compared within the tenths that have none, once the heaps have settled. */
export function footprintFigures(samples: readonly Sample[]): Section["figures"] {
  const within = (what: keyof Sample, ...tenths: number[]): number[] =>
    samples.filter(({ tenth }) => tenths.includes(tenth)).map((sample) => sample[what]);
  const memory = HOLDERS.flatMap((holder) => [
    ...QUIET_TENTHS.map((tenth) => figure(`the ${holder}'s memory in tenth ${tenth}`, "MB", within(holder, tenth))),
    figure("ninth ÷ seventh", "×", [median(within(holder, 9)) / median(within(holder, 7))], atMost(1.1)),
  ]);
  const disk = (Object.keys(PARTS) as Part[]).flatMap((part) => [
    figure(`disk, ${part}: peak in the first half`, "MB", [Math.max(...within(part, 1, 2, 3, 4, 5))]),
    figure(`disk, ${part}: peak in the second half`, "MB", [Math.max(...within(part, 6, 7, 8, 9, 10))]),
  ]);
  return [...memory, ...disk];
}

function diskUse(dataDir: string): Record<Part, number> {
  const files = filesIn(dataDir);
  const sizeMbOf = (piece: string): number =>
    sum(files.filter(({ path }) => path.includes(piece, dataDir.length)).map(({ sizeBytes }) => sizeBytes)) / 1e6;
  const sizes = Object.entries(PARTS).map(([part, piece]) => [part, sizeMbOf(piece)]);
  return Object.fromEntries(sizes) as Record<Part, number>;
}

/** The server deletes files and folders meanwhile. */
function filesIn(folder: string): { path: string; sizeBytes: number }[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return filesIn(path);
      return { path, sizeBytes: statSync(path, { throwIfNoEntry: false })?.size ?? 0 };
    });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return [];
    throw error;
  }
}

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Section } from "./figures.ts";
import type { BenchOptions, Part } from "./suite.ts";

/** A part that has a temporary folder to itself. */
export function inFolder(measure: (folder: string, options: BenchOptions) => Promise<Section>): Part {
  return async function* (options) {
    const folder = await mkdtemp(join(tmpdir(), "millrace-bench-"));
    try {
      yield await measure(folder, options);
    } finally {
      await rm(folder, { recursive: true });
    }
  };
}

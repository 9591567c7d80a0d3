import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { atLeast, formatCount, median, race, speedRatio, sum, throughputs } from "millrace/bench";
import type { BenchOptions, Contender, Section } from "millrace/bench";
import { BagDigest } from "../bag-digest.ts";
import { sameEachRound } from "../rounds.ts";
import type { Case, Files } from "./cases.ts";
import { Cluster } from "./cluster.ts";
import { MillraceCommand } from "./millrace-command.ts";
import { writeStream } from "./nexmark-files.ts";

const TARGET = atLeast(2);

export async function* againstFlink(cases: readonly Case[], options: BenchOptions): AsyncIterable<Section> {
  if (cases.length === 0) return;
  const folder = mkdtempSync(join(tmpdir(), "millrace-nexmark-"));
  // The files are large, so they go even if the run is interrupted.
  process.once("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  process.once("SIGINT", () => process.exit(130));
  const cluster = new Cluster(folder);
  try {
    for (const query of cases) yield await measure(query, cluster, folder, options);
  } finally {
    await cluster.close();
  }
}

async function measure(query: Case, cluster: Cluster, folder: string, options: BenchOptions): Promise<Section> {
  const events = Math.round(query.events * options.scale);
  const files = { folder, length: sum(query.streams.map((stream) => writeStream(folder, stream, events))) };
  const millrace = new MillraceCommand(query, folder);
  const flinks = [1, 2].map((parallelism): Contender<Files> => ({
    name: `Flink, parallelism ${parallelism}`,
    time: () => cluster.timeMs(query.name, folder, parallelism),
    async finish() {
      const digest = new BagDigest();
      for (const row of await cluster.rows(query.name, folder, parallelism)) digest.add(row);
      return { [query.name]: digest.toString() };
    },
  }));
  const [laps] = await race(sameEachRound(files, options.rounds), [millrace, ...flinks]);
  const [better] = flinks.toSorted((a, b) => median(laps.timesMs[a.name]) - median(laps.timesMs[b.name]));
  return {
    title: `${query.name}, ${query.title}`,
    notes: [
      `${formatCount(files.length)} rows of ${query.streams.join(" and ")}, from CSV.`,
      "Millrace starts cold and writes its output. Flink is warm and discards it. Neither's start-up counts.",
    ],
    figures: [...throughputs(laps), speedRatio(laps, millrace.name, better.name, TARGET)],
  };
}

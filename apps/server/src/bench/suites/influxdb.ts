import { openDuckDb, quoteText } from "@millrace/engine";
import { formatCount } from "@millrace/shared/counts";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { EXAMPLES_DIR } from "../../locations.ts";
import { atLeast, figure, speedRatio, throughputs, type Laps, type Section } from "../figures.ts";
import { runExample, type FileRun } from "../files/file-runs.ts";
import { inFolder } from "../in-folder.ts";
import { ArchivingJob } from "../influxdb/archiving-job.ts";
import { Influxd } from "../influxdb/influxd.ts";
import { BATCH_POINTS, Points, SENSORS, WRITERS } from "../influxdb/points.ts";
import { checkAgreement, type Hourly } from "../influxdb/store.ts";
import type { BenchOptions, Part } from "../suite.ts";

const POINTS = 10_000_000;
const MAX_QUERY_ROUNDS = 5;
const FLIGHTS = 3_000_000;
const FLIGHTS_PATH = join(EXAMPLES_DIR, "..", "node_modules", "vega-datasets", "data", "flights-3m.parquet");
const MAX_FLIGHT_ROUNDS = 3;
const NAMES = ["Millrace", "InfluxDB"] as const;

async function besideInfluxDb(folder: string, { rounds, scale }: BenchOptions): Promise<Section> {
  const version = Influxd.version();
  mkdirSync(join(folder, "influxdb"));
  const stores = {
    Millrace: new ArchivingJob(join(folder, "millrace")),
    InfluxDB: new Influxd(join(folder, "influxdb")),
  };
  const points = await Points.make(join(folder, "points"), Math.ceil((POINTS * scale) / BATCH_POINTS));
  const newTimes = (): Record<string, number[]> => ({ Millrace: [], InfluxDB: [] });
  const [ingestMs, queryMs, sizes] = [newTimes(), newTimes(), newTimes()];
  try {
    // One after the other, or the work that one does in the background would fall in the other's time.
    for (const name of NAMES) {
      await stores[name].start();
      const startMs = performance.now();
      await stores[name].ingest(points);
      ingestMs[name].push(performance.now() - startMs);
      sizes[name].push((await stores[name].compact()) / points.count);
    }
    for (let round = -1; round < Math.min(rounds, MAX_QUERY_ROUNDS); round++) {
      const answers: Hourly[] = [];
      for (const name of NAMES) {
        const startMs = performance.now();
        answers.push(await stores[name].hourly(points.endMs));
        if (round >= 0) queryMs[name].push(performance.now() - startMs);
      }
      checkAgreement(answers[0], answers[1], points.count);
    }
  } finally {
    await Promise.all([points.close(), ...NAMES.map((name) => stores[name].close())]);
  }

  const lapsOf = (timesMs: Laps["timesMs"]): Laps => ({ stage: "", events: [points.count], timesMs });
  return {
    title: `${formatCount(points.count)} points of ${SENSORS} sensors, beside InfluxDB ${version}, both durable`,
    notes: [
      `${WRITERS} writers send ${formatCount(BATCH_POINTS)} points a request over loopback, and share the cores. It is done once.`,
      "Times include HTTP and parsing. Millrace's ingestion ends when SQL counts every point, InfluxDB's with its last answer.",
      "The query is the count, mean and maximum of a field for each hour and site, after compaction.",
    ],
    figures: [
      ...throughputs(lapsOf(ingestMs)).map((each) => ({ ...each, name: `ingestion, ${each.name}` })),
      { ...speedRatio(lapsOf(ingestMs), ...NAMES, atLeast(1.5)), name: "ingestion, Millrace ÷ InfluxDB" },
      ...NAMES.map((name) => figure(`hourly aggregate, ${name}`, "ms", queryMs[name])),
      { ...speedRatio(lapsOf(queryMs), ...NAMES, atLeast(3)), name: "hourly aggregate, speed of Millrace ÷ InfluxDB" },
      ...NAMES.map((name) => figure(`a point on disk, ${name}`, "bytes", sizes[name])),
    ],
  };
}

async function flightsThroughFleet(folder: string, { rounds, scale }: BenchOptions): Promise<Section> {
  const count = Math.ceil(FLIGHTS * Math.min(scale, 1));
  const path = count < FLIGHTS ? await firstFlights(join(folder, "flights.parquet"), count) : FLIGHTS_PATH;
  const runs: FileRun[] = [];
  while (runs.length < Math.min(rounds, MAX_FLIGHT_ROUNDS))
    runs.push(await runExample(folder, "fleet", `flights=${path}`));
  if (runs.some(({ events, outputHash }) => events !== count || outputHash !== runs[0].outputHash))
    throw new Error(`Runs of ${count} flights differ, or have other numbers of events`);
  return {
    title: `${formatCount(count)} flights of vega-datasets' flights-3m.parquet through the fleet example`,
    notes: ["A whole `millrace run`, from its start to the last line of output in a file."],
    figures: [
      figure(
        "time",
        "ms",
        runs.map(({ processMs }) => processMs),
      ),
      figure(
        "peak memory",
        "MB",
        runs.map(({ peakMb }) => peakMb),
      ),
    ],
  };
}

async function firstFlights(path: string, count: number): Promise<string> {
  const database = await openDuckDb();
  await (await database.connect()).run(`COPY (FROM ${quoteText(FLIGHTS_PATH)} LIMIT ${count}) TO ${quoteText(path)}`);
  database.closeSync();
  return path;
}

export const PARTS: readonly Part[] = [inFolder(besideInfluxDb), inFolder(flightsThroughFleet)];

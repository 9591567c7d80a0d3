import type { Rows } from "@millrace/engine";
import { LiveRun } from "./live-run.ts";
import { compileExample, cut, DEFAULT_BATCH_SIZE, generate, scaled, type Course, type Workload } from "./workload.ts";

/** The positions of the ledger's columns in its rows. */
export const COLUMN = { ts: 0, kind: 1, src: 2, dst: 3, srcAsset: 4, dstAsset: 5, amount: 6, assetAmount: 7 } as const;

export const PHASES = ["only deposits", "rising skew", "falling deposits", "rising aborts"];
export const STEPS_PER_PHASE = 3;

/** The cost of an operation, in microseconds. */
export type CostUs = 0 | 1 | 10;

/** At 10 µs a full batch takes a third of a second, which would leave time for too few of them. */
const COSTLY_BATCH_SIZE = 4096;
const PRELUDE_BATCHES = 20;
/** Batches for a round of about a tenth of a second. */
export const BATCHES_PER_ROUND: Readonly<Record<CostUs, number>> = { 0: 16, 1: 4, 10: 1 };

let hashRoundsPerUs: number | undefined;

export function costName(costUs: CostUs): string {
  return costUs === 0 ? "no work" : `${costUs} µs an operation`;
}

export async function ledgerWorkload(
  costUs: CostUs,
  scale: number,
  params: Workload["params"] = {},
): Promise<Workload> {
  const job = await compileExample("ledger");
  const batchSize = scaled(costUs === 10 ? COSTLY_BATCH_SIZE : DEFAULT_BATCH_SIZE, scale);
  const workload = { job, stream: "events", params, batchSize };
  if (costUs === 0) return workload;
  hashRoundsPerUs ??= await calibrate(workload);
  // The ledger does no work before the timestamp 0.
  const events = generate(workload, { events: PRELUDE_BATCHES * scaled(DEFAULT_BATCH_SIZE, scale), seed: 3 });
  const prelude = cut(startingAt(events, -events.length), events.length / 2);
  return { ...workload, prelude, params: { ...params, work: String(Math.round(costUs * hashRoundsPerUs)) } };
}

/** Times deposits with and without work. Noise only adds time, so the quickest round of each counts. */
async function calibrate(ledger: Workload): Promise<number> {
  const probe = { hashRounds: 10_000, events: 64, operationsPerEvent: 2, rounds: 60 };
  const quickestMs = async (work: number): Promise<number> => {
    const workload = { ...ledger, params: { work: String(work) }, batchSize: probe.events };
    const deposits = generate(workload, {
      events: probe.events * probe.rounds,
      settings: { deposits: "1", keys: "100" },
    });
    const run = new LiveRun(workload, "serial", 1);
    const timesMs: number[] = [];
    for (const segment of cut(deposits, probe.events)) timesMs.push(await run.time(segment));
    await run.end();
    return Math.min(...timesMs);
  };
  const workUs = ((await quickestMs(probe.hashRounds)) - (await quickestMs(0))) * 1000;
  return (probe.hashRounds * probe.events * probe.operationsPerEvent) / workUs;
}

/** The same events, with timestamps that count up from `first`, so that they can follow others. */
export function startingAt(rows: Rows, first: number): Rows {
  return withColumn(rows, COLUMN.ts, (row) => first + row);
}

export function withColumn(rows: Rows, column: number, valueAt: (row: number) => number): Rows {
  const values = new Float64Array(rows.length);
  for (let row = 0; row < rows.length; row++) values[row] = valueAt(row);
  return { length: rows.length, columns: rows.columns.with(column, values) };
}

/** The four phases, each a stage. A short pass through all of them warms up every path of the code. */
export function dynamicCourse(workload: Workload, segmentSize: number, segmentsPerStep: number): Course {
  const steps = PHASES.length * STEPS_PER_PHASE;
  const warmUp = generate(workload, { name: "dynamic", events: steps * Math.ceil(segmentSize / 2), seed: 2 });
  const events = generate(workload, { name: "dynamic", events: steps * segmentsPerStep * segmentSize, seed: 1 });
  const phases = cut(startingAt(events, warmUp.length), events.length / PHASES.length);
  const stages = phases.map((rows, at) => ({ name: PHASES[at], segments: cut(rows, segmentSize) }));
  return { workload, warmUp: cut(warmUp, segmentSize), stages };
}

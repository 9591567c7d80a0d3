import { formatCount } from "@millrace/shared/counts";
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { DEFAULT_INVOCATION_SETTINGS, predictInvocation } from "@millrace/shared";
import { atLeast, atMost, figure, median, type Figure, type Section } from "../figures.ts";
import { BareDriver } from "../invocation/bare-driver.ts";
import type { DelayProxyData } from "../invocation/delay-proxy.ts";
import { scattered, type Caller, type InvokeRun } from "../invocation/invoke-run.ts";
import { CONNECTIONS, raceCallers, ratio, startSchemes, type Times } from "../invocation/scheme-race.ts";
import { ThrowawayPostgres } from "../invocation/throwaway-postgres.ts";
import type { BenchOptions, Part } from "../suite.ts";
import { scaled } from "../workload.ts";

const PROXY_DELAY_MS = 5;
const TABLE_ROWS = [1000, 20_000];
const INTERVALS_MS = [0, 1, 2, 4, 6, 8, 10, 20, 30];
const SATURATING_CALLS = 10_000;
/** Many short turns, so that a slow spell of the machine falls on all alike. */
const TURNS_PER_ROUND = 3;
const SATURATING_STSI_CALLS = 30;
/** Calls that wait their turn, or for their event, take so long that fewer must do. */
const WAITING_CALLS = 100;
const MOST_PACED_ROUNDS = 3;
const LONGEST_PACED_LAP_MS = 600;
const UNPACED_CALLS = 5000;
const { maxInFlight: W } = DEFAULT_INVOCATION_SETTINGS;
const LOOKUP_COLUMNS = ["name", "price"];

const lookups = (count: number, rows: number): object[] => scattered(count, 1, rows).map((id) => ({ id }));

/** Calls a second of each caller in each round, with all events there from the start. The first round is a warm-up. */
async function saturate(
  callers: Caller[],
  events: object[],
  columns: string[],
  { rounds, scale }: BenchOptions,
): Promise<Times> {
  const eventsFor = (name: string): object[] =>
    name === "stsi" ? events.slice(0, scaled(SATURATING_STSI_CALLS, scale)) : events;
  const times = await raceCallers(callers, ({ name }) => eventsFor(name), {
    intervalMs: 0,
    rounds: rounds + 1,
    columns,
  });
  const rates = Object.entries(times).map(([name, all]) => [
    name,
    all.slice(1).map((ms) => (1000 * eventsFor(name).length) / ms),
  ]);
  return Object.fromEntries(rates) as Times;
}

function rateFigures(rates: Times): Figure[] {
  return Object.entries(rates).map(([name, samples]) => figure(name, "events/s", samples));
}

function adaptiveRatio({ adaptive, stsi, opatsi }: Times): Figure {
  const better = median(stsi) > median(opatsi) ? stsi : opatsi;
  return ratio("adaptive ÷ the better of stsi and opatsi", adaptive, better, atLeast(0.9));
}

async function* lookupSections(url: string, rows: number, options: BenchOptions): AsyncIterable<Section> {
  const runs = await startSchemes(url, { rows: String(rows) });
  const driver = await BareDriver.connect(url, CONNECTIONS);
  const events = lookups(scaled(SATURATING_CALLS, options.scale), rows);
  const rates = await saturate([...runs, driver], events, LOOKUP_COLUMNS, {
    ...options,
    rounds: TURNS_PER_ROUND * options.rounds,
  });
  yield {
    title: `lookups in ${formatCount(rows)} rows, saturated`,
    notes: [
      `PostgreSQL behind a loopback proxy that holds replies for ${PROXY_DELAY_MS} ms; ${CONNECTIONS} connections, W = ${W}.`,
      `A turn is ${formatCount(events.length)} calls, fewer for stsi, and a round ${TURNS_PER_ROUND} turns. The paper has atsi at 35× stsi.`,
    ],
    figures: [
      ...rateFigures(rates),
      ratio("atsi ÷ stsi", rates.atsi, rates.stsi, atLeast(60)),
      ratio("atsi ÷ bare driver", rates.atsi, rates[driver.name], atLeast(0.85)),
      ratio("opatsi ÷ atsi", rates.opatsi, rates.atsi, atLeast(0.95)),
      adaptiveRatio(rates),
    ],
  };
  const callMs = await driver.callMs(events.slice(0, scaled(WAITING_CALLS, options.scale)));
  for (const intervalMs of INTERVALS_MS) yield await againstModel(runs, rows, intervalMs, { callMs, rates }, options);
  await Promise.all([...runs, driver].map((caller) => caller.close()));
}

async function againstModel(
  runs: InvokeRun[],
  rows: number,
  intervalMs: number,
  { callMs, rates: saturated }: { callMs: number; rates: Times },
  { rounds, scale }: BenchOptions,
): Promise<Section> {
  const paced = Math.min(WAITING_CALLS, LONGEST_PACED_LAP_MS / intervalMs);
  const callsOf = (name: string): number => scaled(intervalMs === 0 && name !== "stsi" ? UNPACED_CALLS : paced, scale);
  const times = await raceCallers(runs, ({ name }) => lookups(callsOf(name), rows), {
    intervalMs,
    rounds: intervalMs === 0 ? rounds : Math.min(rounds, MOST_PACED_ROUNDS),
    columns: LOOKUP_COLUMNS,
  });
  const figures = runs.flatMap(({ name }) => {
    const calls = callsOf(name);
    const { syncMs, asyncMs } = predictInvocation(calls, { intervalMs, transactionMs: callMs, roundTripMs: 0 });
    const boundedMs = (calls - 1) * Math.max(intervalMs, callMs / W, 1000 / median(saturated[name])) + callMs;
    const modelMs = name === "stsi" ? syncMs : boundedMs;
    const beside = name === "stsi" ? "equation 1" : `equation 2: ${asyncMs.toFixed(1)} ms`;
    const offBy = (100 * Math.abs(median(times[name]) - modelMs)) / modelMs;
    return [
      figure(`${name}, N = ${formatCount(calls)}`, "ms", times[name]),
      figure(`  off the model's ${modelMs.toFixed(1)} ms (${beside})`, "%", [offBy], atMost(15)),
    ];
  });
  const rates = Object.entries(times).map(([name, all]) => [name, all.map((ms) => callsOf(name) / ms)]);
  const adaptive = runs
    .find(({ name }) => name === "adaptive")
    ?.run.invocations()
    .at(0);
  return {
    title: `lookups in ${formatCount(rows)} rows, i = ${intervalMs} ms`,
    notes: [
      `t + d = ${callMs.toFixed(2)} ms, by the bare driver. Calls that overlap: (N − 1)·max(i, (t + d)/W, c) + t + d, with c as saturated.`,
      ...(adaptive ? [`adaptive ended on ${adaptive.scheme}; switches so far: ${adaptive.switches}.`] : []),
    ],
    figures: [...figures, adaptiveRatio(Object.fromEntries(rates) as Times)],
  };
}

async function heavierCalls(url: string, mode: "join" | "archive", options: BenchOptions): Promise<Section> {
  const [rows] = TABLE_ROWS;
  const runs = await startSchemes(url, { rows: String(rows), mode });
  const columns = mode === "join" ? ["maker", "country", "reviews", "stars"] : ["id", "rowCount"];
  const rounds = Math.min(options.rounds, MOST_PACED_ROUNDS);
  const rates = await saturate(runs, lookups(scaled(UNPACED_CALLS, options.scale), rows), columns, {
    ...options,
    rounds,
  });
  await Promise.all(runs.map((run) => run.close()));
  return {
    title: mode === "join" ? "a join of four tables, saturated" : "an insert and an update with a key, saturated",
    notes: mode === "join" ? [] : ["Each write also stores its id and result. The server doesn't wait for its disk."],
    figures: [
      ...rateFigures(rates),
      ratio("atsi ÷ stsi", rates.atsi, rates.stsi),
      ratio("opatsi ÷ atsi", rates.opatsi, rates.atsi),
    ],
  };
}

async function* behindProxy(options: BenchOptions): AsyncIterable<Section> {
  const postgres = await ThrowawayPostgres.create();
  const workerData: DelayProxyData = { port: postgres.port, delayMs: PROXY_DELAY_MS };
  const proxy = new Worker(new URL("../invocation/delay-proxy.js", import.meta.url), { workerData });
  try {
    const [port] = (await once(proxy, "message")) as [number];
    for (const rows of TABLE_ROWS) yield* lookupSections(postgres.url(port), rows, options);
    for (const mode of ["join", "archive"] as const) yield await heavierCalls(postgres.url(port), mode, options);
  } finally {
    await proxy.terminate();
    await postgres.remove();
  }
}

export const PARTS: readonly Part[] = [behindProxy];

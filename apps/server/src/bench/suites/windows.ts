import { formatCount } from "@millrace/shared/counts";
import { performance } from "node:perf_hooks";
import { startRun, type Rows } from "@millrace/engine";
import { atMost, figure, type Section } from "../figures.ts";
import { bidsBetween, compileQueries } from "../queries/bids.ts";
import type { BenchOptions, Part } from "../suite.ts";
import { scaled } from "../workload.ts";

const SMALL_WINDOW_ROWS = 10_000;
const GROWTH = 10;
const WARM_UP_ROWS = 200_000;
const TIMED_ROWS = 300_000;
const MAX_ROUNDS = 5;

const QUERIES: Record<string, (window: string) => string> = {
  "filter and sum": (window) => `Select Istream(Sum(price)) From Bid ${window} Where price > 500000`,
  "min and max for each key": (window) =>
    `Select Istream(bidder, Min(price), Max(price)) From Bid ${window} Group By bidder`,
  "equi-join": (window) =>
    `Select Istream(A.price, B.price As other) From Bid ${window} As A, Bid ${window} As B Where A.item = B.item And A.bidder < 5 And B.bidder >= 5`,
  "top 10": (window) => `Select Istream(item, price) From Bid ${window} Order By price Desc Limit 10`,
};

/** There are as many items as rows in the window, so that a row of the join has as many matches in either size. */
async function nanosecondsPerRow(query: string, windowRows: number, scale: number): Promise<number> {
  const [warmUpRows, timedRows] = [scaled(WARM_UP_ROWS, scale), scaled(TIMED_ROWS, scale)];
  const [warmUp, timed] = [
    bidsBetween(0, warmUpRows, windowRows),
    bidsBetween(warmUpRows, warmUpRows + timedRows, windowRows),
  ];
  let startMs = 0;
  function* bids(): Iterable<Rows> {
    yield* warmUp;
    startMs = performance.now();
    yield* timed;
  }
  const job = await compileQueries([query]);
  const { outputRows } = await startRun(job, { inputs: { Bid: { kind: "rows", rows: bids() } } }).finished;
  if (outputRows === 0) throw new Error(`This gave no output: ${query}`);
  return (1e6 * (performance.now() - startMs)) / timedRows;
}

async function* growingWindow(name: string, { rounds, scale }: BenchOptions): AsyncIterable<Section> {
  const sizes = [1, GROWTH].map((factor) => factor * scaled(SMALL_WINDOW_ROWS, scale));
  const [small, large]: number[][] = [[], []];
  for (let round = 0; round < Math.min(rounds, MAX_ROUNDS); round++) {
    small.push(await nanosecondsPerRow(QUERIES[name](`[Range ${sizes[0]}]`), sizes[0], scale));
    large.push(await nanosecondsPerRow(QUERIES[name](`[Range ${sizes[1]}]`), sizes[1], scale));
  }
  yield {
    title: `${name}, as the window grows ${GROWTH}-fold`,
    notes: [
      "Time for each element once the window is full, from rows in memory to output rows in memory. Each is an instant of its own.",
    ],
    figures: [
      figure(`${formatCount(sizes[0])} rows`, "ns", small),
      figure(`${formatCount(sizes[1])} rows`, "ns", large),
      figure(
        "large ÷ small",
        "×",
        large.map((time, round) => time / small[round]),
        atMost(1.5),
      ),
    ],
  };
}

export const PARTS: readonly Part[] = Object.keys(QUERIES).map((name) => (options) => growingWindow(name, options));

import { formatCount } from "@millrace/shared/counts";
import { setImmediate } from "node:timers/promises";
import { startRun, type Rows, type Run } from "@millrace/engine";
import { atMost, figure, type Section } from "../figures.ts";
import { bidsBetween, compileQueries } from "../queries/bids.ts";
import type { BenchOptions, Part } from "../suite.ts";
import { scaled } from "../workload.ts";

const QUERIES = 100;
const WINDOW_ROWS = 50_000;
const ITEMS = 100;
const AGGREGATES = ["Sum(price)", "Avg(price)", "Count(*)", "Stddev(price)", "Max(price)"];

/** No two are equal. They are reported once a window, so that printing them isn't the work. */
function queryOf(number: number, rangeRows: number): string {
  const aggregate = AGGREGATES[number % AGGREGATES.length];
  return `CREATE QUERY q${number} AS Select Rstream(bidder, ${aggregate} As figure) From Bid [Range ${rangeRows}]
    Where price >= ${1000 * number} And item < ${ITEMS - (number % 7)} Group By bidder Every ${rangeRows};`;
}

function synopsisBytesOf(run: Run): number {
  return run.queries.operators().reduce((sum, { synopsisBytes }) => sum + synopsisBytes, 0);
}

/** `declared` are in the job, and `registered` are added one by one while the first window fills. */
async function measure(
  rangeRows: number,
  declared: readonly string[],
  registered: readonly string[],
): Promise<{ sizeBytes: number; answer: number }> {
  async function* bids(): AsyncIterable<Rows> {
    const step = Math.floor(rangeRows / QUERIES);
    for (const [at, text] of registered.entries()) {
      yield* bidsBetween(at * step, (at + 1) * step, ITEMS);
      await setImmediate();
      await run.queries.register(text);
    }
    for (const rows of bidsBetween(registered.length * step, 3 * rangeRows + 1, ITEMS)) {
      yield rows;
      await setImmediate();
    }
  }
  let answer = 0;
  const run = startRun(await compileQueries(declared), {
    inputs: { Bid: { kind: "rows", rows: bids() } },
    onOutput(slices) {
      for (const { rows, from, to } of slices)
        for (let row = from; row < to; row++)
          if (rows.time[row] === 3 * rangeRows) answer += rows.columns[1][row] as number;
    },
  });
  await run.finished;
  return { sizeBytes: synopsisBytesOf(run), answer };
}

async function* sharedWindow({ scale }: BenchOptions): AsyncIterable<Section> {
  const rangeRows = Math.max(QUERIES, scaled(WINDOW_ROWS, scale));
  const all = Array.from({ length: QUERIES }, (_, number) => queryOf(number, rangeRows));
  const one = await measure(rangeRows, all.slice(0, 1), []);
  const together = await measure(rangeRows, all, []);
  const oneByOne = await measure(rangeRows, all.slice(0, 1), all.slice(1));
  if (together.answer !== oneByOne.answer)
    throw new Error(`The last reports add up to ${together.answer} if declared, but ${oneByOne.answer} if registered`);
  yield {
    title: `${QUERIES} queries over one window of ${formatCount(rangeRows)} rows`,
    notes: [
      "Each has its own filter, and one of five aggregates for each of ten groups. The figures are the engine's count of all synopses.",
      "Registered queries are measured once each has run for longer than its window.",
      "They share a second window, since that of the first query was narrowed to its own rows and columns.",
    ],
    figures: [
      figure("one query", "kB", [one.sizeBytes / 1000]),
      figure(`${QUERIES} in the job`, "kB", [together.sizeBytes / 1000]),
      figure(`${QUERIES} registered one by one`, "kB", [oneByOne.sizeBytes / 1000]),
      figure("in the job ÷ one", "×", [together.sizeBytes / one.sizeBytes], atMost(2)),
      figure("registered ÷ one", "×", [oneByOne.sizeBytes / one.sizeBytes]),
    ],
  };
}

export const PARTS: readonly Part[] = [sharedWindow];

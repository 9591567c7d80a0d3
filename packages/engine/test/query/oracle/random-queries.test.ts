// MILLRACE_PROPERTY_RUNS sets the number of jobs, and MILLRACE_SEED the seed of the first.
import { SCHEDULERS } from "@millrace/shared";
import { expect, test } from "vitest";
import { SPREADS } from "./aggregates.ts";
import { describeFailure, randomCase, shrink } from "./cases.ts";
import { checkCase } from "./compare.ts";
import { SET_OPERATIONS } from "./relations.ts";

const RUNS = Number(process.env.MILLRACE_PROPERTY_RUNS ?? 200);
const SEED = Number(process.env.MILLRACE_SEED ?? 1);

const WINDOWS = ["unbounded", "range", "now", "slide", "session", "rows", "rows with slide", "partitioned rows"];
const SUBQUERIES = ["Exists", "Not Exists", "In", "Not In", "scalar subquery", "first row", "Any or All"];
const MUST_MEET = [
  ...[...WINDOWS, "partitioned rows with range", "on a view", "on a subquery"].map((kind) => `window ${kind}`),
  ...["table", "timestamped table", "view", "With", "subquery in From", "shared plan"],
  ...["case", "cast", "like", "division", "is null", "in list", "Ts"],
  ...["comma join", "Inner Join", "Left Join", "Right Join", "Full Join", "inequality link"],
  ...["Group By", "Having", "Distinct", "distinct aggregate", "aggregate filter"],
  ...["Count(*)", "Count", "Sum", "Avg", "Min", "Max", ...SPREADS],
  ...SET_OPERATIONS,
  ...SUBQUERIES.flatMap((kind) => [kind, `correlated ${kind}`]),
  ...["Limit", "Row_Number", "Rank", "Dense_Rank"],
  ...["Istream", "Dstream", "Rstream", "Rstream with Slide", "Every"],
  ...["filter and project", "default Istream", "relation output"],
  ...SCHEDULERS,
];

test("random queries give what SQLite recomputes at each instant", { timeout: 120_000 + RUNS * 1000 }, async () => {
  const met = new Set();
  let checked = 0;
  for (let seed = SEED; seed < SEED + RUNS; seed++) {
    const given = randomCase(seed);
    const features = await checkCase(given).catch(async (error) => {
      throw new Error(describeFailure(seed, await shrink(given, error)));
    });
    if (features === null) continue;
    checked++;
    for (const feature of [...features, ...given.schedules.map(({ scheduler }) => scheduler)]) met.add(feature);
  }
  expect(MUST_MEET.filter((feature) => !met.has(feature))).toEqual([]);
  expect(checked).toBeGreaterThan(0.9 * RUNS);
});

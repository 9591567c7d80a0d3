import { join } from "node:path";
import { expect, test } from "vitest";
import { Database } from "../src/catalog/database.ts";
import { JobStore } from "../src/catalog/job-store.ts";
import { MetricStore } from "../src/catalog/metric-store.ts";
import { RunStore } from "../src/catalog/run-store.ts";
import { RateHistory } from "../src/runs/rate-history.ts";
import { newDir } from "./harness.ts";

test("a long run's samples stay bounded, cover it evenly and end with the newest", () => {
  const database = Database.open(join(newDir(), "catalog.db"));
  const job = new JobStore(database).create({ name: "a", language: "cql", source: "", example: null });
  const run = new RunStore(database).create(job.id, { jobVersion: job.version, source: "", setup: {} }, {});
  const metrics = new MetricStore(database);
  for (let id = 1; id <= 2102; id++) metrics.add(run.id, { sample: { id }, queries: null });
  const everyFourth = Array.from({ length: 526 }, (_, at) => 1 + 4 * at);
  expect(metrics.samples(run.id).map(({ id }) => id)).toEqual([...everyFourth, 2102]);
  database.close();
});

test("a sparkline covers a whole run in at most 40 rates", () => {
  const history = new RateHistory();
  for (let second = 1; second <= 1000; second++) history.add(second * 1000, second <= 500 ? second : 3 * second - 1000);
  const rates = history.rates();
  expect(rates.length).toBeLessThanOrEqual(40);
  expect([rates[0], rates[Math.floor(rates.length * 0.4)], rates[Math.ceil(rates.length * 0.6)], rates.at(-1)]).toEqual(
    [1, 1, 3, 3],
  );
});

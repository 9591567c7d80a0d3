import { histogramOfSorted } from "@millrace/shared";
import fc from "fast-check";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Database } from "../src/catalog/database.ts";
import { JobStore } from "../src/catalog/job-store.ts";
import { MetricStore } from "../src/catalog/metric-store.ts";
import { RunStore } from "../src/catalog/run-store.ts";
import { RecentFigures } from "../src/history/recent-figures.ts";
import { SpanMeter } from "../src/history/span-meter.ts";
import { NO_COUNTS } from "../src/history/span.ts";
import { History } from "../src/services/history.ts";
import { newDir } from "./harness.ts";
import { seededRandom } from "../../../packages/engine/test/support/faulty-disk.ts";

const START_AT = Date.UTC(2026, 0, 5);
const WEEK_MS = 7 * 86_400_000;
/** A real week has three million reports. Most of these are further apart, but for those of the last ten minutes. */
const REPORTS = Number(process.env.MILLRACE_HISTORY_REPORTS ?? 6000);

function catalog() {
  const database = Database.open(join(newDir(), "catalog.db"));
  const job = new JobStore(database).create({ name: "a", language: "cql", source: "", example: null });
  const runs = new RunStore(database);
  const { id } = runs.create(job.id, { jobVersion: job.version, source: "", setup: {} }, {});
  const metrics = new MetricStore(database);
  return { database, id, metrics, history: new History({ runs, metrics }, async () => []) };
}

const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);
const highest = (items, of) => items.reduce((most, item) => Math.max(most, of(item)), 0);

/** A run with one batch for each report, and with crashes that set its totals back. Gives all that happened. */
function simulateWeek({ id, metrics }, random) {
  const [reports, totals] = [[], { ...NO_COUNTS }];
  let [now, meter, crashes, mostSpans] = [START_AT, null, 0, 0];
  const start = () => {
    meter = new SpanMeter(
      { totals: () => totals },
      metrics.counted(id),
      () => {},
      () => now,
    );
    meter.start();
  };
  start();
  while (now < START_AT + WEEK_MS) {
    const isLate = now > START_AT + WEEK_MS - 1_200_000;
    const durationMs = 200 + Math.floor(isLate ? 600 * random() : ((2 * WEEK_MS) / REPORTS) * random());
    now += durationMs;
    const scale = random() < 0.001 ? 1000 : 1;
    const latencies = Array.from({ length: 1 + Math.floor(random() * 20) }, () => scale * 2 ** (8 * random() - 4));
    latencies.sort((a, b) => a - b);
    const reached = Math.max(reports.at(-1)?.reached ?? 0, (totals.events += scale * latencies.length));
    const batch = { id: reports.length + 1, strategy: random() < 0.2 ? "serial" : "tstream", endedAtMs: 1e6 };
    const timeMs = { useful: latencies.length, construction: 2, exploration: 0, abort: 1 };
    const histogram = histogramOfSorted(latencies.length, (rank) => latencies[rank]);
    meter.addBatch({ ...batch, timeMs, latencyMs: { max: latencies.at(-1) } }, histogram);
    metrics.add(id, { spans: meter.take(), totals, latest: null, queries: null });
    reports.push({
      ...batch,
      at: now,
      durationMs,
      latencies,
      reached,
      events: reached - (reports.at(-1)?.reached ?? 0),
    });
    if (reports.length % 500 === 0) {
      metrics.spans.thin(id);
      mostSpans = Math.max(mostSpans, metrics.spans.slowestBatches(id).length);
    }
    if (random() < 6 / REPORTS && !isLate) {
      [now, totals.events] = [now + 600_000 * random(), Math.max(0, totals.events - 50)];
      crashes++;
      start();
    }
  }
  metrics.spans.thin(id);
  return { reports, totals, crashes, mostSpans };
}

/** Each point must say what the reports within it, taken one by one, add up to. */
function expectTrue(points, reports) {
  let next = reports.findIndex(({ at }) => at > points[0].fromAt);
  for (const { toAt, events, peakRates, batches, latencyMs } of points) {
    const own = [];
    while (reports[next]?.at <= toAt) own.push(reports[next++]);
    const latencies = own.flatMap((report) => report.latencies).sort((a, b) => a - b);
    const errors = [50, 95, 99].map((percent) => {
      const exact = latencies[Math.ceil((percent / 100) * latencies.length) - 1];
      return Math.abs(latencyMs.transactions[`p${percent}`] / exact - 1);
    });
    const { count, slowest, timeMs, strategies } = batches;
    const peakRate = highest(own, (report) => (1000 * report.events) / report.durationMs);
    const isTrue =
      Math.max(...errors) < 0.045 &&
      latencyMs.transactions.max === latencies.at(-1) &&
      reports[slowest.id - 1].latencies.at(-1) === latencies.at(-1) &&
      events === sum(own, (report) => report.events) &&
      Math.abs(peakRates.events - peakRate) <= 1e-5 * peakRate &&
      count === own.length &&
      timeMs.useful === latencies.length &&
      (strategies.serial ?? 0) === own.filter(({ strategy }) => strategy === "serial").length;
    if (!isTrue) expect.fail(JSON.stringify({ events, peakRates, batches, latencyMs, own }));
  }
}

test("a week's history stays bounded and recent in detail, with true totals, peaks and percentiles", () => {
  let crashes = 0;
  const week = fc.property(fc.nat(), fc.integer({ min: 10, max: 30 }), (seed, power) => {
    const opened = catalog();
    const { id, history, database } = opened;
    const { reports, totals, mostSpans, ...seen } = simulateWeek(opened, seededRandom(seed));
    crashes += seen.crashes;

    const { points, extent } = history.range({ runId: id });
    expect(extent).toEqual({ fromAt: START_AT, toAt: reports.at(-1).at });
    expect(reports.length).toBeGreaterThan(5000);
    expect(Math.max(mostSpans, points.length)).toBeLessThan(2100);
    expect(sum(points, ({ events }) => events)).toBe(totals.events);
    expectTrue(points, reports);
    const merged = points.filter(({ batches }) => batches.count > 1);
    const ageOf = (point) => extent.toAt - point.toAt;
    expect(merged.filter((point) => ageOf(point) < 25_000)).toEqual([]);
    for (const point of merged)
      expect(point.toAt - reports[point.batches.firstId - 1].at).toBeLessThan(ageOf(point) / 64);

    const [stepMs, fromAt] = [2 ** power, extent.toAt - 200 * 2 ** power];
    const coarse = history.range({ runId: id, fromAt, stepMs }).points;
    expect(coarse.length).toBeLessThanOrEqual(201);
    expectTrue(coarse, reports);
    database.close();
  });
  fc.assert(week, { seed: 1, numRuns: 2, endOnFailure: true });
  expect(crashes).toBeGreaterThan(0);
});

test("a clock that is set back loses no span, and a crash unlinks the batches that it undid", () => {
  const { database, id, metrics, history } = catalog();
  for (const batch of [1, 2]) {
    let now = START_AT;
    const meter = new SpanMeter(
      { totals: () => ({ ...NO_COUNTS, events: batch }) },
      metrics.counted(id),
      () => {},
      () => now,
    );
    meter.addBatch({ id: batch, strategy: "serial", endedAtMs: 5000, timeMs: {}, latencyMs: { max: 1 } }, [[0, 1]]);
    now += 1000;
    metrics.add(id, { spans: meter.take(), totals: meter.reached, latest: null, queries: null });
  }
  metrics.spans.forgetBatchesAfter(id, 1);
  expect(history.range({ runId: id }).points).toMatchObject([
    { fromAt: START_AT - 5000, toAt: START_AT + 1000, events: 1, batches: { slowest: { id: 1 } } },
    { fromAt: START_AT + 1000, toAt: START_AT + 7000, events: 1, batches: { slowest: null } },
  ]);
  for (let mark = 1; mark <= 520; mark++) metrics.mark(id, "pause", String(mark));
  const { marks } = history.range({ runId: id });
  expect([marks.length, marks.at(-1).text]).toEqual([500, "520"]);
  database.close();
});

test("a sparkline covers a whole run in at most 40 rates, beside the p99 of its last seconds", () => {
  const recent = new RecentFigures();
  for (let second = 1; second <= 1000; second++) {
    const transactions =
      second > 990 ? { histogram: [[24, 100]], maxMs: 7.5 } : { histogram: [[80, 100]], maxMs: 1000 };
    const [fromAt, toAt] = [second * 1000 - 1000, second * 1000];
    recent.add([
      { fromAt, toAt, events: second <= 500 ? 1 : 3, invocations: [], latencies: { transactions, queries: null } },
    ]);
  }
  const { sparkline, latencyP99Ms } = recent.summary;
  expect(sparkline.length).toBeLessThanOrEqual(40);
  expect([0, 0.4, 0.6, 0.99].map((share) => sparkline[Math.floor(sparkline.length * share)])).toEqual([1, 1, 3, 3]);
  expect(latencyP99Ms).toBe(7.5);
});

test("an invoke operator's latencies are merged into its points, and give its job's p99", () => {
  const { database, id, metrics, history } = catalog();
  let now = START_AT;
  const run = { totals: () => NO_COUNTS, settings: {} };
  const meter = new SpanMeter(
    run,
    NO_COUNTS,
    () => {},
    () => now,
  );
  const recent = new RecentFigures();
  meter.start();
  for (const [count, latencyMs] of [
    [90, 2],
    [0, 0],
    [10, 64],
  ]) {
    now += 250;
    const record = { operator: "ask", atMs: now - START_AT, scheme: "opatsi", calls: 0, failed: 0, times: null };
    meter.addInvocation(
      record,
      count ? { histogram: histogramOfSorted(count, () => latencyMs), maxMs: latencyMs } : null,
    );
    const spans = meter.take();
    recent.add(spans);
    metrics.add(id, { spans, totals: NO_COUNTS, latest: null, queries: null });
  }
  const [{ p50, p95, max }] = history
    .range({ runId: id, stepMs: 2 ** 40 })
    .points.map((point) => point.invocations[0].latencyMs);
  expect([p50 / 2, p95 / 64, max / 64]).toEqual([expect.closeTo(1, 1), expect.closeTo(1, 1), 1]);
  expect(recent.summary.latencyP99Ms).toBe(p95);
  database.close();
});

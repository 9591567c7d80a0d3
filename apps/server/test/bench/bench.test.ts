import { describe, expect, test } from "vitest";
import { Digest } from "../../dist/bench/digest.js";
import { above, atLeast, atMost, figure, quantile, speedRatio, throughputs } from "../../dist/bench/figures.js";
import { formatSection } from "../../dist/bench/format.js";
import { LedgerLoop } from "../../dist/bench/ledger-loop.js";
import { ledgerWorkload } from "../../dist/bench/ledger-workload.js";
import { LiveRun } from "../../dist/bench/live-run.js";
import { race } from "../../dist/bench/race.js";
import { runSuite } from "../../dist/bench/run-bench.js";
import { SUITE_NAMES } from "../../dist/bench/suite.js";
import { predictedMs, serialFraction } from "../../dist/bench/suites/scaling.js";
import { steadyCourse } from "../../dist/bench/workload.js";

describe("figures", () => {
  const laps = { stage: "", events: [100, 100, 100], timesMs: { fast: [10, 10, 100], slow: [20, 30, 10] } };

  test("a ratio pairs the rounds, and its overall value counts the slow one", () => {
    expect(speedRatio(laps, "fast", "slow")).toMatchObject({ median: 2, min: 0.1, max: 3, overall: 0.5 });
    expect(throughputs(laps).map(({ median }) => median)).toEqual([10_000, 5000]);
    expect(quantile([40, 10, 30, 20], 0.5)).toBe(25);
  });

  test("a target is judged on the median, and a miss is printed", () => {
    const targets = [atLeast(2), atLeast(2.1), above(2), above(1.9), atMost(2), atMost(1.9)];
    const figures = targets.map((target) => figure("ratio", "×", [9, 2, 1], target));
    expect(figures.map(({ target }) => target.met)).toEqual([true, false, false, true, true, false]);
    expect(formatSection("suite", { title: "title", notes: [], figures })).toContain("at least 2.10×: MISSED");
  });

  test("Amdahl's law", () => {
    expect(serialFraction(100, 60)).toBeCloseTo(0.2);
    expect(predictedMs(100, 0.2, 8)).toBeCloseTo(30);
  });
});

describe("the check of answers", () => {
  test("a digest depends on every value and on their order", () => {
    const sequences = [[], [0], [0, 0], [1, 2], [2, 1], [1, 2.5], [1, NaN], ["ab", "c"], ["a", "bc"], [2 ** 40, 1]];
    const digests = sequences.map((values) => {
      const digest = new Digest();
      for (const value of values) digest.add(value);
      return digest.toString();
    });
    expect(new Set(digests).size).toBe(sequences.length);
  });

  test.each([
    [{ fee: "1" }, "table accounts"],
    [{ initial: "0" }, "output results"],
  ])("a ledger with %j is caught on %s", async (params, part) => {
    const course = steadyCourse(await ledgerWorkload(0, 0.01, params), 1, 1);
    const contenders = [new LedgerLoop([]), new LiveRun(course.workload, "serial")];
    await expect(race(course, contenders)).rejects.toThrow(`serial and plain loop disagree on ${part}`);
  });
});

// The other suites race every fixed choice many times over, which takes long at any size.
// That of InfluxDB needs influxd, and waits for its compaction. That of tracing loads eight engines.
const SLOW_SUITES = ["phases", "examples", "tracing", ...(process.env.MILLRACE_TEST_INFLUXD ? [] : ["influxdb"])];
const QUICK_SUITES = SUITE_NAMES.filter((name) => !SLOW_SUITES.includes(name));

test.each(QUICK_SUITES)("the %s suite runs at a small size, and its contenders agree", async (suite) => {
  const figures = [];
  await runSuite(suite, { rounds: 1, scale: 0.005 }, (section) => figures.push(...section.figures));
  expect(figures.length).toBeGreaterThan(0);
  expect(figures.filter(({ median }) => !Number.isFinite(median))).toEqual([]);
});

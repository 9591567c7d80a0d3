import { expect, test } from "vitest";
import { Adaptive } from "../src/transactions/adaptive/adaptive.ts";

const OPERATIONS = 4;

/** Drives the decision model on a simulated clock. The last tenth of the transactions cost `laterUs`. */
function simulate({ serialUs: firstUs, laterUs = firstUs, graphUs, graphCores, transactions }) {
  const adaptive = new Adaptive(2);
  const incumbents = [];
  let [elapsedMs, graphMs, serialMs] = [0, 0, 0];
  for (let done = 0; done < transactions;) {
    const { strategy, maxTransactions, limitMs, isMeasured, decision } = adaptive.choose();
    const serialUs = done < 0.9 * transactions ? firstUs : laterUs;
    const isSerial = strategy === "serial";
    const costUs = isSerial ? serialUs : graphUs(graphMs, serialUs);
    const length = Math.ceil(Math.min(10_240, maxTransactions, isSerial ? (1000 * limitMs) / costUs : Infinity));
    const durationMs = (length * costUs) / 1000;
    const result = {
      strategy,
      length,
      durationMs,
      operations: length * OPERATIONS,
      aborted: 0,
      functionMs: isMeasured ? (0.95 * serialUs) / OPERATIONS / 1000 : null,
      timeMs: { useful: (length * (serialUs + 0.4)) / 2000 },
      workers: [{}, {}],
      graph: null,
    };
    adaptive.observe(result, isMeasured ? durationMs * (isSerial ? 1 : graphCores) : Infinity);
    if (!decision.trial && incumbents.at(-1) !== strategy) incumbents.push(strategy);
    if (!isSerial) graphMs += durationMs;
    elapsedMs += durationMs;
    serialMs += (length * serialUs) / 1000;
    done += length;
  }
  return { incumbents, speedup: serialMs / elapsedMs };
}

test("outlasts a graph's cold code, and then keeps to that graph", () => {
  const graphUs = (ranMs) => (ranMs < 150 ? 9 : 2.4);
  const { incumbents, speedup } = simulate({ serialUs: 4, graphUs, graphCores: 1.9, transactions: 3e6 });
  expect(incumbents).toEqual(["serial", "signal/op/eager"]);
  expect(speedup).toBeGreaterThan(1.5);
});

test("loses little to its trials on a crowded machine", () => {
  const { incumbents, speedup } = simulate({ serialUs: 4, graphUs: () => 7, graphCores: 1, transactions: 250_000 });
  expect(incumbents).toEqual(["serial"]);
  expect(speedup).toBeGreaterThan(0.93);
});

test("meets a jump in cost while it coasts", () => {
  const graphUs = (_, serialUs) => serialUs / 2 + 0.8;
  const run = simulate({ serialUs: 0.2, laterUs: 40, graphUs, graphCores: 2, transactions: 1e6 });
  expect(run.incumbents).toEqual(["serial", "signal/op/eager"]);
  expect(run.speedup).toBeGreaterThan(1.75);
});

test("never tries a graph for cheap functions", () => {
  const { speedup } = simulate({ serialUs: 0.2, graphUs: () => 0.6, graphCores: 2, transactions: 1_024_000 });
  expect(speedup).toBeCloseTo(1, 6);
});

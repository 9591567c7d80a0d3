import { DEFAULT_QUERY_SETTINGS } from "@millrace/shared";
import { expect, test } from "vitest";
import { OperatorScheduler } from "../../../src/query/scheduling/operator-scheduler.ts";
import { chainRates, memoryStep } from "../../../src/query/scheduling/progress-chart.ts";

/** Operators in a row, each `[name, cost of a row, selectivity, arrival of its oldest row]`. The last ends a query. */
function path(firstPlace, ...steps) {
  const operators = steps.map(([name, rowCostMs, selectivity, arrivedMs], at) => ({
    name,
    place: firstPlace + at,
    profile: { rowCostMs, selectivity },
    rowBytesIn: 100,
    rowBytesOut: 100,
    readers: [],
    outlets: at === steps.length - 1 ? 1 : 0,
    oldestArrivalMs: arrivedMs,
    waiting: () => [{ rows: 1, arrivedMs }],
  }));
  operators.slice(1).forEach((operator, at) => operators[at].readers.push(operator));
  return operators;
}

const OPERATORS = [
  ...path(0, ["keeps", 1, 0.9, 40], ["drops", 1, 0.1, 30], ["costly", 50, 1, 10]),
  ...path(3, ["alone", 5, 1, 20]),
];

function schedulerOf(scheduler, nowMs = 50, latencyBoundMs = 1000) {
  const chooser = new OperatorScheduler();
  chooser.setOperators(OPERATORS);
  for (const operator of OPERATORS) chooser.offer(operator);
  chooser.review(nowMs, { ...DEFAULT_QUERY_SETTINGS, scheduler, latencyBoundMs });
  return chooser;
}

const orderOf = (chooser) => OPERATORS.map(() => chooser.take().name).join(" ");

test("a chain ends at a corner of the progress chart's lower envelope", () => {
  const rates = chainRates(OPERATORS, memoryStep);
  // The first two together leave 9 of 100 bytes, after 1 + 0.9 ms.
  expect(OPERATORS.map((operator) => rates.get(operator))).toEqual(
    [91 / 1.9, 91 / 1.9, 2, 20].map((rate) => expect.closeTo(rate)),
  );
});

test.each([
  ["round-robin", "keeps drops costly alone"],
  ["fifo", "costly alone drops keeps"],
  ["greedy", "drops alone keeps costly"],
  ["chain", "drops keeps alone costly"],
  ["chain-flush", "drops keeps alone costly"],
  ["latency", "alone costly drops keeps"],
])("%s runs: %s", (name, order) => {
  expect(orderOf(schedulerOf(name))).toBe(order);
});

test("an operator with several readers ranks by what they will free, though it copies each row", () => {
  const [[shared], [left], [right]] = [path(0, ["shared", 1, 1, 0]), path(1, ["l", 1, 1, 0]), path(2, ["r", 2, 1, 0])];
  shared.readers.push(left, right);
  expect(chainRates([shared, left, right], memoryStep).get(shared)).toBe(100 / 4);
});

test("round-robin comes back to an operator only after all others", () => {
  const chooser = schedulerOf("round-robin");
  const taken = Array.from({ length: 6 }, () => {
    const operator = chooser.take();
    chooser.offer(operator);
    return operator.name;
  });
  expect(taken.join(" ")).toBe("keeps drops costly alone keeps drops");
});

test("chain-flush turns to the oldest rows while there is still time to keep their bound", () => {
  // The oldest row came at 10 and needs 50 ms, so at 920 it can just make its bound.
  expect(orderOf(schedulerOf("chain-flush", 920))).toBe("costly alone drops keeps");
});

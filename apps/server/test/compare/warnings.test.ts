import { expect, test } from "vitest";
import { warningsOf } from "../../src/compare/warnings.ts";

function warningsAfter(seconds, strategy, repeatsInput = true) {
  const totals = { events: 10, rejected: 0, late: 0, errors: 0, batches: 1, seconds };
  return warningsOf({ totals, batches: [{ strategy }] }, { repeatsInput });
}

test("a run that is too short for its strategy says so, once", () => {
  expect(warningsAfter(0.05, "bfs/op/lazy")).toEqual([expect.stringContaining("under 0.1 s")]);
  expect(warningsAfter(1, "bfs/op/lazy")).toEqual([expect.stringContaining("graph strategy")]);
  expect(warningsAfter(1, "serial")).toEqual([]);
  expect(warningsAfter(4, "bfs/op/lazy")).toEqual([]);
});

test("a run that stays up between rounds is never too short", () => {
  expect(warningsAfter(0.05, "bfs/op/lazy", false)).toEqual([]);
});

import { expect, test } from "vitest";
import { abortRows, currentReports, formatRanges, partitionRows, sumOf } from "../src/features/instances/figures.ts";

test("only a live owner's lag counts", () => {
  const instances = [
    { id: "live", state: "running", isSilent: false },
    { id: "silent", state: "running", isSilent: true },
    { id: "failed", state: "failed", isSilent: false },
  ];
  const partitions = [null, ...instances.map(({ id }) => ({ owner: id, state: "replaying", lag: 5 }))];
  const rows = partitionRows({ instances, partitions });
  expect(rows.map(({ state }) => state)).toEqual(["unowned", "replaying", "stale", "stale"]);
  expect(sumOf(currentReports(rows), ({ lag }) => lag)).toBe(5);
  expect(sumOf(currentReports(rows), () => null)).toBeNull();
});

test("aborts are summed by operator and reason", () => {
  const report = (operator, count, errors) => ({
    aborts: [{ operator, reasons: [{ reason: "no", count }], otherReasons: 0, errors }],
  });
  expect(abortRows([report("a", 1, 0), report("b", 4, 0), report("a", 2, 1)])).toEqual([
    { operator: "b", reason: "no", count: 4 },
    { operator: "a", reason: "no", count: 3 },
    { operator: "a", reason: "(errors in the job's code)", count: 1 },
  ]);
});

test("partitions are listed in ranges", () => {
  expect(formatRanges([0, 1, 2, 4, 6, 7, 9, 10, 11, 12])).toBe("0–2, 4, 6, 7, 9–12");
});

import { expect, test } from "vitest";
import { livePace } from "../src/features/run-dialog/live-pace.ts";

const stream = (name, ...counts) => ({ name, generators: counts.map((events, at) => ({ name: `g${at}`, events })) });

test("streams share the pace in the proportions of their generators, for an hour", () => {
  const streams = [stream("a", 1, 300_000), stream("b", 100_000), stream("unfed"), stream("empty", 0)];
  expect(Object.fromEntries(livePace(streams, new Map([["a", "g1"]])))).toEqual({
    a: { name: "g1", rate: 1500, events: 5_400_000 },
    b: { name: "g0", rate: 500, events: 1_800_000 },
  });
});

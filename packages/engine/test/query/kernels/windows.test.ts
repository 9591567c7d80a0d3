import { expect, test } from "vitest";
import { boundaryAfter, boundaryAtOrBefore, runOnEnd } from "../../../src/query/periods.ts";
import { checkRelation, groupBy, linesOf, run } from "./harness.ts";
import { windowOf } from "./plans.ts";
import { forSeeds, randomChanges, randomType } from "./random-inputs.ts";
import { expectRestored } from "./reloading.ts";

const DAY = 86_400_000;

function checkWindow(makeWindow, holds, { empties = () => true } = {}) {
  forSeeds(60, (random) => {
    const types = [randomType(random), randomType(random)];
    const window = makeWindow(random);
    const stream = randomChanges(random, types, { insertOnly: true });
    const model = (now) =>
      holds(
        window,
        stream.filter(({ time }) => time <= now),
        now,
      ).map(({ row }) => row);
    const { kernel } = checkRelation(random, windowOf(types, window), [stream], model, { after: 25 });
    if (empties(window)) expect(kernel.synopsis.rows).toBe(0);
  });
}

const partitionsOf = (elements, { partitionBy }) => groupBy(elements, partitionBy, ({ row }) => row);

test("Range", () => {
  checkWindow(
    (random) => ({ kind: "range", rangeMs: random.pick([0, 1, 4, 20]) }),
    ({ rangeMs }, elements, now) => elements.filter(({ time }) => time >= now - rangeMs),
  );
});

test("Range with Slide, also with gaps between the windows", () => {
  checkWindow(
    (random) => ({
      kind: "slide",
      rangeMs: random.below(12),
      slide: { lengthMs: 1 + random.below(8), timeZone: null },
    }),
    ({ rangeMs, slide: { lengthMs } }, elements, now) => {
      const boundary = now - (((now % lengthMs) + lengthMs) % lengthMs);
      return elements.filter(({ time }) => time >= boundary - rangeMs && time < boundary);
    },
  );
});

test("Rows, with partitions, a slide and a range", () => {
  checkWindow(
    (random) => ({
      kind: "rows",
      partitionBy: random.pick([[], [0], [1, 0]]),
      rows: 1 + random.below(5),
      slide: random.pick([1, 1, 2, 4]),
      rangeMs: random.pick([null, 0, 3, 15]),
    }),
    (window, elements, now) =>
      partitionsOf(elements, window)
        .flatMap((partition) =>
          partition.slice(0, partition.length - (partition.length % window.slide)).slice(-window.rows),
        )
        .filter(({ time }) => time >= now - (window.rangeMs ?? Infinity)),
    { empties: ({ rangeMs }) => rangeMs !== null },
  );
});

test("sessions", () => {
  checkWindow(
    (random) => ({ kind: "session", partitionBy: random.pick([[], [0]]), gapMs: random.below(7) }),
    (window, elements, now) =>
      partitionsOf(elements, window).flatMap((partition) => {
        const endsSession = ({ time }, index) => (partition[index + 1]?.time ?? now) - time > window.gapMs;
        return partition.slice(partition.findLastIndex(endsSession) + 1);
      }),
  );
});

test("a daily window follows the local days when the clocks change", () => {
  const times = [
    "2024-03-09T23:30-05:00",
    "2024-03-10T00:30-05:00",
    "2024-03-10T23:30-04:00",
    "2024-11-03T23:30-05:00",
  ];
  const stream = times.map((text, index) => ({ time: Date.parse(text), diff: 1, row: [index] }));
  const window = { kind: "slide", rangeMs: DAY, slide: { lengthMs: DAY, timeZone: "America/New_York" } };
  const { output } = run(windowOf(["int"], window), [stream], { end: Date.parse("2025-01-01") });
  expect(
    linesOf(output.map((change) => ({ ...change, time: new Date(change.time).toISOString().slice(5, 13) }))),
  ).toEqual([
    "03-10T05 1 0",
    "03-11T04 -1 0",
    "03-11T04 1 1",
    "03-11T04 1 2",
    "03-12T04 -1 1",
    "03-12T04 -1 2",
    "11-04T05 1 3",
    "11-05T05 -1 3",
  ]);
  expect(runOnEnd(window, stream[3].time)).toBe(output.at(-1).time);
});

test.each([
  ["a skipped midnight", "America/Sao_Paulo", "2018-11-04T01:00-02:00", "2018-11-05T00:00-02:00"],
  ["a repeated midnight", "America/Havana", "2023-11-05T00:00-04:00", "2023-11-06T00:00-05:00"],
  ["a return to the day before", "America/St_Johns", "2006-10-29T00:00-02:30", "2006-10-30T00:00-03:30"],
  ["a skipped day", "Pacific/Apia", "2011-12-29T00:00-10:00", "2011-12-31T00:00+14:00"],
  ["a day before 1970", "Asia/Kolkata", "1960-05-01T00:00+05:30", "1960-05-02T00:00+05:30"],
])("a day's boundaries with %s", (_, timeZone, from, to) => {
  const period = { lengthMs: DAY, timeZone };
  const [start, end] = [Date.parse(from), Date.parse(to)];
  for (const time of [start, start + 1_800_000, start + 3_600_000, end - 1]) {
    expect([boundaryAtOrBefore(period, time), boundaryAfter(period, time)]).toEqual([start, end]);
  }
  expect([boundaryAfter(period, start - 1), boundaryAtOrBefore(period, end)]).toEqual([start, end]);
});

test("the tests above restored each kind of kernel with rows in it", () => {
  expectRestored("TimeWindow", "RowsWindow", "SessionWindow");
});

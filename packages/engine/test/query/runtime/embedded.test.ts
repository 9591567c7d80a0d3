import { describeJob } from "@millrace/engine";
import { describe, expect, test } from "vitest";
import { compile, eventsInput, jobOf, range } from "../../support/run-job.ts";
import { seeded, watch } from "./support.ts";

const IN =
  'const events = j.stream("events", { at: t.int, k: t.enum("a", "b"), v: t.int, tags: t.list(t.text).default([]) }, { time: "at" });';
const EVENTS = [
  { at: 1, k: "a", v: 5 },
  { at: 2, k: "b", v: 7 },
  { at: 2, k: "a", v: 1 },
];

const run = async (body, inputs = { events: EVENTS }, options = {}) =>
  watch(await compile(jobOf(`${IN}\n${body}`)), { settings: { strategy: "serial" }, ...options, inputs }).result;

test.each([
  ["serial", 10_240],
  ["serial", 1],
  ["dfs/op/lazy", 16],
])(
  "a query sees a table's committed state at each instant, and feeds a transaction (%s, %i)",
  async (strategy, batchSize) => {
    const draw = seeded(batchSize);
    const events = range(120, (index) => ({ at: Math.floor(index / 3), k: draw(2) ? "a" : "b", v: draw(20) - 10 }));
    const { of } = await run(
      `const sums = j.table("sums", { key: { k: t.text }, columns: { total: t.int.default(0) } });
     const peaks = j.table("peaks", { key: { id: t.int }, columns: { most: t.int.default(0) } });
     events.transact("add", { access: (op) => {
       op.modify(sums, (e) => e.k, (row, e) => { row.total += e.v; });
       op.read(sums, (e) => e.k, (row) => { if (row.total < 0) return abort("negative"); });
     } });
     const totals = j.query("totals", { total: t.int }, "Select Rstream(Coalesce(Sum(total), 0) As total) From sums Every 1");
     totals.output("totals");
     totals.transact("peak", {
       access: (op) => ({ most: op.modify(peaks, () => 0, (row, e) => (row.most = Math.max(row.most, e.total))) }),
       output: { most: t.int }, postprocess: (e, outcome) => outcome.values,
     }).output("peaks");`,
      { events: eventsInput(events, 7) },
      { settings: { strategy, threads: 2, batchSize, queueRows: 2 } },
    );
    const [sums, totals] = [{ a: 0, b: 0 }, []];
    for (const { at, k, v } of events) {
      if (sums[k] + v >= 0) sums[k] += v;
      totals[at] = sums.a + sums.b;
    }
    expect(of("totals")).toEqual(totals.map((total, at) => [at, total]));
    expect(of("peaks")).toEqual(totals.map((_, at) => [at, Math.max(...totals.slice(0, at + 1))]));
  },
);

test("a query reads streams by name, as input and through from; enums are text, and lists are hidden", async () => {
  const { of } = await run(`
    j.query("all", { v: t.float, k: t.enum("a", "b"), at: t.timestamp }, "Select * From Events Where k Like 'b%'").output("all");
    const big = events.filter((e) => e.v > 1);
    big.query("one", { v: t.int }, "Select v From input").output("one");
    events.filter((e) => e.v === 1).query("two", { v: t.int }, "Select v From input").output("two");
    j.query("three", { v: t.int }, "Select v From events Union All Select v + 10 From two", { from: { events: big } }).output("three");`);
  expect(of("all")).toEqual([[2, 7, "b", 2]]);
  expect([of("one"), of("two")]).toEqual([
    [
      [1, 5],
      [2, 7],
    ],
    [[2, 1]],
  ]);
  expect(of("three")).toEqual([
    [1, 5],
    [2, 7],
    [2, 11],
  ]);
});

test("a query's rows tie with a stream's in the order of their declarations", async () => {
  const { of } = await run(
    `const counts = j.query("counts", { v: t.int }, "Select Istream(Count(*) As v) From events [Now]");
     j.stream("later", { at: t.int }, { time: "at" }).map({ v: t.int }, () => ({ v: -1 }))
       .union(counts, events.map({ v: t.int }, (e) => e)).output("out");`,
    { events: EVENTS, later: [{ at: 1 }, { at: 1 }, { at: 1 }] },
    { settings: { batchSize: 1 } },
  );
  expect(of("out").map(([, v]) => v)).toEqual([5, 1, -1, -1, -1, 7, 1, 2]);
});

test("a window that runs on feeds a transaction on a table whose rows expire", async () => {
  const { of } = await run(`
    const held = j.table("held", { key: { n: t.int }, columns: { until: t.int }, expires: "until" });
    j.query("counts", { n: t.int }, "Select Istream(Count(*) As n) From events [Range 10 Slide 10]")
      .transact("hold", { access: (op) => { op.write(held, (e) => e.n, () => ({ until: 5 })); } }).output("out");`);
  expect(of("out")).toEqual([1, 10, 20].map((ts) => [ts, true, null]));
});

test("parameters and values are bound, never read as CQL", async () => {
  const source = `import { job, t } from "millrace";
    export default job("test", { params: { least: t.int, range: t.int.default(0) } }, (j) => { ${IN}
      j.query("q", { v: t.int, note: t.text }, "Select Rstream(v, :note As note) From events [Range :range] Where v >= :least",
        { values: { note: "' Or 1 = 1 --" } }).output("out");
    });`;
  const { of } = await watch(await compile(source), { inputs: { events: EVENTS }, params: { least: "6" } }).result;
  expect(of("out")).toEqual([[2, 7, "' Or 1 = 1 --"]]);
});

test("a relation is an output with diff, or a stream with diff as a column", async () => {
  const text = '"Select Sum(v) As total From events"';
  const { of, run: finished } = await run(`
    j.query("a", { total: t.int }, ${text}).output("relation");
    j.query("b", { diff: t.int, total: t.int }, ${text}).filter((e) => e.diff < 0).output("stream");`);
  expect(of("relation")).toEqual([
    [1, 5, 1],
    [2, 5, -1],
    [2, 13, 1],
  ]);
  expect(of("stream")).toEqual([[2, -1, 5]]);
  expect(finished.describe().outputs.map(({ isRelation }) => isRelation)).toEqual([true, false]);
  await expect(finished.queries.deregister("a")).rejects.toThrow("can't be removed");
});

test("a null in a column that is declared without nullable costs that row alone", async () => {
  const { of, problems } = await run(
    'j.query("q", { v: t.int }, "Select NullIf(v, 7) As v From events").output("out");',
  );
  expect(of("out")).toEqual([
    [1, 5],
    [2, 1],
  ]);
  expect(problems).toMatchObject([
    { kind: "error", operator: "q", message: expect.stringContaining("v: it can't be null") },
  ]);
});

describe("is refused", () => {
  test.each([
    [
      "at the place within the text",
      'j.query("q", { v: t.int }, `\n  Select w From events`);',
      /^job\.ts:4:10: .*"?w"?/,
    ],
    [
      "for a column that it lacks",
      'j.query("q", { w: t.int }, "Select v From events");',
      /"w", which its query doesn't yield. Declare { v: t.int }/,
    ],
    [
      "for an undeclared column",
      'j.query("q", { v: t.int }, "Select v, k From events");',
      /"k", which "q" doesn't declare/,
    ],
    [
      "for another type",
      'j.query("q", { k: t.int }, "Select k From events");',
      /declares "k" as int, but its query yields text/,
    ],
    ["for two queries", 'j.query("q", { v: t.int }, "Select v From events; Select v From events");', /only one query/],
    [
      "for a relation that feeds an operator",
      'j.query("q", { v: t.int }, "Select v From events [Rows 1]").filter(() => true);',
      /yields a relation/,
    ],
    [
      "for a stream that is declared later",
      'j.query("q", { v: t.int }, "Select v From next"); j.stream("next", { v: t.int });',
      /next/,
    ],
    [
      "for a loop through a table",
      `const sums = j.table("sums", { key: { k: t.int }, columns: {} });
       j.query("q", { k: t.int }, "Select Istream(k) From sums").transact("add", { access: (op) => { op.write(sums, (e) => e.k + 1, () => ({})); } });`,
      /"add" is downstream of the query "q", which reads the table "sums"/,
    ],
  ])("%s", async (_, body, message) => {
    const compiled = await compile(jobOf(`${IN}\n${body}`));
    expect(() => describeJob(compiled)).toThrow(message);
  });
});

test("a pattern can be ordered by the time column of a stream, and of what is derived from it", async () => {
  const { of } = await run(`
    const text = (from) => \`Select * From \${from} Match_Recognize (Order By at Measures B.v As v Pattern (A B))\`;
    j.query("all", { v: t.int.nullable }, text("events")).output("all");
    events.filter(({ k }) => k === "a").query("some", { v: t.int.nullable }, text("input")).output("some");`);
  expect([of("all"), of("some")]).toEqual([[[2, 7]], [[2, 1]]]);
});

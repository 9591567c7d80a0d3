// MILLRACE_PROPERTY_RUNS sets the number of random jobs, and MILLRACE_SEED the seed of the first.
import { fileURLToPath } from "node:url";
import { compileJob } from "@millrace/engine";
import { expect, test } from "vitest";
import { runClean, runWithCrashes } from "../../support/crash-job.ts";
import { compile, jobOf, range } from "../../support/run-job.ts";
import { randomCase } from "../oracle/cases.ts";
import { seededChoices } from "../oracle/choices.ts";
import { csvOf } from "../oracle/compare.ts";
import { randomPattern } from "../oracle/pattern-model.ts";
import { SOURCES } from "../oracle/sources.ts";
import { compileScript, seeded } from "../runtime/support.ts";
import { filesOf, runInRelays, settingsOf } from "./support.ts";

const RUNS = Number(process.env.MILLRACE_PROPERTY_RUNS ?? 12);
const SEEDS = range(RUNS, (at) => Number(process.env.MILLRACE_SEED ?? 1) + at);
const timeout = 120_000 + RUNS * 3000;

test("random queries give the same lines through crashes, under another scheduler each time", { timeout }, async () => {
  const restored = {};
  for (const seed of SEEDS) {
    const { job, inputs: records } = randomCase(seed);
    const inputs = filesOf(Object.fromEntries(SOURCES.map((each) => [each.name, csvOf(each, records[each.name])])));
    const compiled = await compileScript(job.source);
    const optionsOf = (attempt) => ({ inputs, settings: settingsOf(seed, attempt) });
    const clean = await runClean(compiled, { inputs });
    const result =
      seed % 4 === 0
        ? (await runWithCrashes(compiled, optionsOf, { seed, crashes: 3 })).result
        : await runInRelays(compiled, optionsOf, { seed, lineCount: clean.lines.length, restored });
    expect(result, `Seed ${seed}\n${job.source}`).toEqual(clean);
  }
  // The examples below bring marks and patterns.
  const kinds = ["window", "join", "aggregate", "set", "top", "report", "queue"];
  expect(kinds.filter((kind) => !restored[kind])).toEqual([]);
});

test("so do random patterns", { timeout }, async () => {
  const restored = {};
  for (const seed of SEEDS.filter((each) => each % 3 === 0)) {
    const choose = seededChoices(seed);
    const source = `CREATE STREAM S (k INT, id INT, v INT) TIMESTAMP BY ts;
      Select * From S ${randomPattern(choose).cql}; Select id From S Where id % 4 = 0;`;
    const rows = range(30, (id) => [id >> 1, choose.between(1, 3), id, choose.between(1, 4)]);
    const inputs = filesOf({ S: ["ts,k,id,v", ...rows].join("\n") });
    const compiled = await compileScript(source);
    const optionsOf = (attempt) => ({ inputs, settings: settingsOf(seed, attempt) });
    const clean = await runClean(compiled, { inputs });
    const result = await runInRelays(compiled, optionsOf, { seed, lineCount: clean.lines.length, restored });
    expect(result, `Seed ${seed}\n${source}`).toEqual(clean);
  }
  expect(restored.pattern).toBeGreaterThan(0);
});

test("a failure that a partial match holds is reported at its place after a crash", async () => {
  const compiled = await compileScript(`CREATE STREAM S (v INT, d DECIMAL(9,2)) TIMESTAMP BY ts; Select v From S;
    Select * From S Match_Recognize (Measures First(10 / A.v) As ratio, Sum(Distinct A.d) As total
      All Rows Per Match Pattern (A+ B) Define A As v < 9, B As v = 9)`);
  const inputs = filesOf({ S: ["ts,v,d", ...range(40, (ts) => [ts, ts % 20 === 19 ? 9 : ts % 7, ts % 3])].join("\n") });
  const [clean, restored] = [await runClean(compiled, { inputs }), {}];
  expect(clean.problems[0]).toMatch(/by zero.*"line":2/);
  const optionsOf = (attempt) => ({ inputs, settings: settingsOf(1, attempt, [1]) });
  expect(
    await runInRelays(compiled, optionsOf, { seed: 1, lineCount: clean.lines.length, relays: 8, restored }),
  ).toEqual(clean);
  expect(restored.pattern).toBeGreaterThan(0);
});

test("queries over a transactional table, which feed a transaction", { timeout }, async () => {
  const compiled = await compile(
    jobOf(`const events = j.stream("events", { at: t.int, k: t.enum("a", "b", "c"), v: t.int }, { time: "at" });
      const sums = j.table("sums", { key: { k: t.text }, columns: { total: t.int.default(0) } });
      const peaks = j.table("peaks", { key: { id: t.int }, columns: { most: t.int.default(0) } });
      events.transact("add", { access: (op) => { op.modify(sums, (e) => e.k, (row, e) => { row.total += e.v; }); } });
      j.query("rich", { k: t.text, total: t.int, diff: t.int }, "Select * From sums Order By total Desc Limit 2").output("rich");
      j.query("totals", { total: t.int }, "Select Rstream(Sum(total + v) As total) From sums Join events [Range 3] On sums.k = events.k")
        .transact("peak", {
          access: (op) => ({ most: op.modify(peaks, () => 0, (row, e) => (row.most = Math.max(row.most, e.total))) }),
          output: { most: t.int }, postprocess: (e, outcome) => outcome.values,
        }).output("peaks");`),
  );
  for (const seed of SEEDS.filter((each) => each % 20 === 1)) {
    const draw = seeded(seed);
    const inputs = { events: range(90, (at) => ({ at: Math.floor(at / 3), k: "abc"[draw(3)], v: draw(20) - 8 })) };
    const clean = await runClean(compiled, { inputs });
    const optionsOf = (attempt) => ({ inputs, chunk: 2, settings: settingsOf(seed, attempt) });
    expect(await runInRelays(compiled, optionsOf, { seed, lineCount: clean.lines.length, relays: 8 })).toEqual(clean);
    expect((await runWithCrashes(compiled, optionsOf, { seed })).result).toEqual(clean);
  }
});

test.each([
  [
    "auction/job.cql",
    { Register: 200, Deregister: 30, Open: 60, Close: 40, Bid: 1200 },
    ["window", "join", "mark", "aggregate"],
  ],
  ["nexmark/job.cql", { Person: 15, Auction: 45, Bid: 700, SideInput: 100 }, ["window", "join", "aggregate", "top"]],
  ["fraud/job.ts", { payments: 3000 }, ["pattern"]],
])("the example %s", { timeout }, async (file, counts, kinds) => {
  const inputs = Object.fromEntries(
    Object.entries(counts).map(([name, events]) => [name, { kind: "generator", events }]),
  );
  const compiled = await compileJob({
    path: fileURLToPath(new URL(`../../../../../examples/${file}`, import.meta.url)),
  });
  const [clean, restored] = [await runClean(compiled, { inputs }), {}];
  const optionsOf = (attempt) => ({ inputs, settings: { ...settingsOf(1, attempt, [50, 100]), quantumMs: 0.5 } });
  expect(
    await runInRelays(compiled, optionsOf, { seed: 2, lineCount: clean.lines.length, relays: 3, restored }),
  ).toEqual(clean);
  expect(kinds.filter((kind) => !restored[kind])).toEqual([]);
  expect((await runWithCrashes(compiled, optionsOf, { seed: 3, crashes: 2 })).result).toEqual(clean);
});

import { expect, test } from "vitest";
import { range } from "../support/run-job.ts";
import { rowsOf, Versions } from "./versions.ts";

const stream = (name, columns = "n: t.int", more = "") =>
  `const ${name} = j.stream("${name}", { at: t.int, ${columns} }, { time: "at", ${more} });`;
/** Numbers events in the order in which they run. */
const counter = (from, { name = "count", value = "e.n", more = "" } = {}) => `
  ${from}.transact("${name}", {
    ${more}
    access: (op) => ({ turn: op.modify(turns, () => 0, (row) => ++row.turn) }),
    output: { n: t.int, turn: t.int, id: t.text },
    postprocess: (e, r, c) => ({ n: ${value}, turn: r.values.turn, id: c.id }),
  })`;
const TURNS = `const turns = j.table("turns", { key: { id: t.int }, columns: { turn: t.int.default(0) } });`;
const events = (...times) => times.map((at) => ({ at, n: at }));
const valuesOf = (result, output = "out") => rowsOf(result, output).map(({ n }) => n);

test("events that wait for a silent stream survive renames and new operators before them", async () => {
  const versions = new Versions();
  const first = `${TURNS} ${stream("a", "n: t.int", "slack: 2")} ${stream("b")} ${counter("a.union(b)")}.output("out");`;
  expect(valuesOf(await versions.suspend(first, { a: events(1, 3, 5, 7), b: events(2) }))).toEqual([1, 2]);
  const columns = 'm: t.int.renamedFrom("n"), note: t.text.nullable';
  const edited = `${TURNS} ${stream("c", columns, 'slack: 2, renamedFrom: "a"')} ${stream("b", columns)}
    ${counter("b.filter(() => true).union(c)", { name: "tally", value: "e.m", more: 'renamedFrom: "count",' })}
      .output("results", { renamedFrom: "out" });`;
  const result = await versions.finish(edited, { c: [{ at: 6, m: 6 }], b: [{ at: 4, m: 4 }] });
  expect(versions.changes).toEqual(
    expect.arrayContaining(["kept events in c: 1 event", "kept events before tally: 2 events"]),
  );
  expect(rowsOf(result, "results").map(({ n, turn }) => [n, turn])).toEqual(range(5, (at) => [at + 3, at + 3]));
});

test("what full queues hold back passes through the old code first", async () => {
  const versions = new Versions();
  const jobOf = (from) =>
    `${TURNS} ${stream("a")} ${stream("b")} ${counter(from)}.output("out"); ${counter("b", { name: "other" })};`;
  const inputs = { a: { kind: "events", events: range(20, (at) => events(at + 1)) } };
  const first = jobOf("a.map({ n: t.int }, (e) => ({ n: -e.n }))");
  const run = await versions.start(first, { b: [] }, { inputs, settings: { batchSize: 2 } });
  await expect.poll(() => run.sources()[0].waiting, { timeout: 30_000 }).toBeGreaterThan(0);
  run.stop();
  await run.finished;
  const taken = run.sources()[0].records;
  const result = await versions.finish(jobOf("a"), { a: [], b: [] }).catch((error) => error);
  expect(result.message).toMatch(/events before count: column at: it has no value in \d+ waiting events/);
  const kept = await versions.finish(jobOf("a.filter(() => true).map({ n: t.int }, (e) => e)"), { a: [], b: [] });
  expect(valuesOf(kept)).toEqual(range(taken, (at) => -at - 1));
});

test("losing waiting events, dedupe keys or a stream's place needs confirming", async () => {
  const versions = new Versions();
  const first = `${TURNS} ${stream("a")} ${stream("b")}
    ${counter("a.dedupe((e) => e.n, 100)")}.output("out"); ${counter("b", { name: "other" })};`;
  await versions.suspend(first, { a: events(1, 5, 6), b: events(2) });
  const dropped = (await versions.preview(`${TURNS} ${stream("b")} ${counter("b", { name: "other" })};`)).filter(
    (line) => line.startsWith("dropped"),
  );
  expect(dropped).toEqual([
    "dropped stream a: its place in its input",
    "dropped operator count: 3 keys of its dedupe",
    "dropped events before count: 2 events",
  ]);
  const again = [1, 5].map((n) => ({ at: 7, n }));
  const result = await versions.finish(`${first} void 1;`, { a: again, b: [] });
  expect(rowsOf(result, "out").map(({ turn }) => turn)).toEqual([1, 3, 4, 1, 3]);
});

test("a new stream starts at the job's time, and never repeats an id", async () => {
  const versions = new Versions();
  await versions.suspend(`${TURNS} ${stream("a")} ${counter("a")}.output("out");`, { a: events(10) });
  const edited = `${TURNS} ${stream("b")} ${stream("a")} ${counter("b.union(a)")}.output("out");`;
  const result = await versions.finish(edited, { b: events(9, 12), a: events(11) });
  expect(versions.changes).toContain("added stream b: events before 11 are late");
  expect(valuesOf(result)).toEqual([10, 11, 12]);
  expect(result.totals.late).toBe(1);
  expect(new Set(rowsOf(result, "out").map(({ id }) => id)).size).toBe(3);
});

test("an operator or table can't be joined to a stream that is behind it", async () => {
  const versions = new Versions();
  const jobOf = (from, more = "") => `${TURNS} ${stream("a")} ${stream("b")} ${counter(from)}.output("out"); ${more}`;
  await versions.suspend(jobOf("a"), { a: events(10), b: events(3) });
  const refusal = "has got to 10, and events from";
  await expect(versions.finish(jobOf("a.union(b)"), { a: [], b: [] })).rejects.toThrow(`its input ${refusal} a and b`);
  const second = jobOf("a", counter("b", { name: "other" }));
  await expect(versions.finish(second, { a: [], b: [] })).rejects.toThrow(`the table turns ${refusal} b`);
  await versions.suspend(jobOf("a"), { a: [], b: events(10) });
  expect(valuesOf(await versions.finish(jobOf("a.union(b)"), { a: events(12), b: events(11) }))).toEqual([10, 11, 12]);
});

test("a renamed invoke operator goes on with its calls' ids, and a new one repeats none", async () => {
  const versions = new Versions();
  const jobOf = (name, more = "") =>
    `${stream("a")} a.invoke("${name}", { ${more} row: { id: t.text }, call: async (_, { id }) => ({ id }) }).output("out");`;
  await versions.suspend(jobOf("ask"), { a: events(1) });
  await versions.suspend(jobOf("call", 'renamedFrom: "ask",'), { a: events(2) });
  await versions.suspend(jobOf("other"), { a: events(3) });
  const result = await versions.finish(jobOf("ask"), { a: events(4) });
  expect(rowsOf(result, "out").map(({ id }) => id.replace(/^[^:]*:/, ""))).toEqual([
    "ask:0",
    "ask:1",
    "other:0",
    "ask#2:0",
  ]);
});

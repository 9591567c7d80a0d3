import { expect, test } from "vitest";
import { compile, jobOf, range } from "../../support/run-job.ts";
import { eventually, runScript } from "../runtime/support.ts";
import { liveJob } from "./support.ts";

const stream = (columns = "k INT, v INT, note TEXT") => `CREATE STREAM S (${columns}) TIMESTAMP BY ts;`;
const query = (name, text) => `CREATE QUERY ${name} AS ${text};`;
const SUM = query("total", "Select Istream(Sum(v) As total) From S [Range 8]");
const NOTES = query("notes", "Select Dstream(note) From S [Range 8]");
const ticks = (from, to) =>
  range(to - from, (at) => from + at).map((ts) => ({ ts, k: ts % 3, v: ts, note: `n${ts}`, w: -ts }));
const alone = async (code, events, name) => (await runScript(code, { S: events, ...events.tables })).of(name);

/** Runs the first 10 ticks under one version, and the next 10 under the other. */
async function edit(before, after, { job = liveJob(), meanwhile, second = ticks(10, 20) } = {}) {
  await job.start(before);
  await job.send(ticks(0, 10));
  await meanwhile?.(job.run);
  await job.deploy(after);
  await job.send(second);
  await job.crash();
  await job.start(after);
  await job.end();
  return job;
}

test("an unchanged query keeps its rows when another comes to share its window, and the other starts afresh", async () => {
  const reworded = query("total", "select istream(sum(X.v) as sum) from s [range 8] as X");
  const job = await edit(stream() + SUM, stream() + NOTES + reworded);
  expect(job.effects).toEqual({ total: "kept", notes: "added" });
  expect(job.of("total")).toEqual(await alone(stream() + SUM, ticks(0, 20), "total"));
  expect(job.of("notes")).toEqual(await alone(stream() + NOTES, ticks(10, 20), "notes"));
  expect(job.recording.lines.slice(-2).map(({ output, row }) => [output, row])).toEqual([
    ["notes", { note: "n10" }],
    ["total", { sum: 135 }],
  ]);
});

test.each([
  ["is gone", "k INT, v INT", {}],
  ["has another type", "k INT, v INT, note INT", { note: 1 }],
  ["has given way to another", "w INT, v INT, k INT", {}],
])("it keeps them when a column that only its removed neighbour read %s", async (_, columns, values) => {
  const second = ticks(10, 20).map((event) => ({ ...event, ...values }));
  const job = await edit(stream() + SUM + NOTES, stream(columns) + SUM, { second });
  expect(job.changes.map(({ effect, detail }) => [effect, detail])).toEqual([
    ["kept", ""],
    ["dropped", "it is gone, and loses 9 rows"],
  ]);
  expect(job.of("total")).toEqual(await alone(stream() + SUM, ticks(0, 20), "total"));
});

test("a new query never shares a window over columns that only look like its own", async () => {
  const most = query("most", "Select Istream(Max(k)) From S [Range 8]");
  const [before, after] = [stream("v INT, k INT") + SUM, stream("k INT, v INT") + SUM + most];
  const job = await edit(before, after, { second: ticks(10, 40) });
  expect(job.of("most")).toEqual(await alone(after, ticks(10, 40), "most"));
  expect(job.of("total")).toEqual(await alone(after, ticks(0, 40), "total"));
});

test("declared renames of a stream, a column and a query keep its rows", async () => {
  const after = `CREATE STREAM Events RENAMED FROM S (amount INT RENAMED FROM v) TIMESTAMP BY ts;
    CREATE QUERY amounts RENAMED FROM total AS Select Istream(Sum(amount)) From Events [Range 8]`;
  const job = liveJob();
  await job.start(stream() + SUM);
  await job.send(ticks(0, 10));
  await job.deploy(after, { names: ["Events"], dropData: false });
  await job.send(ticks(10, 20).map(({ ts, v }) => ({ ts, amount: v })));
  await job.end();
  expect(job.effects).toEqual({ amounts: "renamed" });
  expect([...job.of("total"), ...job.of("amounts")]).toEqual(await alone(stream() + SUM, ticks(0, 20), "total"));
});

test("a changed query needs confirmation, and then sees the streams from the next instant on and tables in full", async () => {
  const sources = `${stream()} CREATE TABLE T (k INT PRIMARY KEY, w INT);`;
  const code = (length) =>
    sources + query("q", `Select Istream(Sum(v * w)) From S [Range ${length}] Join T On S.k = T.k`);
  const tables = { T: range(3, (k) => ({ k, w: 10 ** k })) };
  const job = liveJob(["S"], tables);
  await job.start(code(5));
  await job.send(ticks(0, 10));
  await expect(job.deploy(code(6), { dropData: false })).rejects.toThrow(/query q: it has changed, and loses \d+ rows/);
  await job.deploy(code(6));
  await job.send(ticks(10, 20));
  await job.end();
  expect(job.of("q").filter(([ts]) => ts >= 10)).toEqual(
    await alone(code(6), Object.assign(ticks(10, 20), { tables }), "q"),
  );
});

test("a kept query's failures are reported where it is now written", async () => {
  const ratio = query("ratio", "Select Istream(10 / Sum(k)) From S [Rows 1]");
  const { recording } = await edit(`${stream()}\n${ratio}`, `${stream()}\n\n\n${ratio}`, { second: ticks(10, 13) });
  expect(recording.problems.map(({ ts, location }) => [ts, location.line])).toEqual([
    ...[0, 3, 6].map((ts) => [ts, 2]),
    ...[9, 12].map((ts) => [ts, 4]),
  ]);
});

test("registered queries follow the new code, and deregistered ones stay gone until they change", async () => {
  const code = (columns, factor) => `${stream(columns)} CREATE VIEW V AS Select ${factor} * v As x From S;
    ${SUM} ${query("scaled", "Select x From V")}`;
  async function meanwhile({ queries }) {
    await queries.register(`Select Istream(Count(*)) From S; ${query("viewed", "Select Istream(Max(x)) From V")}`);
    await queries.register(NOTES);
    for (const name of ["total", "scaled"]) await queries.deregister(name);
  }
  const job = await edit(code(undefined, 2), code("k INT, v INT", 3), { meanwhile });
  expect(job.effects).toEqual({ scaled: "added", query1: "kept", viewed: "reset", notes: "dropped" });
  expect(job.changes.at(-1).detail).toMatch(/no longer compiles.*note/);
  expect(job.run.queries.list().map(({ name }) => name)).toEqual(["scaled", "query1", "viewed"]);
  expect(["total", "scaled", "query1", "viewed"].map((name) => job.of(name).at(-1))).toEqual([
    [8, 36],
    [19, 57],
    [19, 10],
    [19, 57],
  ]);
});

test("embedded queries over a table that gains a column: one is kept, and one that changes still feeds its reader", async () => {
  const code = (column, aggregate) =>
    compile(
      jobOf(`const sums = j.table("sums", { key: { k: t.int }, columns: { ${column} total: t.int.default(0) } });
        j.stream("S", { ts: t.int, k: t.int, v: t.int }, { time: "ts" })
          .transact("add", { access: (op) => { op.modify(sums, (e) => e.k, (row, e) => { row.total += e.v; }); } });
        j.query("all", { n: t.int }, "Select Istream(Sum(total) As n) From sums").output("all");
        j.query("edge", { n: t.int }, "Select Rstream(${aggregate}(total) As n) From sums")
          .filter((e) => e.n > 0).output("edge");`),
    );
  const job = await edit(await code("", "Max"), await code("flag: t.bool.default(true),", "Min"));
  expect(job.effects).toEqual({ all: "kept", edge: "reset" });
  expect(job.of("all")).toEqual(range(20, (ts) => [ts, (ts * (ts + 1)) / 2]));
  expect([job.of("edge").find(([ts]) => ts === 8), job.of("edge").at(-1)]).toEqual([
    [8, 15],
    [19, 57],
  ]);
});

test("a query starts afresh if it holds, for another's sake, a column that its table loses", async () => {
  const table = (columns) => `CREATE TABLE T (k INT PRIMARY KEY, ${columns}) TIMESTAMP BY ts;`;
  const pairs = (column) => `Select Istream(A.${column}) From T A Join T B On A.k = B.k`;
  const job = liveJob(["T"]);
  await job.start(table("v INT, w INT") + query("vs", pairs("v")) + query("ws", pairs("w")));
  await job.send(ticks(0, 10));
  await eventually(() => expect(job.of("vs")).toHaveLength(9));
  await job.deploy(table("v INT") + query("vs", pairs("v")));
  await job.send(ticks(10, 12));
  await job.end();
  expect(job.effects).toEqual({ vs: "reset", ws: "removed" });
  expect(job.of("vs").slice(9).join(" ")).toBe("10,8 10,9 10,10 11,11");
});

test("a query starts afresh, and sees the writes, when its table gets its first operator", async () => {
  const code = (operator) =>
    compile(
      jobOf(`const seen = j.table("seen", { key: { k: t.int }, columns: { n: t.int.default(0) } });
        j.stream("S", { ts: t.int, k: t.int, v: t.int }, { time: "ts" })${operator};
        j.query("keys", { n: t.int }, "Select Rstream(Count(*) As n) From seen, S [Now]").output("keys");`),
    );
  const writer = '.transact("add", { access: (op) => { op.modify(seen, (e) => e.k, (row) => { row.n++; }); } })';
  const job = await edit(await code(""), await code(writer), { second: ticks(10, 13) });
  expect(job.changes).toMatchObject([{ name: "keys", detail: expect.stringContaining("gets its first operator") }]);
  expect(job.of("keys").slice(-3).join(" ")).toBe("10,1 11,2 12,3");
});

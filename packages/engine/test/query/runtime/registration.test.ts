import { SCHEDULERS } from "@millrace/shared";
import { expect, test } from "vitest";
import { compile, jobOf, liveInput, range } from "../../support/run-job.ts";
import { compileScript, eventually, runScript, seeded, watch } from "./support.ts";

const SOURCES = "CREATE STREAM S (k INT, v INT) TIMESTAMP BY ts; CREATE TABLE T (k INT PRIMARY KEY, w INT);";
const TABLE = range(3, (k) => ({ k, w: 10 * k }));
const QUERIES = [
  "Select v From S Where k = 1",
  "Select k, Sum(v) As total From S [Range 4] Group By k",
  "Select Istream(Max(v) As most) From S [Range 4]",
  "Select Rstream(Count(*) As n) From S [Range 6 Slide 3]",
  "Select Dstream(v) From S [Rows 5]",
  "Select Istream(v) From S [Partition By k Rows 2 Range 5]",
  "Select Rstream(v, w) From S [Now], T Where S.k = T.k",
  "Select * From T",
];
const declare = (prefix) => QUERIES.map((text, at) => `CREATE QUERY ${prefix}${at} AS ${text};`).join("\n");

async function start(queries, options) {
  const live = liveInput();
  const watched = watch(await compileScript(`${SOURCES}\n${queries}`), {
    ...options,
    inputs: { S: live.input, T: TABLE },
  });
  const send = async (events) => {
    const before = watched.run.totals().events;
    live.send(...events);
    await eventually(() => expect(watched.run.totals().events).toBe(before + events.length));
  };
  const end = () => {
    live.end();
    return watched.result;
  };
  return { ...watched, send, end };
}

test.each(range(Number(process.env.MILLRACE_PROPERTY_RUNS ?? 3), (at) => at + 1))(
  "a registered query gives what it would alone, before and after it merges (seed %i)",
  async (seed) => {
    const draw = seeded(seed);
    const events = range(80, (ts) =>
      range(ts === 11 || ts === 10 ? 2 : draw(3), () => ({ ts, k: draw(3), v: draw(9) })),
    ).flat();
    const settings = {
      scheduler: SCHEDULERS[seed % 6],
      quantumMs: 0.05,
      batchSize: 1 + draw(4),
      queueRows: 1 + draw(4),
    };
    const { run, send, end, of } = await start(declare("old"), { settings });
    const count = run.describe().topology.nodes.length;
    // In the middle of an instant, whose second element it mustn't see.
    const cut = events.findIndex(({ ts }) => ts === 10) + 1;
    await send(events.slice(0, cut));
    const added = await run.queries.register(declare("new"));
    expect(added.map(({ startTime }) => startTime)).toEqual(QUERIES.map(() => 11));
    const apart = run.queries.operators().length;
    for (let at = cut; at < events.length; at += 12) await send(events.slice(at, at + 12));
    await end();

    const alone = await runScript(`${SOURCES}\n${declare("new")}`, {
      S: events.filter(({ ts }) => ts >= 11),
      T: TABLE,
    });
    const undisturbed = await runScript(`${SOURCES}\n${declare("old")}`, { S: events, T: TABLE });
    for (const at of QUERIES.keys()) {
      expect(of(`new${at}`)).not.toEqual([]);
      expect(of(`new${at}`)).toEqual(alone.of(`new${at}`));
      expect(of(`old${at}`)).toEqual(undisturbed.of(`old${at}`));
    }
    // Only the Rows window, which never forgets by time, and its report are still apart.
    expect(run.queries.operators().length).toBeLessThan(apart);
    expect(run.describe().topology.nodes.length - count).toBeLessThanOrEqual(QUERIES.length + 3);
  },
);

test("each of two queries that are registered within one instant gets the whole table", async () => {
  const { run, send, end, of } = await start("");
  await send([{ ts: 1, k: 0, v: 0 }]);
  for (const name of ["first", "second"]) {
    await run.queries.register(`CREATE QUERY ${name} AS Select Istream(Sum(w)) From T`);
    await send([{ ts: 1, k: 0, v: 0 }]);
  }
  await send([{ ts: 2, k: 0, v: 0 }]);
  await end();
  expect([of("first"), of("second")]).toEqual([[[2, 30]], [[2, 30]]]);
});

test("deregistering frees what only that query needed, and its name", async () => {
  const { run, send, end, of } = await start("CREATE QUERY kept AS Select Istream(Count(*)) From S [Range 1000];");
  const text = "CREATE QUERY extra AS Select Istream(Count(Distinct v)) From S [Range 500];";
  const ids = run.describe().topology.nodes.map(({ id }) => id);
  await run.queries.register(text);
  await send(range(100, (ts) => ({ ts, k: 0, v: ts })));
  await eventually(() => expect(of("extra")).toHaveLength(99));
  await run.queries.deregister("EXTRA");
  expect(run.describe().topology.nodes.map(({ id }) => id)).toEqual(ids);
  expect(run.queries.operators().flatMap(({ queries }) => queries)).not.toContain("extra");
  await run.queries.register(text);
  await send([{ ts: 100, k: 0, v: 0 }]);
  await end();
  expect(of("extra").slice(98)).toEqual([
    [98, 99],
    [100, 1],
  ]);
  expect(of("kept")).toHaveLength(101);
  await expect(run.queries.register("Select * From S")).rejects.toThrow("input has ended");
});

test("a refused text changes nothing, and a view's failure is located in the text that declared it", async () => {
  const { run, send, end, problems } = await start("CREATE VIEW Ratio AS Select 1 / v As r From S; Select * From S;");
  await expect(run.queries.register("Select\n nope From S")).rejects.toThrow(/^query:2:2: /);
  await expect(run.queries.register("CREATE STREAM X (a INT);")).rejects.toThrow("can't get a new stream");
  await expect(run.queries.register("CREATE QUERY Query1 AS Select * From S")).rejects.toThrow(/query1/i);
  await expect(run.queries.deregister("nope")).rejects.toThrow('There is no query "nope". The job has: query1');
  expect(await run.queries.register("Select r From Ratio")).toMatchObject([
    { name: "query2", text: "Select r From Ratio" },
  ]);
  await send([{ ts: 1, k: 0, v: 0 }]);
  await end();
  expect(problems).toMatchObject([{ operator: "query2", location: { file: "job.cql", line: 2, column: 29 } }]);
});

test("a job without queries can be given one, which sees a transactional table in full", async () => {
  const live = liveInput();
  const job = jobOf(`
    const counts = j.table("counts", { key: { page: t.text }, columns: { views: t.int.default(0) } });
    j.stream("in", { at: t.int, page: t.text }, { time: "at" })
      .transact("count", { access: (op) => { op.modify(counts, (e) => e.page, (row) => { row.views++; }); } }).output("out");`);
  const { run, of, result } = watch(await compile(job), {
    inputs: { in: live.input },
    settings: { strategy: "serial" },
  });
  live.send({ at: 1, page: "a" }, { at: 2, page: "b" });
  await eventually(() => expect(of("out")).toHaveLength(2));
  await run.queries.register("CREATE QUERY total AS Select Istream(Sum(views)) From counts");
  live.send({ at: 2, page: "a" }, { at: 5, page: "a" });
  live.end();
  await result;
  expect(of("total")).toEqual([
    [3, 3],
    [5, 4],
  ]);
  expect(run.settings.scheduler).toBeDefined();
});

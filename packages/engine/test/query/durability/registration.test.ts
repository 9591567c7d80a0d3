import { expect, test } from "vitest";
import { compile, jobOf, range } from "../../support/run-job.ts";
import { eventually, runScript, seeded } from "../runtime/support.ts";
import { liveJob, settingsOf } from "./support.ts";

const SOURCES = "CREATE STREAM S (k INT, v INT) TIMESTAMP BY ts; CREATE TABLE T (k INT PRIMARY KEY, w INT);";
const T = range(3, (k) => ({ k, w: 10 * k }));
const QUERIES = [
  "Select v From S Where k = 1",
  "Select k, Sum(v) As total From S [Range 4] Group By k",
  "Select Rstream(Count(*) As n) From S [Range 6 Slide 3]",
  "Select Dstream(v) From S [Rows 5]",
  "Select Rstream(v, w) From S [Now], T Where S.k = T.k",
];
const declare = (prefix) => QUERIES.map((text, at) => `CREATE QUERY ${prefix}${at} AS ${text};`).join("\n");
const ticks = (from, to) => range(to - from, (at) => ({ ts: from + at, k: 1, v: from + at }));
const names = ({ run }) => run.queries.list().map(({ name }) => name);

test.each(range(Number(process.env.MILLRACE_PROPERTY_RUNS ?? 2), (at) => at + 1))(
  "registered queries start at the same instant after crashes, before and after they merge (seed %i)",
  async (seed) => {
    const draw = seeded(seed);
    const events = range(120, (at) => ({ ts: at >> 1, k: draw(3), v: draw(9) }));
    const [job, code] = [liveJob(["S"], { T }), `${SOURCES}\n${declare("old")}`];
    await job.start(code, { settings: settingsOf(seed, 0) });
    await job.send(events.slice(0, 21));
    if (seed % 2 === 0) await job.run.snapshot();
    await job.run.queries.register(declare("new"));
    for (let at = 21, attempt = 1; at < events.length; attempt++) {
      await job.send(events.slice(at, (at += 6 * attempt)));
      if (attempt > 1 && draw(3) > 0) await job.run.snapshot();
      await job.crash();
      await job.start(code, { settings: settingsOf(seed, attempt) });
    }
    expect(job.run.queries.list().at(-1)).toMatchObject({ name: "new4", startTime: 11, text: declare("new") });
    await job.end();
    const alone = await runScript(`${SOURCES}\n${declare("new")}`, { S: events.filter(({ ts }) => ts >= 11), T });
    const undisturbed = await runScript(code, { S: events, T });
    for (const at of QUERIES.keys()) {
      expect(job.of(`new${at}`)).toEqual(alone.of(`new${at}`));
      expect(job.of(`old${at}`)).toEqual(undisturbed.of(`old${at}`));
    }
  },
);

test.each([false, true])(
  "a deregistered query ends at the same row on replay, and stays gone (with a snapshot during the replay: %s)",
  async (snapshots) => {
    const [job, code] = [liveJob(), `${SOURCES} CREATE QUERY q AS Select Istream(Sum(v)) From S; Select v From S;`];
    await job.start(code);
    await job.send(ticks(0, 20));
    await eventually(() => expect(job.of("q")).toHaveLength(19));
    await job.run.queries.register("CREATE QUERY doubled AS Select 2 * v From query1");
    await job.run.queries.deregister("q");
    await job.run.queries.deregister("query1");
    await job.run.queries.register("CREATE QUERY q AS Select Istream(Max(v)) From S");
    await job.send(ticks(20, 23));
    await eventually(() => expect(job.of("q")).toHaveLength(21));
    const before = [...job.recording.lines];
    for (const batchSize of [1, 1000]) {
      await job.crash();
      await job.start(code, { settings: { batchSize } });
      expect(names(job)).toEqual(["doubled", "q"]);
      if (snapshots) await job.run.snapshot();
    }
    await job.end();
    expect(job.recording.lines.slice(0, before.length)).toEqual(before);
    expect(job.of("q").slice(18)).toEqual([[18, 171], ...[20, 21, 22].map((ts) => [ts, ts])]);
    expect(job.of("doubled")).toEqual([20, 21, 22].map((ts) => [ts, 2 * ts]));
  },
);

test("a query says nothing until its registration is durable, though its input is", async () => {
  const [job, undurable] = [liveJob(), []];
  let [durability, release] = [];
  const held = new Promise((resolve) => (release = resolve));
  await job.start(`${SOURCES} Select v From S;`, {
    inputs: { S: { kind: "events", events: range(40, (ts) => ticks(ts, ts + 1)) } },
    settings: { batchSize: 1, queueRows: 1 },
    onOpen: (opened) => (durability = opened),
    onOutput(slices) {
      if (slices.some(({ output }) => output === "query2")) undurable.push(durability.channel("queries").length);
      return held;
    },
  });
  await eventually(() => expect(durability.channel("source:S").length).toBeGreaterThan(1));
  await durability.sync();
  const channel = durability.channel("queries");
  const append = channel.append.bind(channel);
  channel.append = (entry) => [append(entry), release()];
  await job.run.queries.register("Select v From S");
  await job.run.finished;
  expect(new Set(undurable)).toEqual(new Set([0]));
});

test("a registration that a crash loses leaves no trace", async () => {
  const [job, code] = [liveJob(), SOURCES];
  const inputs = { S: { kind: "events", events: [] } };
  await job.start(code);
  await job.send(ticks(0, 3));
  job.disk.beforeCall = () => job.disk.cutPower();
  await expect(job.run.queries.register("Select * From S")).rejects.toThrow();
  await job.crash();
  await job.start(code, { inputs });
  await job.run.finished;
  expect([names(job), job.recording.lines]).toEqual([[], []]);
});

test("a job without queries gets its registered ones back, and a finished run still has their rows", async () => {
  const compiled = await compile(
    jobOf(`const counts = j.table("counts", { key: { k: t.int }, columns: { n: t.int.default(0) } });
      j.stream("S", { ts: t.int, k: t.int, v: t.int }, { time: "ts" })
        .transact("count", { access: (op) => { op.modify(counts, (e) => e.k, (row) => { row.n++; }); } });`),
  );
  const job = liveJob();
  await job.start(compiled);
  await job.send(ticks(0, 3));
  await job.run.queries.register("CREATE VIEW N AS Select n From counts; CREATE QUERY total AS Select Sum(n) From N");
  for (const ts of [3, 4]) {
    await job.send(ticks(ts, ts + 1));
    if (ts === 4) await job.run.snapshot();
    await job.crash();
    await job.start(compiled);
  }
  await job.run.queries.register("CREATE QUERY most AS Select Istream(Max(n)) From N");
  await job.send(ticks(5, 6));
  await job.end();
  await job.start(compiled);
  await job.run.finished;
  expect(job.of("total").filter((line) => line[2] > 0)).toEqual([3, 4, 5].map((ts) => [ts, ts + 1, 1]));
  expect([job.of("most"), [...job.run.queries.contents("total").rows.columns[0]]]).toEqual([[[5, 6]], [6]]);
});

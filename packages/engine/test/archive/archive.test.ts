import { cpSync, existsSync, mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { compileJob, deleteArchive, describeArchive, openArchiveView, restoreBackup } from "@millrace/engine";
import { decimal } from "@millrace/engine/api";
import { expect, test, vi } from "vitest";
import { scratchFolder } from "../support/crash-job.ts";
import { FaultyDisk, seededRandom } from "../support/faulty-disk.ts";
import { compile, jobOf, liveInput, observe, range, runJob } from "../support/run-job.ts";
import { askArchive, askView } from "./support.ts";

const T = 1e12;
const streamOf = (columns, rest = "") => `j.stream("s", { time: t.timestamp, ${columns} }, { time: "time" })${rest};`;
const PLAIN = streamOf("n: t.int", '.output("out")');
const numbered = (from, to) => range(to - from, (at) => ({ time: T + from + at, n: from + at }));
const numbersIn = async (folder, options) =>
  (await askArchive(folder, "SELECT n::INT AS n FROM raw ORDER BY _row", options)).map(({ n }) => n);
const archiveOf = (spec = {}) => ({ stream: "s", folder: join(scratchFolder(), "it's [1]"), ...spec });
const until = (condition) => vi.waitUntil(condition, { timeout: 20_000, interval: 2 });

async function startLive(archive, options = {}, body = PLAIN) {
  const live = liveInput();
  const settings = { strategy: "serial", threads: 1 };
  const { run, result } = observe(await compile(jobOf(body)), {
    inputs: { s: live.input },
    archives: [archive],
    settings,
    ...options,
  });
  // The tests look at `run.finished`.
  result.catch(() => {});
  await run.started;
  const send = async (events) => {
    const wanted = run.archives.cut()[0].upToRow + events.length;
    live.send(...events);
    await until(() => run.archives.cut()[0].upToRow === wanted);
    await run.archives.cut()[0].written;
  };
  return { run, send, live, stop: () => (run.stop(), run.finished) };
}

test("every type comes back exactly, from the cache and from files", async () => {
  const columns = `b: t.bigint.nullable, f: t.float.nullable, d: t.decimal(18, 2), e: t.enum("x", "y"), ok: t.bool,
    "a \\"b": t.text, j: t.json, l: t.list({ q: t.int })`;
  const event = { time: T, b: 2n ** 63n - 1n, f: NaN, d: "-9999999999999999.99", e: "y", ok: true, 'a "b': "é'😀" };
  const archive = archiveOf({ flushEveryMs: 1e7 });
  const { send, stop } = await startLive(archive, {}, streamOf(columns));
  await send([
    { ...event, d: decimal(event.d), j: { a: [1] }, l: [{ q: 7 }] },
    { ...event, d: decimal(event.d), b: null, f: null, j: 2, l: [] },
  ]);
  const same = { ...event, time: "2001-09-09 01:46:40" };
  const expected = [
    { ...same, b: "9223372036854775807", f: "NaN", j: '{"a":[1]}', l: [{ q: "7" }], _row: "0" },
    { ...same, b: null, f: null, j: "2", l: [], _row: "1" },
  ];
  expect(await describeArchive(archive.folder)).toMatchObject({ rowCount: 2, fileCount: 0 });
  expect(await askArchive(archive.folder, "FROM raw ORDER BY _row")).toEqual(expected);
  await stop();
  expect(await describeArchive(archive.folder)).toMatchObject({ rowCount: 2, fileCount: 1, range: { minTs: T } });
  expect(await askArchive(archive.folder, "FROM raw ORDER BY _row")).toEqual(expected);
});

test("seeded values of the types that are copied in bulk come back exactly", async () => {
  const random = seededRandom(7);
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const whole = () => pick(null, 0, -1, 2 ** 32, -(2 ** 31), 2 ** 53 - 1, 1 - 2 ** 53, Math.floor(random() * 2 ** 44));
  const events = range(5000, (at) => ({
    time: T,
    n: whole(),
    due: pick(null, -1, 8.64e15, -8.64e15, T + at),
    text: pick(null, "", "a\0b", "twelve bytes", "thirteen byte", "é", "ok😀", `a longer text, number ${at % 900}`),
    side: pick(null, "buy", "a value that is long"),
    f: pick(null, at / 8),
  }));
  const columns = `n: t.int.nullable, due: t.timestamp.nullable, text: t.text.nullable, f: t.float.nullable,
    side: t.enum("buy", "a value that is long").nullable`;
  const archive = archiveOf();
  await runJob(streamOf(columns), { s: events }, { archives: [archive] });
  const sql = "SELECT n::DOUBLE AS n, epoch_ms(due)::DOUBLE AS due, text, side, f FROM raw ORDER BY _row";
  expect(await askArchive(archive.folder, sql)).toEqual(events.map(({ time: _time, ...rest }) => rest));
});

test("a view keeps its rows and files while the job flushes and compacts", async () => {
  const archive = archiveOf();
  const { run, send, stop } = await startLive(archive);
  await send(numbered(0, 2));
  await run.archives.flush();
  await send(numbered(2, 3));
  const [{ upToRow }] = run.archives.cut();
  const view = await openArchiveView(archive.folder);
  for (let n = 3; n < 10; n++) await send(numbered(n, n + 1)).then(() => run.archives.flush());
  expect((await describeArchive(archive.folder)).fileCount).toBe(1);
  expect(await askView(view, "SELECT list(n::INT ORDER BY n) AS ns FROM raw")).toEqual([{ ns: [0, 1, 2] }]);
  expect(await numbersIn(archive.folder, { upToRow })).toEqual([0, 1, 2]);
  expect(await numbersIn(archive.folder, { fromTs: T + 4, toTs: T + 6 })).toEqual([4, 5]);
  await expect(deleteArchive(archive.folder)).rejects.toThrow("another job is using it");
  await view.release();
  await stop();
  expect(existsSync(view.files[0].path)).toBe(false);
});

test("a pin of a newer release holds every file, for a day", async () => {
  const archive = archiveOf({ flushEveryMs: 1e7 });
  const { run, send, stop } = await startLive(archive);
  await send(numbered(0, 1)).then(() => run.archives.flush());
  const view = await openArchiveView(archive.folder);
  await view.release();
  const pin = join(archive.folder, "readers", "newer.json");
  writeFileSync(pin, '{"version":2}');
  for (let n = 1; n < 10; n++) await send(numbered(n, n + 1)).then(() => run.archives.flush());
  await stop();
  expect(existsSync(view.files[0].path)).toBe(true);

  utimesSync(pin, 0, 0);
  await runJob(PLAIN, { s: [] }, { archives: [archive] });
  expect(existsSync(view.files[0].path)).toBe(false);
  expect(await numbersIn(archive.folder)).toEqual(range(10, (n) => n));
});

test("a later run appends, with new columns, and its old rows join the aggregates", async () => {
  const archive = archiveOf({ partitionMs: 10, retentionMs: 10, downsample: { everyMs: 1000 } });
  const first = [1, 5, 100].map((at) => ({ time: T + at, d: decimal(`${at}.01`) }));
  await runJob(streamOf("d: t.decimal(6, 2)"), { s: first }, { archives: [archive] });
  const again = { archives: [{ stream: "S", folder: archive.folder }] };
  const second = [3, 99].map((at) => ({ time: T + at, d: decimal("0.10"), n: at }));
  await runJob(streamOf("n: t.int, d: t.decimal(6, 2)"), { s: second }, again);
  expect(await askArchive(archive.folder, "SELECT d, n FROM raw ORDER BY time")).toEqual([
    { d: "0.10", n: "99" },
    { d: "100.01", n: null },
  ]);
  const [kept, ...others] = await askArchive(archive.folder, "FROM kept");
  expect(others).toEqual([]);
  expect(kept).toMatchObject({ _count: "3", d_sum: "6.12", d_min: "0.10", d_max: "5.01", d_last: "5.01" });
  expect(kept).toMatchObject({ d_mean: expect.closeTo(2.04, 12), n_count: "1", n_mean: 3, n_last: null });
  await expect(runJob(streamOf("d: t.text"), { s: [] }, again)).rejects.toThrow('"d" is decimal(6, 2) there, and text');
  const finer = { archives: [{ ...archive, downsample: { everyMs: 5 } }] };
  await expect(runJob(PLAIN, { s: [] }, finer)).rejects.toThrow("aggregates for every 1000 ms");
});

test("a date in the far future expires nothing that the clock still covers", async () => {
  const archive = archiveOf({ retentionMs: 86_400_000 });
  const events = [-5, Date.now(), 4e12].map((time, n) => ({ time, n }));
  for (const event of events) await runJob(PLAIN, { s: [event] }, { archives: [archive] });
  expect(await numbersIn(archive.folder)).toEqual([1, 2]);
});

test("a redeploy after a crash archives each row once, and adds a column", async () => {
  const [archive, dataDir, disk] = [archiveOf({ stream: "out" }), scratchFolder(), new FaultyDisk()];
  const old = await startLive(archive, { dataDir, disk });
  await old.send(numbered(0, 3));
  disk.kill();
  old.run.abort(new Error("crash"));
  await expect(old.run.finished).rejects.toThrow();
  const next = await startLive(archive, { dataDir }, streamOf("n: t.int, m: t.int.default(4)", '.output("out")'));
  await next.send(numbered(3, 4));
  await next.stop();
  expect(
    await askArchive(archive.folder, "SELECT n::INT AS n, m, _ts = time AS stamped FROM raw ORDER BY _row"),
  ).toEqual(range(4, (n) => ({ n, m: n < 3 ? null : "4", stamped: true })));
});

test("a redeploy after a crash and a move archives the rows that only the job's log had", async () => {
  const [archive, dataDir, disk] = [archiveOf(), scratchFolder(), new FaultyDisk()];
  const old = await startLive(archive, { dataDir, disk });
  const moved = { ...archive, folder: join(scratchFolder(), basename(archive.folder)) };
  cpSync(archive.folder, moved.folder, { recursive: true, filter: (path) => !path.endsWith(".lock") });
  await old.send(numbered(0, 3));
  disk.kill();
  old.run.abort(new Error("crash"));
  await expect(old.run.finished).rejects.toThrow();
  const next = await startLive(moved, { dataDir }, streamOf("n: t.int, m: t.int.default(4)", '.output("out")'));
  await next.stop();
  expect(await numbersIn(moved.folder)).toEqual([0, 1, 2]);
});

test.each([
  ["skip", [0, 1, 2, 8]],
  ["append", [0, 1, 2, 6, 7, 8]],
])("an archive that is ahead of a restored job stops it, unless told to %s", async (whenAhead, expected) => {
  const [archive, scratch] = [archiveOf(), scratchFolder()];
  const first = await startLive(archive, { dataDir: join(scratch, "a") });
  await first.send(numbered(0, 1));
  await first.run.backup(join(scratch, "backup"));
  await first.send(numbered(1, 3));
  await first.stop();
  const dataDir = join(scratch, "b");
  await restoreBackup(join(scratch, "backup"), dataDir);
  await expect((await startLive(archive, { dataDir })).run.finished).rejects.toThrow(
    "has 2 rows that the restored job",
  );
  const { run, live } = await startLive({ ...archive, whenAhead }, { dataDir });
  if (whenAhead === "skip") expect(run.archives.cut()[0].isAhead).toBe(true);
  live.send(...numbered(6, 9));
  live.end();
  await run.finished;
  expect(await numbersIn(archive.folder)).toEqual(expected);
});

test("a flush that stalls pushes the job back", async () => {
  const [archive, disk] = [archiveOf({ flushRows: 4096 }), new FaultyDisk()];
  let resume;
  const stalled = new Promise((resolve) => (resume = resolve));
  let [isStalled, given] = [false, 0];
  disk.beforeCall = (_call, path) => (path.endsWith(".parquet") && (isStalled = true) ? stalled : undefined);
  function* events() {
    for (; given < 100_000; given += 1000) yield numbered(given, given + 1000);
  }
  const options = { inputs: { s: { kind: "events", events: events() } }, settings: { batchSize: 1000 } };
  const { run } = observe(await compile(jobOf(streamOf("n: t.int"))), { ...options, archives: [archive], disk });
  await until(() => isStalled);
  expect(run.archives.cut()[0].upToRow).toBeLessThan(20_000);
  resume();
  await run.finished;
  expect(await askArchive(archive.folder, "SELECT count(DISTINCT n) AS n, count(*) AS every FROM raw")).toEqual([
    { n: "100000", every: "100000" },
  ]);
});

test("a query's stream is archived, and a relation is refused", async () => {
  const source = `CREATE STREAM s (time TIMESTAMP, n INT) TIMESTAMP BY time;
    CREATE QUERY big AS SELECT ISTREAM(n) FROM s [NOW] WHERE n > 1;
    CREATE QUERY total AS SELECT count(*) AS c FROM s [ROWS 2];`;
  const compiled = await compileJob({ source, fileName: "job.cql" });
  const run = (...archives) =>
    observe(compiled, { inputs: { s: numbered(0, 4) }, archives, fixedQueries: true }).result;
  const [input, big] = [archiveOf(), archiveOf({ stream: "big" })];
  await run(input, big);
  expect([await numbersIn(input.folder), await numbersIn(big.folder)]).toEqual([
    [0, 1, 2, 3],
    [2, 3],
  ]);
  await expect(run(archiveOf({ stream: "total" }))).rejects.toThrow('"total" is a relation');
});

test("what doesn't fit is refused, and leaves nothing behind", async () => {
  const archive = archiveOf();
  const run = (spec, body = PLAIN) => runJob(body, { s: [] }, { archives: [{ ...archive, ...spec }] });
  await expect(run({ stream: "x" })).rejects.toThrow('There is no stream "x". The job has: s, out');
  await expect(run({ downsample: { everyMs: 1, by: ["k"] } })).rejects.toThrow(`"k" can't be a key`);
  await expect(run({}, streamOf("_ROW: t.int"))).rejects.toThrow('two columns would be called "_row"');
  expect(existsSync(archive.folder)).toBe(false);
  mkdirSync(archive.folder);
  writeFileSync(join(archive.folder, "notes.txt"), "mine");
  await expect(run({})).rejects.toThrow("needs an empty folder");
  writeFileSync(join(archive.folder, "archive.json"), '{"format":"millrace archive","version":2}');
  await expect(run({})).rejects.toThrow("written by a newer Millrace");
});

import { join } from "node:path";
import { restoreBackup } from "@millrace/engine";
import { describe, expect, test } from "vitest";
import { t, fieldsOf } from "../../src/columns/column-type.ts";
import { Decimal } from "../../dist/columns/decimal.js";
import { rowsOf } from "../../src/columns/rows.ts";
import { PostgresSink } from "../../src/connectors/sinks/postgres/postgres-sink.ts";
import { faultyProxy, useDatabases } from "../invocation/support.ts";
import { compileScript } from "../query/runtime/support.ts";
import { scratchFolder } from "../support/crash-job.ts";
import { seededRandom } from "../support/faulty-disk.ts";
import { compile, jobOf, liveInput, range } from "../support/run-job.ts";
import { crashDeliveries, SEEDS } from "./crash-deliveries.ts";
import { events, lettersOf, numbers, runFor, start, until } from "./support.ts";

const { postgres } = useDatabases();
const sinkTo = (table, settings) => ({ kind: "postgres", url: postgres.url(), table, ...settings });
const numbersIn = async (table) => (await postgres.query(`SELECT n::int FROM ${table} ORDER BY n`)).flat();

describe("the table", () => {
  test("is created, and holds every type exactly", async () => {
    const job = await compile(
      jobOf(`j.stream("events", { n: t.int, big: t.bigint.nullable, f: t.float.nullable, d: t.decimal(18, 4).nullable,
        b: t.bool.nullable, s: t.text.nullable, at: t.timestamp.nullable, e: t.enum("x", "y").nullable, j: t.json.nullable,
        l: t.list({ k: t.bigint }).nullable }, { time: "n" }).output("out");`),
    );
    const text = `'); DROP TABLE "x"; -- \\ {NULL}, é😀\n`;
    const input = [
      { n: 1, big: -(2n ** 63n), f: 0.1 + 0.2, d: new Decimal(1n - 10n ** 18n, 4), b: true, s: text, at: 1, e: "y" },
      {
        n: 2,
        f: -0,
        s: "",
        at: Date.parse("0000-02-29T00:00:00Z"),
        j: { a: ["\\", null] },
        l: [{ k: 2n ** 62n + 1n }],
      },
      { n: 3, f: NaN, b: false, s: "NULL", at: 8.64e15 - 1, j: "text" },
      { n: 2 ** 53 - 1, f: -Infinity },
    ];
    await start(input, [sinkTo("types")], { job }).finished;
    const columns = ["n", "big", "f", "d", "b", "s", "at AT TIME ZONE 'UTC'", "e", "j", "l", "_ts", "_row"];
    const _ = null;
    expect(await postgres.query(`SELECT ${columns.map((name) => `(${name})::text`)} FROM types ORDER BY 1`)).toEqual([
      [
        "1",
        "-9223372036854775808",
        "0.30000000000000004",
        "-99999999999999.9999",
        "true",
        text,
        "1970-01-01 00:00:00.001",
        "y",
        _,
        _,
        "1",
        "0",
      ],
      [
        "2",
        _,
        "-0",
        _,
        _,
        "",
        "0001-02-29 00:00:00 BC",
        _,
        '{"a": ["\\\\", null]}',
        '[{"k": 4611686018427387905}]',
        "2",
        "1",
      ],
      ["3", _, "NaN", _, "false", "NULL", "275760-09-12 23:59:59.999", _, '"text"', _, "3", "2"],
      ["9007199254740991", _, "-Infinity", _, _, _, _, _, _, _, "9007199254740991", "3"],
    ]);
  });

  test("has its names quoted", async () => {
    await postgres.query('CREATE SCHEMA "My ""own"""');
    const job = await compile(
      jobOf(`j.stream("events", { n: t.int, 'a"; $1 --': t.int }, { time: "n" }).output("out");`),
    );
    await start([{ n: 1, 'a"; $1 --': 2 }], [sinkTo('a.b"; --', { schema: 'My "own"' })], { job }).finished;
    expect(await postgres.query('SELECT "a""; $1 --"::int FROM "My ""own"""."a.b""; --"')).toEqual([[2]]);
    await expect(start([], [sinkTo("x".repeat(64))]).finished).rejects.toThrow("up to 63 bytes");
  });

  test.each([
    ["n bigint", 'ADD "note" text'],
    ["n real, note text", `"n" is real, which can't hold int exactly. Make it bigint`],
    ["n numeric(10, -1), note text", "can't hold int exactly"],
    ["n int, note text, extra int NOT NULL", '"extra" needs a value'],
  ])("is refused if it has (%s)", async (columns, message) => {
    await postgres.query(`DROP TABLE IF EXISTS misfit; CREATE TABLE misfit (${columns})`);
    await expect(start(events(0, 1), [sinkTo("misfit")]).finished).rejects.toThrow(message);
  });

  test("mirrors a relation, with its duplicates and nulls", async () => {
    const job = await compileScript(`CREATE STREAM events (n INT, note TEXT) TIMESTAMP BY n;
      CREATE QUERY out AS SELECT note FROM events [ROWS 40];`);
    const random = seededRandom(1);
    const input = range(1500, (n) => ({ n, note: [null, "", "a", "b"][Math.floor(random() * 4)] }));
    const live = liveInput();
    const run = start(live.input, [sinkTo("mirror")], { job });
    for (let from = 0; from < 1500; from += 100) {
      const before = run.totals().outputRows;
      live.send(...input.slice(from, from + 100));
      await until(() => run.sinks.status()[0]?.position > before);
    }
    live.end();
    await run.finished;
    const expected = input.slice(-40).map(({ note }) => note);
    expect((await postgres.query("SELECT note FROM mirror")).flat().sort()).toEqual(expected.sort());
    await expect(start([], [sinkTo("mirror")], { job }).finished).rejects.toThrow("holds rows that aren't this job's");
    await expect(start([], [sinkTo("other", { whenFull: "dead-letter" })], { job }).finished).rejects.toThrow(
      "in order",
    );
  });
});

test("a deploy that would leave a relation's old rows in its table is refused", async () => {
  const script = (window) =>
    compileScript(`CREATE STREAM events (n INT, note TEXT) TIMESTAMP BY n;
      CREATE QUERY out AS SELECT n FROM events [ROWS ${window}];`);
  const options = { dataDir: scratchFolder(), redeploy: { dropData: true } };
  const { input, send } = liveInput();
  const run = start(input, [sinkTo("stale")], { ...options, job: await script(5) });
  send(...events(0, 3));
  await until(() => run.sinks.status()[0]?.position > 0);
  run.stop();
  await run.finished;
  const edited = start(events(3, 9), [sinkTo("stale")], { ...options, job: await script(2) });
  await expect(edited.finished).rejects.toThrow("would keep the old rows");
  await start(events(3, 9), [sinkTo("stale")], { ...options, job: await script(5) }).finished;
  expect(await numbersIn("stale")).toEqual(numbers(4, 9));
});

test("a restored job stops at a table that is ahead, and can pass over the rows that it has", async () => {
  const folder = scratchFolder();
  const [first, backup, dataDir] = ["first", "backup", "restored"].map((name) => join(folder, name));
  await (await runFor(events(0, 3), [sinkTo("ahead")], { dataDir: first })).backup(backup);
  await runFor(events(3, 6), [sinkTo("ahead")], { dataDir: first });
  await restoreBackup(backup, dataDir);
  await expect(start(liveInput().input, [sinkTo("ahead")], { dataDir }).finished).rejects.toThrow("ahead of the job");
  await start(events(3, 8), [sinkTo("ahead", { whenAhead: "skip" })], { dataDir }).finished;
  expect(await numbersIn("ahead")).toEqual(numbers(0, 8));
});

test("a position that a newer release wrote is refused, and no row is written", async () => {
  const dataDir = scratchFolder();
  await runFor(events(0, 3), [sinkTo("newer")], { dataDir });
  await postgres.query("UPDATE millrace_sinks SET version = 2 WHERE table_name = 'newer'");
  const resumed = start(events(3, 6), [sinkTo("newer", { giveUpMs: 500 })], { dataDir });
  await expect(resumed.finished).rejects.toThrow("has format version 2. Upgrade Millrace");
  expect(await numbersIn("newer")).toEqual(numbers(0, 3));
});

test("a wrong password stops a new sink, and isn't shown", async () => {
  const url = postgres.url().replace(postgres.server.password, "not-this-one");
  const error = await start([], [sinkTo("never", { url })]).finished.catch((thrown) => thrown);
  expect(error.message).toMatch(/^The sink "out" \(never at postgres:\/\/127.*password authentication failed/);
  expect(error.message).not.toContain("not-this-one");
});

test("rows that the database refuses are dead letters, and go in once it takes them", async () => {
  await postgres.query("CREATE TABLE picky (id serial, N int CONSTRAINT lucky CHECK (n <> 13), note varchar(3))");
  const { input, send } = liveInput();
  const run = start(input, [sinkTo("picky", { whenRefused: "dead-letter" })]);
  send(...events(0, 20), { n: 20, note: "long" }, { n: 21, note: "\0" }, { n: 22, note: "\ud800" }, { n: 23 });
  await until(() => run.sinks.status()[0]?.position === 24);
  expect(await lettersOf(run.sinks.deadLetters("out"))).toMatchObject([
    { n: 13, reason: expect.stringContaining('"lucky" (SQLSTATE 23514)') },
    { n: 20, reason: expect.stringContaining("too long") },
    { n: 21, reason: expect.stringContaining("NUL") },
    { n: 22 },
  ]);
  await postgres.query("ALTER TABLE picky DROP CONSTRAINT lucky");
  expect(await run.sinks.resendDeadLetters("out")).toBe(1);
  expect(await numbersIn("picky")).toEqual([...numbers(0, 20), 23]);
  await expect(run.sinks.resend("out", 0, 1)).rejects.toThrow("takes each row exactly once");
});

test("each row is there once, though the answers to commits are lost", async () => {
  let [commits, lost] = [0, 0];
  const url = await faultyProxy(postgres.server, (bytes) =>
    bytes.includes("COMMIT") && ++commits % 2 === 0 && ++lost ? "cut" : "pass",
  );
  const { input, send, end } = liveInput();
  const run = start(input, [sinkTo("lossy", { url })]);
  for (let from = 0; from < 400; from += 100) {
    send(...events(from, from + 100));
    await until(() => run.sinks.status()[0]?.position === from + 100);
  }
  end();
  await run.finished;
  expect(lost).toBeGreaterThanOrEqual(4);
  expect(await numbersIn("lossy")).toEqual(numbers(0, 400));
});

test("a second writer fences the first, and no row is written twice", async () => {
  const fields = fieldsOf({ n: t.int });
  const write = (sink, first) =>
    sink.write({ output: "out", fields, first, rows: { ...rowsOf(fields, [{ n: first }]), time: Float64Array.of(0) } });
  const [old, young] = range(2, () => new PostgresSink(sinkTo("fenced"), { jobId: "job", output: "out", fields }));
  await old.open({ rows: 0 });
  await write(old, 0);
  expect(await young.open({ rows: 0 })).toMatchObject({ rows: 1 });
  await write(young, 1);
  await expect(write(old, 1)).rejects.toThrow("moved by someone else");
  await old.close();
  await expect(old.open({ rows: 1 })).rejects.toMatchObject({ kind: "conflict" });
  await write(young, 2);
  await Promise.all([old.close(), young.close()]);
  expect(await numbersIn("fenced")).toEqual([0, 1, 2]);
});

test.each(SEEDS)("each row is there once, with its number, through crashes of the job (seed %i)", async (seed) => {
  const { timesAhead } = await crashDeliveries(events(0, 400), [sinkTo(`crashed${seed}`)], seed);
  expect(timesAhead).toBeGreaterThan(0);
  const rows = await postgres.query(`SELECT n::int, _row::int FROM crashed${seed} ORDER BY n`);
  expect(rows).toEqual(numbers(0, 400).map((n) => [n, n]));
});

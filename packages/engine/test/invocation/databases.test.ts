import { execFileSync } from "node:child_process";
import { decimal } from "@millrace/engine/api";
import { testConnection } from "@millrace/engine";
import { SCHEMES } from "@millrace/shared";
import Sqlite from "libsql";
import { describe, expect, test, vi } from "vitest";
import { liveInput, range, runJob } from "../support/run-job.ts";
import { faultyProxy, numbered, run, start, useDatabases } from "./support.ts";

const { postgres, sqlite, both } = useDatabases();

const fresh = (table, columns) =>
  `j.prepareDatabase(["DROP TABLE IF EXISTS ${table}", "CREATE TABLE ${table} (${columns})"]);`;
const COUNTER = `${fresh("counter", "total INT")} j.prepareDatabase("INSERT INTO counter VALUES (0)");`;
const ADD = `events.invoke("add", { sql: "UPDATE counter SET total = total + 1 RETURNING total", row: { total: t.int } }).output("out");`;
const column = (rows, name) => rows.map((row) => row[name]);
const sorted = (numbers) => numbers.toSorted((a, b) => a - b);
const upTo = (count, first = 0) => range(count, (n) => first + n);

describe.each(both)("on $name", (database) => {
  const on = (options = {}) => ({ ...options, databaseUrl: database.url() });

  test.each(SCHEMES)("%s answers each event once under random delays, and only atsi reorders", async (scheme) => {
    // SQLite answers in order, so there a call is delayed by meeting another connection's lock.
    const other = database.name === "SQLite" ? new Sqlite(sqlite.path()) : null;
    const { input, send, end } = liveInput();
    const {
      seen,
      run: running,
      result,
    } = await start(
      `${fresh("seen", "n INT")}
       events.invoke("see", {
         sql: ["SELECT ${database.delay(":ms")}", "INSERT INTO seen VALUES (:n) RETURNING n * 2 AS twice"],
         values: ({ n }) => ({ ms: Math.imul(n + 1, 2654435761) >>> 30 }),
         row: { twice: t.int },
       }).output("out")`,
      input,
      on({ settings: { scheme, maxInFlight: 16 } }),
    );
    send({ n: 0 });
    await vi.waitFor(() => expect(seen.outputs.out).toHaveLength(1), { timeout: 10_000, interval: 5 });
    other?.exec("PRAGMA busy_timeout = 5000; BEGIN IMMEDIATE");
    send(...numbered(80).slice(1));
    if (other) await vi.waitFor(() => expect(running.invocations()[0].retries).toBeGreaterThan(0), 10_000);
    other?.exec("COMMIT");
    other?.close();
    end();
    const { outputs, record } = await result;
    const expected = range(80, (n) => ({ ts: n, row: { n, twice: 2 * n, rowCount: 1, error: null } }));
    if (scheme === "atsi") expect(outputs.out).not.toEqual(expected);
    expect(scheme === "atsi" ? outputs.out.toSorted((a, b) => a.ts - b.ts) : outputs.out).toEqual(expected);
    expect([record.outOfOrder > 0, record.peakInFlight]).toEqual(scheme === "stsi" ? [false, 1] : [true, 16]);
    expect((await database.query("SELECT n FROM seen ORDER BY n")).flat()).toEqual(upTo(80));
  });

  test("values survive both ways, in a write's result and in a read", async () => {
    const types = `{ i: t.int, big: t.bigint, f: t.float, price: t.decimal(12, 2), long: t.decimal(18, 4), ok: t.bool,
      words: t.text, moment: t.timestamp, doc: t.json, tags: t.list(t.bigint) }`;
    const events = [
      {
        i: 2 ** 53 - 1,
        big: 2n ** 63n - 1n,
        f: 0.1 + 0.2,
        price: decimal("-9999999999.99"),
        long: decimal("99999999999999.9999"),
        ok: true,
        words: `'); DROP TABLE kept; -- "\\(é😀,\n:i $1`,
        moment: 1_700_000_000_123,
        doc: { a: [1, "b", null] },
        tags: [2n ** 62n + 1n],
      },
      {
        i: -1,
        big: -(2n ** 63n),
        f: -Infinity,
        price: decimal("0.10"),
        long: decimal("0.0001"),
        ok: false,
        words: "",
        moment: -1,
        doc: "null",
        tags: [],
      },
      {
        i: 0,
        big: 0n,
        f: NaN,
        price: decimal("7.00"),
        long: decimal("0.0000"),
        ok: false,
        words: "NULL",
        moment: 0,
        doc: 1.5,
        tags: [],
      },
    ];
    const names = Object.keys(events[0]);
    events.push(Object.fromEntries(names.map((name) => [name, null])));
    const long = database.name === "SQLite" ? "TEXT" : "DECIMAL(18, 4)";
    const { rows } = await runJob(
      `const row = Object.fromEntries(Object.entries(${types}).map(([name, type]) => [name, type.nullable]));
       ${fresh("kept", `id TEXT, i BIGINT, big BIGINT, f DOUBLE PRECISION, price DECIMAL(12, 2), long ${long}, ok BOOLEAN, words TEXT, moment TIMESTAMPTZ, doc JSONB, tags TEXT`)}
       j.stream("events", { id: t.text, ...row })
         .invoke("write", { sql: "INSERT INTO kept VALUES (:id, :${names.join(", :")}) RETURNING *", row, prefix: "w_" })
         .invoke("read", { sql: "SELECT * FROM kept WHERE id = :id", rows: row }).output("out");`,
      { events: events.map((event, id) => ({ id: String(id), ...event })) },
      on(),
    );
    expect(rows().map((row) => row.w_error ?? row.error ?? row.rows[0])).toEqual(events);
    expect(rows().map((row) => Object.fromEntries(names.map((name) => [name, row[`w_${name}`]])))).toEqual(events);
  });

  test("results are matched by name, and what doesn't fit is said", async () => {
    const outputs = {
      cased: `sql: "SELECT 7 AS fullCount", row: { fullCount: t.int }`,
      none: `sql: "SELECT 1 AS a, 2 AS b WHERE 1 = 0", row: { a: t.int, b: t.int.default(9) }`,
      many: `sql: "SELECT 1 AS a UNION ALL SELECT 2", rows: { a: t.int }`,
      dated: `sql: "SELECT CAST(:at AS TEXT) AS a", values: () => ({ at: new Date(5) }), row: { a: t.timestamp }`,
      missing: `sql: "SELECT 1 AS b", row: { a: t.int }`,
      misfit: `sql: "SELECT 'n/a' AS a", row: { a: t.int.nullable }`,
      unbound: `sql: "SELECT :other", values: () => ({})`,
      nul: `sql: "SELECT :v", values: () => ({ v: "a\\0b" })`,
      half: `sql: "SELECT :v", values: () => ({ v: "😀".slice(0, 1) })`,
      wrong: `sql: "SELECT * FROM nowhere WHERE n = :n"`,
    };
    const body = Object.entries(outputs).map(
      ([name, options]) => `events.invoke("${name}", { ${options} }).output("${name}");`,
    );
    const { rows } = await run(body.join("\n"), 30, on());
    const failure = (text) => ({ rowCount: null, error: expect.stringContaining(text) });
    const expected = {
      cased: { fullCount: 7, rowCount: 1 },
      none: { a: null, b: 9, rowCount: 0, error: null },
      many: { rows: [{ a: 1 }, { a: 2 }], rowCount: 2 },
      dated: { a: 5 },
      missing: failure('no column "a", only b'),
      misfit: failure("n/a"),
      unbound: failure("Can't bind :other"),
      nul: failure("U+0000"),
      half: failure("U+D83D"),
      wrong: failure("nowhere"),
    };
    for (const [name, row] of Object.entries(expected)) expect(rows(name)).toMatchObject(range(30, () => row));
  });

  test("a transaction that fails leaves nothing, and takes nothing from those beside it", async () => {
    const { rows, totals } = await run(
      `${fresh("pairs", "n INT, part INT, CHECK (part = 1 OR n % 3 <> 0)")}
       events.invoke("pair", { sql: ["INSERT INTO pairs VALUES (:n, 1)", "INSERT INTO pairs VALUES (:n, 2), (:n, 3)"] }).output("out")`,
      90,
      on({ connections: 2 }),
    );
    expect(column(rows(), "rowCount")).toEqual(range(90, (n) => (n % 3 === 0 ? null : 2)));
    expect(new Set(column(rows(), "error").map((error) => error && /check constraint/i.test(error)))).toEqual(
      new Set([null, true]),
    );
    expect(totals.errors).toBe(30);
    const kept = await database.query("SELECT n FROM pairs ORDER BY n");
    expect(kept.flat()).toEqual(upTo(90).flatMap((n) => (n % 3 === 0 ? [] : [n, n, n])));
  });

  test("a replay gives the stored results and writes nothing; another run writes again", async () => {
    const first = await run(COUNTER + ADD, 20, on({ runId: "first" }));
    const replay = await run(COUNTER + ADD, 25, on({ runId: "first" }));
    expect(replay.rows().slice(0, 20)).toEqual(first.rows());
    for (const from of [26, 46])
      expect(sorted(column((await run(ADD, 20, on())).rows(), "total"))).toEqual(upTo(20, from));
  });

  test("old ids are pruned, and others kept", async () => {
    await run(COUNTER + ADD, 5, on({ runId: "kept" }));
    const { input, send, end } = liveInput();
    const { seen, result } = await start(ADD, input, on({ runId: "pruned", keepCallIdsMs: 50 }));
    const count = async (run) =>
      Number(await database.query(`SELECT count(*) FROM millrace_calls WHERE id LIKE '${run}:%'`));
    send(...numbered(5));
    await vi.waitFor(async () => expect([seen.outputs.out?.length, await count("pruned")]).toEqual([5, 0]), 10_000);
    end();
    await result;
    expect(await count("kept")).toBe(5);
  });

  test("a call that is too slow fails alone", async () => {
    const { rows } = await run(
      `${fresh("seen", "n INT")}
       events.invoke("slow", { sql: ["INSERT INTO seen VALUES (:n)", "SELECT ${database.delay(":ms")}"],
         values: ({ n }) => ({ ms: n === 3 ? 1e7 : 0 }) }).output("out")`,
      20,
      on({ connections: 1, settings: { callTimeoutMs: 400, retries: 0 } }),
    );
    expect(column(rows(), "error")).toEqual(
      range(20, (n) => (n === 3 ? expect.stringContaining("time-out of 400 ms") : null)),
    );
    expect((await database.query("SELECT n FROM seen ORDER BY n")).flat()).toEqual(upTo(20).filter((n) => n !== 3));
  });

  test.each(["opatsi", "atsi"])("under %s, a crash in mid-run loses no event and repeats no write", async (scheme) => {
    const restart = async () => {
      if (database.name === "PostgreSQL")
        return postgres.server.stop(scheme === "atsi" ? "shutdown" : "crash").then(() => postgres.server.start());
      process.kill(Number(execFileSync("pgrep", ["-P", String(process.pid), "-f", sqlite.path()])), "SIGKILL");
    };
    let restarted;
    const onOutput = () => void (restarted ??= restart());
    const body = `${COUNTER} ${ADD.replace(/sql: (".*?")/, `sql: ["SELECT ${database.delay(1)}", $1]`)}`;
    const { rows, record } = await run(body, 150, on({ onOutput, settings: { scheme, maxInFlight: 32, retries: 20 } }));
    await restarted;
    expect(record.retries).toBeGreaterThan(0);
    expect(scheme === "atsi" ? sorted(column(rows(), "n")) : column(rows(), "n")).toEqual(upTo(150));
    expect(sorted(column(rows(), "total"))).toEqual(upTo(150, 1));
    expect(await database.query("SELECT total FROM counter")).toEqual([[150]]);
  });

  test("a preparation that fails fails the job", async () => {
    await expect(run('j.prepareDatabase("DELETE FROM nowhere")', 1, on())).rejects.toThrow(/Can't prepare.*nowhere/);
  });
});

describe("on PostgreSQL alone", () => {
  const on = (options = {}) => ({ databaseUrl: postgres.url(), ...options });

  test.each([
    ["one round trip", "INSERT INTO once VALUES (:n) RETURNING ticket"],
    ["two round trips", "WITH made AS (INSERT INTO once VALUES (:n) RETURNING ticket) SELECT * FROM made"],
  ])("a write of %s whose reply is lost gives its first result, and writes once", async (_, sql) => {
    let commits = 0;
    const databaseUrl = await faultyProxy(postgres.server, (bytes) =>
      bytes.includes("COMMIT") && ++commits % 8 === 0 ? "cut" : "pass",
    );
    const { rows, record } = await run(
      `${fresh("once", "n INT PRIMARY KEY, ticket SERIAL")}
       events.invoke("once", { sql: "${sql}", row: { ticket: t.int } }).output("out")`,
      40,
      { databaseUrl, connections: 2, settings: { maxInFlight: 6, retries: 50 } },
    );
    expect(record.retries).toBeGreaterThan(0);
    expect(rows().map(({ n, ticket, error }) => error ?? [n, ticket])).toEqual(
      await postgres.query("SELECT * FROM once ORDER BY n"),
    );
    expect(rows()).toHaveLength(40);
  });

  test("a connection that falls silent costs one call a retry, and says what is unknown", async () => {
    let isMuted = false;
    const mutes = (bytes) => !isMuted && (isMuted = bytes.includes('"total"'));
    const databaseUrl = await faultyProxy(postgres.server, (bytes) => (mutes(bytes) ? "mute" : "pass"));
    const { rows } = await run(COUNTER + ADD, 10, {
      databaseUrl,
      connections: 1,
      settings: { callTimeoutMs: 300, retries: 0 },
    });
    expect(column(rows(), "total")).toEqual([null, ...upTo(9, 2)]);
    expect(rows()[0].error).toMatch(/time-out.*may have taken effect/);
  });

  test("serialization failures are retried, and a key spares them", async () => {
    const body = (key) => `${COUNTER} events.invoke("add", { ${key} row: { total: t.int }, sql: [
      "SET LOCAL transaction_isolation = serializable", "SELECT pg_sleep(0.005)", "UPDATE counter SET total = total + 1 RETURNING total"] }).output("out");`;
    const free = await run(body(""), 6, on());
    expect([sorted(column(free.rows(), "total")), free.record.retries > 0]).toEqual([upTo(6, 1), true]);
    const keyed = await run(body("key: () => 0,"), 6, on());
    expect([column(keyed.rows(), "total"), keyed.record.retries]).toEqual([upTo(6, 1), 0]);
  });

  test("a SELECT that writes is refused until it is marked, and then writes once", async () => {
    await postgres.query("CREATE SEQUENCE tickets");
    const body = (mark) =>
      `events.invoke("next", { ${mark} sql: "SELECT nextval('tickets') AS v", row: { v: t.int } }).output("out")`;
    expect((await run(body(""), 1, on())).rows()[0].error).toContain("writes: true");
    for (let time = 0; time < 2; time++)
      expect((await run(body("writes: true,"), 1, on({ runId: "next" }))).rows()[0].v).toBe(1);
  });

  test("a table may change under a prepared statement", async () => {
    const { input, send, end } = liveInput();
    const body = `${COUNTER} events.invoke("all", { sql: "SELECT * FROM counter WHERE total <= :n", row: { total: t.int } }).output("out")`;
    const { seen, result } = await start(body, input, on({ connections: 1 }));
    send({ n: 0 });
    await vi.waitFor(() => expect(seen.outputs.out).toHaveLength(1), 10_000);
    await postgres.query("ALTER TABLE counter ADD more INT");
    send({ n: 1 }, { n: 2 });
    end();
    expect(column((await result).rows(), "total")).toEqual([0, 0, 0]);
  });

  test("while it is down, calls fail fast and a stop is prompt; when it is back, so are they", async () => {
    const body = 'events.invoke("one", { sql: "SELECT 1" }).output("out")';
    const [hasty, patient] = [liveInput(), liveInput()];
    const first = await start(body, hasty.input, on({ settings: { retries: 1, maxInFlight: 8 } }));
    const second = await start(body, patient.input, on({ settings: { retries: 1000 } }));
    for (const { send } of [hasty, patient]) send({ n: 0 });
    for (const { seen } of [first, second]) await vi.waitFor(() => expect(seen.outputs.out).toHaveLength(1), 10_000);
    await postgres.server.stop("shutdown");
    for (const { send } of [hasty, patient]) send(...numbered(1000).slice(1));
    await vi.waitFor(() => expect(first.run.invocations()).toMatchObject([{ failed: 999, breaker: "open" }]), 10_000);
    expect(first.run.invocations()[0].retries).toBeLessThan(20);
    second.run.stop();
    expect((await second.result).totals).toMatchObject({ outputRows: 1000, errors: 999 });

    await postgres.server.start();
    let n = 1000;
    await vi.waitFor(
      () => expect(hasty.send({ n: n++ }) && first.seen.outputs.out.at(-1).row.error).toBeNull(),
      10_000,
    );
    hasty.end();
    const { rows, record, problems } = await first.result;
    expect(column(rows(), "n")).toEqual(upTo(n));
    expect(rows()[999].error).toMatch(/circuit breaker is open: can't connect to postgres:\/\/millrace:\*\*\*@/);
    expect(record.breaker).toBe("closed");
    expect(JSON.stringify([problems, record, rows()])).not.toContain(postgres.server.password);
  });

  test("a connection can be tested, and a wrong password is named but not shown", async () => {
    expect(await testConnection(postgres.url())).toMatchObject({
      ok: true,
      version: expect.stringMatching(/^PostgreSQL \d/),
    });
    const databaseUrl = postgres.url().replace(postgres.server.password, "secret");
    const refusal = /^(?!.*secret).*password authentication failed/;
    expect(await testConnection(databaseUrl)).toEqual({ ok: false, message: expect.stringMatching(refusal) });
    await expect(run(ADD, 1, { databaseUrl })).rejects.toThrow(refusal);
    const { message } = await testConnection(databaseUrl.replace(":secret", ""));
    expect(message).toContain("the server asks for a password");
  });
});

test("a simulated round trip is measured as d, and labelled", async () => {
  const { record } = await run('events.invoke("one", { sql: "SELECT 1" }).output("out")', 5, { roundTripMs: 20 });
  expect(record).toMatchObject({ target: "sqlite", simulatedRoundTripMs: 20, calls: 5 });
  expect(Math.min(record.times.roundTripMs, record.atMs)).toBeGreaterThan(18);
  await expect(start(ADD, 1, { roundTripMs: 1, databaseUrl: postgres.url() })).rejects.toThrow("only for SQLite");
});

test("jitter lets SQLite's replies overtake each other, which only atsi passes on", async () => {
  const body = 'events.invoke("one", { sql: "SELECT 1" }).output("out")';
  const under = (scheme) => run(body, 100, { roundTripMs: 1.5, roundTripJitterMs: 40, settings: { scheme } });
  const [unordered, ordered] = await Promise.all([under("atsi"), under("opatsi")]);
  expect(column(unordered.rows(), "n")).not.toEqual(upTo(100));
  expect([sorted(column(unordered.rows(), "n")), column(ordered.rows(), "n")]).toEqual([upTo(100), upTo(100)]);
  expect(ordered.record.simulatedRoundTripMs).toBe(22);
});

test("sqlite::memory: lasts for its run, and a file needs its folder", async () => {
  const body = 'j.prepareDatabase("CREATE TABLE once (n INT)"); events.output("out")';
  for (let time = 0; time < 2; time++)
    expect((await run(body, 1, { databaseUrl: "sqlite::memory:" })).rows()).toHaveLength(1);
  await expect(run(body, 1, { databaseUrl: `${sqlite.url()}.d/x.db` })).rejects.toThrow("its folder doesn't exist");
});

test("a decimal that SQLite has rounded is refused", async () => {
  const { rows } = await run(
    'events.invoke("d", { sql: "SELECT 12345678901234.5678 AS d", row: { d: t.decimal(18, 4) } }).output("out")',
    1,
  );
  expect(rows()[0].error).toContain("TEXT column");
});

test("a call that brings SQLite down fails alone", async () => {
  // The driver aborts on text that is no UTF-8.
  const sql = "SELECT CASE :n WHEN 20 THEN CAST(x'ff' AS TEXT) ELSE 'a' END AS s";
  const body = `events.invoke("s", { sql: "${sql}", row: { s: t.text } }).output("out")`;
  const { rows } = await run(body, 100, { settings: { retries: 0 } });
  expect(column(rows(), "s")).toEqual(range(100, (n) => (n === 20 ? null : "a")));
});

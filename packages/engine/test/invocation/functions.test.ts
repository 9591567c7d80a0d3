import { latencyBucketOf, REORDER_QUEUES } from "@millrace/shared";
import { describe, expect, test, vi } from "vitest";
import { liveInput, range } from "../support/run-job.ts";
import { numbered, probe, run, start } from "./support.ts";

const JITTER = `events.invoke("f", { row: { twice: t.int }, call: async ({ n }) => (await sleep((n * 7) % 5), { twice: 2 * n }) })`;
const doubled = (count) => range(count, (n) => ({ ts: n, row: { n, twice: 2 * n, rowCount: 1, error: null } }));
/** Each call waits until the test calls `probe.open[n]`. */
const GATED = `events.invoke("f", { call: ({ n }) => new Promise((open) => (probe.open[n] = open)) })`;

describe("order", () => {
  test.each(REORDER_QUEUES)("OPATSI restores it with the %s queue", async (reorderQueue) => {
    const { outputs, record } = await run(`${JITTER}.output("out")`, 600, {
      settings: { scheme: "opatsi", reorderQueue },
    });
    expect(outputs.out).toEqual(doubled(600));
    expect(record.outOfOrder).toBeGreaterThan(100);
  });

  test("an unanswered call holds back time for other outputs, for a union and for expiry", async () => {
    const { open } = probe({ open: [] });
    const { seen, result } = await start(
      `const holds = j.table("holds", { key: { n: t.int }, columns: { until: t.int }, expires: "until" });
       const called = ${GATED};
       called.transact("hold", { access: (op) => ({ w: op.write(holds, (e) => e.n, (e) => ({ until: e.n + 1 })) }) });
       holds.expired.output("expired");
       called.map({ n: t.int }, (e) => ({ n: -e.n - 1 })).union(events).output("merged");
       events.output("plain");`,
      3,
    );
    await vi.waitFor(() => expect(open).toHaveLength(3));
    for (const n of [2, 0]) open[n]();
    await vi.waitFor(() => expect(seen.outputs.plain).toHaveLength(1));
    open[1]();
    const { rows, interleaving } = await result;
    expect(rows("merged").map(({ n }) => n)).toEqual([-1, 0, -2, 1, -3, 2]);
    expect(interleaving.join(" ")).toBe("merged merged plain" + " expired merged merged plain".repeat(2));
  });

  test("a query reads the results in order, and its own can be passed on to a call", async () => {
    const body = `${JITTER};
      j.query("sums", { total: t.int }, "Select Istream(Sum(twice) As total) From f [Rows 2] Where error Is Null")
        .invoke("g", { call: async () => {} }).output("out");`;
    const { rows } = await run(body, 300);
    expect(rows().map(({ total }) => total)).toEqual(range(300, (n) => Math.max(0, 4 * n - 2)));
    await expect(start(body, 1, { settings: { scheme: "atsi" } })).rejects.toThrow("out of order");
  });

  test("under ATSI a result leaves at once, through stateless operators and beside other outputs", async () => {
    const { open } = probe({ open: [] });
    const body = `events.output("plain"); const called = ${GATED}; called.output("out");
      called.filter(() => true).map({ n: t.int }, ({ n }) => ({ n })).output("mapped");`;
    const { seen, result } = await start(body, 4, { settings: { scheme: "atsi" } });
    await vi.waitFor(() => expect([open.length, seen.outputs.plain?.length]).toEqual([4, 4]));
    for (const n of [3, 1, 2]) open[n]();
    await vi.waitFor(() => expect(seen.outputs.mapped).toHaveLength(3));
    open[0]();
    const { outputs } = await result;
    for (const name of ["out", "mapped"]) expect(outputs[name].map(({ ts }) => ts)).toEqual([3, 1, 2, 0]);
  });

  test.each([
    ['.filter(() => true).transact("book", { access: () => {} })', 'the transact operator "book"'],
    [".union()", "a union"],
    ['.invoke("g", { prefix: "g_", call: async () => {} })', 'the invoke operator "g"'],
  ])("ATSI is refused before %s, at the start and later", async (rest, reader) => {
    const body = `${JITTER}${rest}.output("out")`;
    const reason = `results of "f" out of order, and they reach ${reader}`;
    await expect(start(body, 1, { settings: { scheme: "atsi" } })).rejects.toThrow(reason);
    const started = await start(body, 20);
    expect(() => started.run.reconfigure({ scheme: "atsi" })).toThrow(reason);
    expect(started.run.settings.scheme).toBe("adaptive");
    expect((await started.result).rows()).toHaveLength(20);
  });

  test("the scheme and the queue can be changed while calls are under way", async () => {
    const changes = [
      { scheme: "atsi" },
      { scheme: "stsi" },
      { scheme: "atsi" },
      { scheme: "opatsi" },
      { reorderQueue: "heap" },
    ];
    const onOutput = () =>
      void (
        started.seen.outputs.out.length > 20 * (6 - changes.length) &&
        changes.length > 0 &&
        started.run.reconfigure(changes.shift())
      );
    const started = await start(`${JITTER}.output("out")`, 400, { settings: { maxInFlight: 8 }, onOutput });
    const { outputs, record } = await started.result;
    expect(outputs.out).not.toEqual(doubled(400));
    expect(outputs.out.toSorted((a, b) => a.ts - b.ts)).toEqual(doubled(400));
    expect(outputs.out.slice(200)).toEqual(doubled(400).slice(200));
    expect(record.scheme).toBe("opatsi");
  });

  test("calls of one key execute in order, and others overlap", async () => {
    const { log } = probe({ log: [] });
    const { record } = await run(
      `events.invoke("f", { key: (e) => e.n % 5, call: async ({ n }) => {
         probe.log.push(n); await sleep((n * 7) % 4); probe.log.push(n); } }).output("out")`,
      100,
    );
    for (const key of range(5, (n) => n)) {
      expect(log.filter((n) => n % 5 === key)).toEqual(range(40, (at) => key + 5 * (at >> 1)));
    }
    expect(record.peakInFlight).toBe(5);
  });
});

test("the bounds hold, and push back as far as the input", async () => {
  const state = probe({ read: 0, started: 0 });
  function* chunks() {
    for (; state.read < 5000; state.read += 10) yield range(10, (at) => ({ n: state.read + at }));
  }
  const { run: running, result } = await start(
    `events.invoke("f", { call: async ({ n }) => {
       probe.started++; if (n === 0) await new Promise((open) => (probe.open = open)); } }).output("out")`,
    { kind: "events", events: chunks() },
    { settings: { maxInFlight: 4, maxQueued: 30, batchSize: 20 } },
  );
  await vi.waitFor(() => expect(running.invocations()).toMatchObject([{ inFlight: 1, queueDepth: 30 }]), 5000);
  expect(state.started).toBe(31);
  expect(state.read).toBeLessThan(100);
  state.open();
  const { rows, record } = await result;
  expect(rows()).toHaveLength(5000);
  expect(record).toMatchObject({ peakInFlight: 4, peakQueueDepth: 30, calls: 5000, inFlight: 0, queueDepth: 0 });
});

test("adaptive goes to STSI when events are rare and back at a burst, and its records say so", async () => {
  const { input, send, end } = liveInput();
  const records = [];
  const { seen, result } = await start('events.invoke("f", { call: async () => {} }).output("out")', input, {
    onInvocation: (record) => records.push(record),
  });
  let n = 0;
  const timer = setInterval(() => send({ n: n++ }), 5);
  await vi.waitFor(() => expect(records.at(-1)?.scheme).toBe("stsi"), 20_000).finally(() => clearInterval(timer));
  const { times, prediction, reason } = records.at(-1);
  expect(times.intervalMs).toBeGreaterThan(times.transactionMs);
  expect([prediction.savedMs, reason]).toEqual([0, expect.stringContaining("saves nothing")]);
  send(...range(20, () => ({ n: n++ })));
  end();
  expect((await result).record.scheme).toBe("opatsi");
  expect(seen.outputs.out.map(({ ts }) => ts)).toEqual(range(n, (at) => at));
});

test("each result's latency is counted once, with its wait for an earlier one", async () => {
  const counted = [];
  await run(`events.invoke("f", { call: async ({ n }) => void (n === 0 && (await sleep(60))) }).output("out")`, 50, {
    settings: { scheme: "opatsi" },
    onInvocation: (_, latencies) => counted.push(...(latencies?.histogram ?? [])),
  });
  expect(counted.reduce((sum, [, count]) => sum + count, 0)).toBe(50);
  expect(Math.min(...counted.map(([bucket]) => bucket))).toBeGreaterThanOrEqual(latencyBucketOf(55));
});

describe("failures", () => {
  test("each is a result in its place, and is counted and reported", async () => {
    const { rows, totals, problems } = await run(
      `events.invoke("f", { row: { v: t.int }, key: ({ n }) => (n === 4 ? Date.now() : n === 5 ? null : n), call: async ({ n }) => {
         if (n === 1) throw new Error("no such user");
         return n === 2 ? { v: "x" } : n === 3 ? abort("why") : n === 6 ? null : { v: n }; } }).output("out")`,
      8,
    );
    const messages = ["no such user", 'v: "x" is not a number', "outside a transaction", "Date.now()", "not null"];
    expect(rows()).toEqual([
      { n: 0, v: 0, rowCount: 1, error: null },
      ...messages.map((text, at) => ({ n: at + 1, v: null, rowCount: null, error: expect.stringContaining(text) })),
      { n: 6, v: null, rowCount: 0, error: null },
      { n: 7, v: 7, rowCount: 1, error: null },
    ]);
    expect(totals.errors).toBe(5);
    expect(problems[0]).toMatchObject({ operator: "f", ts: 1, event: '{"n":1}', location: { line: 4 } });
  });

  test("a retry has the same id, a time-out aborts the signal, and another run has other ids", async () => {
    const { attempts, aborted } = probe({ attempts: [], aborted: [] });
    const body = `events.invoke("f", { row: { id: t.text }, call: async ({ n }, { id, attempt, signal }) => {
      probe.attempts.push(id + "#" + attempt);
      signal.onabort = () => probe.aborted.push(n);
      if (n === 0 && attempt < 3) throw Object.assign(new Error("busy"), { retryable: true });
      if (n === 1 && attempt < 2) throw new TypeError("fetch failed", { cause: { code: "ECONNRESET" } });
      if (n === 2) await new Promise(() => {});
      return { id }; } }).output("out")`;
    const settings = { callTimeoutMs: 30, retries: 2 };
    const { rows, record } = await run(body, 4, { runId: "r", settings });
    expect(rows().map(({ id, error }) => id ?? error)).toEqual([
      "r:f:0",
      "r:f:1",
      expect.stringMatching(/30 ms.*3 attempts/),
      "r:f:3",
    ]);
    expect(attempts.toSorted().map((text) => text.slice(4))).toEqual("0#1 0#2 0#3 1#1 1#2 2#1 2#2 2#3 3#1".split(" "));
    expect([aborted, record.retries, record.failed]).toEqual([[2, 2, 2], 5, 1]);
    const others = await Promise.all([1, 2].map(() => run(body, [{ n: 3 }])));
    expect(others[0].rows()[0].id).not.toBe(others[1].rows()[0].id);
  });

  test("calls that hang together don't open the breaker for the others", async () => {
    const body = 'events.invoke("f", { call: async ({ n }) => n < 10 && (await new Promise(() => {})) }).output("out")';
    const { rows } = await run(body, 200, { settings: { callTimeoutMs: 50, retries: 0, maxQueued: 50 } });
    expect(rows().map(({ error }) => error !== null)).toEqual(range(200, (n) => n < 10));
  });

  test("a stop finishes the backlog of a function that answers, however slowly, and gives up a silent one", async () => {
    const { open } = probe({ open: [] });
    const body = `${GATED}.output("silent");
      events.invoke("slow", { call: ({ n }) => sleep([800, 1200, 0][n]) }).output("slow");`;
    const started = await start(body, 3, { settings: { scheme: "stsi" } });
    await vi.waitFor(() => expect(open).toHaveLength(1), { timeout: 10_000, interval: 5 });
    started.run.stop();
    const { rows } = await started.result;
    expect(rows("slow").map(({ error }) => error)).toEqual([null, null, null]);
    expect(rows("silent").map(({ error }) => error)).toEqual(range(3, () => expect.stringContaining("stopped")));
  });

  test("a stop leaves few events of a long input to finish", async () => {
    const body = `events.generator("count", { events: 100_000 }, (draw) => ({ n: draw.index }));
      events.invoke("f", { call: async ({ n }) => n === 0 && (await sleep(50), probe.stop()) }).output("out");`;
    const state = probe({});
    const started = await start(body, { kind: "generator" }, { settings: { scheme: "stsi" } });
    state.stop = () => started.run.stop();
    const { rows, totals } = await started.result;
    expect(rows()).toEqual(range(totals.events, (n) => ({ n, rowCount: 0, error: null })));
    expect(totals.events).toBeLessThanOrEqual(3 * 256);
  });

  test("a stop reports the calls that are never answered", async () => {
    const { open } = probe({ open: [] });
    const started = await start(`${GATED}.output("out")`, numbered(500), { settings: { callTimeoutMs: 3_600_000 } });
    await vi.waitFor(() => expect(open).toHaveLength(256));
    started.run.stop();
    open[1]();
    const { rows, totals } = await started.result;
    expect(rows().map(({ error }) => error?.includes("stopped") ?? false)).toEqual(range(500, (n) => n !== 1));
    expect(totals.errors).toBe(499);
  });
});

test.each([
  ['{ sql: "SELECT :m" }', "nothing to bind to :m"],
  ['{ sql: "SELECT 1 WHERE 1 = ?" }', "Write :name in place of ?"],
  ['{ sql: "SELECT $1" }', "Write :name in place of $1"],
  ['{ sql: "SELECT :n LIMIT ?" }', "Write :name in place of ?"],
  ['{ sql: "SELECT 1 WHERE 1 = @n" }', "Write :name in place of @n"],
  ['{ sql: "SELECT 1 WHERE 1 = $n" }', "Write :name in place of $n"],
  ['{ sql: "SELECT 1; SELECT 2" }', "give a list"],
  ['{ sql: ["BEGIN", "SELECT 1"] }', "Leave out BEGIN"],
  ['{ sql: "COPY t FROM stdin" }', "use INSERT"],
  ['{ sql: "SET search_path = x" }', "SET LOCAL"],
  ["{ sql: (e) => `SELECT ${e.n}` }", "write :name"],
  ['{ sql: "SELECT 1", row: { n: t.int } }', 'two columns called "n"'],
  ['{ sql: "SELECT 1", row: {}, rows: {} }', "not both"],
  ['{ sql: "SELECT 1", output: {} }', 'no option "output"'],
  ["{}", "either SQL or a function"],
])("invoke refuses %s", async (options, message) => {
  await expect(start(`events.invoke("f", ${options})`, 1)).rejects.toThrow(message);
});

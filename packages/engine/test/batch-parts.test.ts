import { InspectedBatch } from "@millrace/engine";
import { MAX_SHOWN_VERTICES, StepKind, VertexState } from "@millrace/shared";
import { expect, test, vi } from "vitest";
import { compile, jobOf, observe, range } from "./support/run-job.ts";

async function inspect(body, events, batch = 1, batchSize = 10_000) {
  const compiled = await compile(jobOf(body));
  const settings = { strategy: "serial", threads: 1, batchSize };
  const { run } = await observe(compiled, { inputs: { in: events }, settings, retainBytes: 1e7 }).result;
  return new InspectedBatch(compiled, {}, run.retained.serialize(batch));
}

const COUNTERS = `
  const counters = j.table("counters", { key: { id: t.int }, columns: { n: t.int.default(0) } });
  j.stream("in", { keys: t.list({ id: t.int }) }).transact("count", { access: (op) => ({
    each: op.each((e) => e.keys, (op) => ({ add: op.modify(counters, (_, c) => c.item.id, (row) => ++row.n) })),
  }) }).output("out");`;
const counting = (transactions) =>
  inspect(
    COUNTERS,
    transactions.map((ids) => ({ keys: ids.map((id) => ({ id })) })),
  );
const request = (focus, changes) => ({ focus, from: 0, count: 10, whole: false, expanded: [], ...changes });
const keysOf = ({ vertices }) => vertices.flatMap(({ key }) => (key === null ? [] : [Number(key)]));
const KEY_ZERO = { kind: "key", table: "counters", key: "0" };

test("a part holds what the whole graph says of its vertices", async () => {
  const batch = await counting([[0, 1], [2, 3], [3, 0], [0, 4], [0], [9]]);
  const whole = batch.whole();
  const part = batch.part(request(KEY_ZERO, { from: 1, count: 2 }));
  expect(keysOf(part)).toEqual([3, 0, 0, 4]);
  expect(part).toMatchObject({ from: 1, to: 3, total: 4, capped: false, shortened: false });
  expect(part.vertices.filter(({ isFollowed }) => isFollowed).map(({ placeOnKey }) => placeOnKey)).toEqual([1, 2]);
  const ids = part.vertices.map(({ id }) => id);
  expect(part.vertices).toMatchObject(ids.map((id) => whole.vertices[id]));
  expect(part.edges).toEqual(whole.edges.filter(({ from, to }) => ids.includes(from) && ids.includes(to)));
  expect(part.transactions).toEqual({ 2: whole.transactions[2], 3: whole.transactions[3] });

  expect(part.vertices[0].hiddenNeighbours).toBe(1);
  const expanded = batch.part(request(KEY_ZERO, { from: 1, count: 2, expanded: [ids[0]] }));
  expect(keysOf(expanded)).toEqual([3, 3, 0, 0, 4]);

  const around = batch.part(request({ kind: "around", transaction: 1 }, { count: 2 }));
  expect([Object.keys(around.transactions), around.total]).toEqual([["1", "2"], 5]);
  expect(keysOf(batch.part(request({ kind: "events" }, { from: 4 })))).toEqual([0, 9]);
  for (const nothing of [
    { ...KEY_ZERO, key: "77" },
    { kind: "around", transaction: 6 },
  ]) {
    expect(batch.part(request(nothing))).toMatchObject({ vertices: [], total: 0 });
  }
  expect(batch.summary.criticalKey).toEqual({ table: "counters", key: "0", operations: 4 });
});

test("a long transaction is shortened or cut short, but not at the cost of the key being followed", async () => {
  const batch = await counting([[...range(5000, (at) => at + 1), 0]]);
  const brief = batch.part(request(KEY_ZERO));
  expect([keysOf(brief), brief.shortened]).toEqual([[1, 2, 0], true]);
  const whole = batch.part(request(KEY_ZERO, { whole: true }));
  expect([whole.vertices.length, whole.capped, keysOf(whole).at(-1)]).toEqual([MAX_SHOWN_VERTICES, true, 0]);
});

const SPENDING = `
  const accounts = j.table("accounts", { key: { id: t.text }, columns: { cents: t.int.default(10) } });
  j.stream("in", { id: t.int, cents: t.int })
    .dedupe((e) => e.id, "1h").transact("spend", {
    preprocess: (e) => (e.cents === 0 ? abort("nothing to pay") : { ...e }),
    access: (op) => ({ debit: op.modify(accounts, () => "a", (row, e) => {
      if (e.cents < 0) throw new Error("negative");
      return (row.cents -= e.cents) < 0 ? abort("short") : row.cents;
    }) }),
    output: { ok: t.bool },
    postprocess: (e, r) => { if (e.cents === 2) throw new Error("two"); return { ok: r.committed }; },
  }).output("out");`;

test("duplicates have their first event's outcome, and aborts are counted apart from errors", async () => {
  const spends = [
    [1, 1],
    [2, 50],
    ...range(6, () => [1, 1]),
    [1, 1],
    [2, 50],
    [3, 60],
    [4, 70],
    [5, 0],
    [6, -1],
    [7, 2],
  ];
  const batch = await inspect(
    SPENDING,
    spends.map(([id, cents]) => ({ id, cents })),
    2,
    8,
  );
  expect(batch.whole().transactions.map(({ committed, reason, skipped }) => [committed, reason, skipped])).toEqual([
    [true, null, "duplicate"],
    [false, "short", "duplicate"],
    [false, "short", null],
    [false, "short", null],
    [false, "nothing to pay", null],
    [false, expect.stringContaining("negative"), null],
    [true, null, null],
  ]);
  const { duplicates, aborts, errors } = batch.summary;
  const listed = ({ commonest }) =>
    commonest.map(({ count, transaction, location }) => [count, transaction, location.line]);
  expect([duplicates, aborts.total, errors.total]).toEqual([2, 3, 2]);
  expect(listed(aborts)).toEqual([
    [2, 2, 6],
    [1, 4, 4],
  ]);
  expect(listed(errors)).toEqual([
    [1, 5, 7],
    [1, 6, 11],
  ]);
  expect(errors.commonest[0].event).toBe('{"id":6,"cents":-1}');
});

/** Each step of a replay on one thread, and the states that it leaves. */
async function storyOf(batch, strategy) {
  const { steps, changes, vertices } = (await batch.replay({ strategy, threads: 1 })).trace;
  const nameIn = (names, value) => Object.keys(names).find((name) => names[name] === value);
  const states = [...vertices.state];
  return steps.kind.map((kind, at) => {
    for (let change = steps.changesEnd[at - 1] ?? 0; change < steps.changesEnd[at]; change++)
      states[changes.vertex[change]] = changes.state[change];
    return `${nameIn(StepKind, kind)} ${steps.vertex[at]}: ${states.map((state) => nameIn(VertexState, state))}`;
  });
}

test("a lazy abort rolls back what had read from it, and a failure that it caused is not final", async () => {
  const body = `
    const accounts = j.table("accounts", { key: { id: t.text }, columns: { cents: t.int.default(10) } });
    j.stream("in", { a: t.int, b: t.int }).transact("take", { access: (op) => ({
      a: op.modify(accounts, () => "a", (row, e) => ((row.cents -= e.a) < 0 ? abort("short") : 0)),
      b: op.modify(accounts, () => "b", (row, e) => ((row.cents -= e.b) < 0 ? abort("short") : 0)),
    }) }).output("out");`;
  const batch = await inspect(body, [
    { a: 8, b: 99 },
    { a: 8, b: 1 },
  ]);
  const story = await storyOf(batch, "signal/op/lazy");
  expect(story).toEqual([
    "executed 0: executed,ready,ready,blocked",
    "failed 1: executed,aborted,ready,ready",
    "failed 2: executed,aborted,aborted,ready",
    "executed 3: executed,aborted,aborted,executed",
    "abort 1: aborted,aborted,ready,executed",
    "redone 2: aborted,aborted,executed,executed",
  ]);
});

test("an eager abort is revoked when the transaction that caused it aborts", async () => {
  const body = `
    const accounts = j.table("accounts", { key: { id: t.text }, columns: { cents: t.int.default(10) } });
    j.stream("in", { isLong: t.bool }).transact("take", { access: (op) => {
      const a = op.modify(accounts, () => "a", (row) => ((row.cents -= 8) < 0 ? abort("short") : 0));
      const b = op.when((e) => e.isLong).using({ a }).read(accounts, () => "b", () => 0);
      return { a, b, c: op.when((e) => e.isLong).using({ b }).read(accounts, () => "c", () => abort("late")) };
    } }).output("out");`;
  expect(await storyOf(await inspect(body, [{ isLong: true }, { isLong: false }]), "bfs/op/eager")).toEqual([
    "executed 0: executed,ready,blocked,ready",
    "executed 1: executed,executed,ready,ready",
    "failed 3: executed,executed,ready,aborted",
    "abort 3: executed,executed,ready,aborted",
    "failed 2: executed,executed,aborted,aborted",
    "abort 2: aborted,aborted,aborted,aborted",
    "redone 3: aborted,aborted,aborted,aborted",
    "revoke 3: aborted,aborted,aborted,executed",
  ]);
});

test("a job's generated code is a replay's without its calls of the probe", async () => {
  const print = vi.spyOn(console, "error").mockImplementation(() => {});
  vi.stubEnv("MILLRACE_PRINT_CODE", "1");
  await (await counting([[1, 2]])).replay({ strategy: "serial", threads: 1, maxExecutions: 1 });
  const programs = print.mock.calls.map(([code]) => code).filter((code) => code.includes("serialStretch"));
  vi.unstubAllEnvs();
  print.mockRestore();
  const [job, replay] = [programs[0], programs.at(-1)];
  expect(job).not.toContain("probe");
  expect(replay).toMatch(/probe_\d+\.leave/);
  const bare = (code) => code.replace(/program \d+|, probe_\d+|probe_\d+\..*?;|_\d+|\s/g, "");
  expect(bare(replay)).toBe(bare(job));
});

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { SqlEngine } from "@millrace/engine";
import { afterAll, expect, test } from "vitest";
import { compile, jobOf, liveInput, observe, range } from "../support/run-job.ts";

const root = mkdtempSync(join(tmpdir(), "millrace-sql-"));
const engine = new SqlEngine();
const ACCOUNTS = 50;
/** So that batches end in mid-instant. */
const PER_INSTANT = 7;

afterAll(async () => {
  await engine.close();
  rmSync(root, { recursive: true, force: true });
});

const BANK = jobOf(`
  const transfers = j.stream("transfers", { ts: t.int, from: t.int, to: t.int, amount: t.int }, { time: "ts" });
  const accounts = j.table("accounts", { key: { id: t.int }, columns: { balance: t.int.default(100), sent: t.int.default(0) } });
  const done = transfers.transact("move", {
    access: (op) => ({
      credit: op.modify(accounts, (e) => e.to, (row, e) => { row.balance += e.amount; }),
      debit: op.modify(accounts, (e) => e.from, (row, e) => {
        if (row.balance < e.amount) return abort("insufficient funds");
        row.balance -= e.amount;
        row.sent++;
      }),
    }),
    output: { ok: t.int },
    postprocess: (e, { committed }) => ({ ok: committed ? 1 : 0 }),
  });
  done.output("done");
  j.query("tally", { seen: t.int, ok: t.int.nullable, diff: t.int }, "SELECT count(*) AS seen, sum(ok) AS ok FROM done", { from: { done } }).output("tally");`);

const STATE = `SELECT
  (SELECT count(*) FROM transfers), (SELECT count(*) FROM done), (SELECT seen FROM tally),
  (SELECT sum(ok) FROM done), (SELECT ok FROM tally), (SELECT sum(sent) FROM accounts),
  (SELECT sum(balance * id) - 100 * sum(id) FROM accounts)`;

const transferAt = (n) => ({
  ts: Math.floor(n / PER_INSTANT),
  from: (n * 7) % ACCOUNTS,
  to: (n * 7 + 1 + ((n * n) % 43)) % ACCOUNTS,
  amount: 1 + ((n * 31) % 89),
});

/** What STATE gives after so many transfers, one by one. */
function modelAfter(count) {
  const balances = range(ACCOUNTS, () => 100);
  let committed = 0;
  for (const { from, to, amount } of range(count, transferAt)) {
    if (balances[from] < amount) continue;
    [balances[from], balances[to]] = [balances[from] - amount, balances[to] + amount];
    committed++;
  }
  const weighted = balances.reduce((sum, balance, id) => sum + (balance - 100) * id, 0);
  return [count, count, count, committed, committed, committed, weighted];
}

const archivesIn = (name) =>
  ["transfers", "done"].map((stream) => ({ stream, folder: join(root, name, stream), flushRows: 5000 }));

test.each([
  ["in memory", {}],
  ["durable", { dataDir: join(root, "state"), snapshotEveryMs: 100 }],
])("while transfers run in parallel, %s, every query sees one whole state", async (name, options) => {
  let [sent, isDone] = [0, false];
  async function* events() {
    for (; !isDone; await delay(10)) yield range(200, () => transferAt(sent++));
  }
  const { run, seen, result } = observe(await compile(BANK), {
    ...options,
    inputs: { transfers: { kind: "events", events: events() } },
    archives: archivesIn(name),
    settings: { strategy: "tstream", threads: 2, batchSize: 64 },
  });
  const counts = new Set();
  try {
    await expect.poll(() => seen.batches.length, { timeout: 30_000 }).toBeGreaterThan(3);
    while (counts.size < 4) {
      const sum = await engine.query({ job: run }, "SELECT sum(balance - 100) FROM accounts");
      expect(sum.rows).toEqual([["0"]]);
      const { rows, isAligned } = await engine.query({ job: run }, STATE);
      const found = rows[0].map(Number);
      // On a busy machine, the input may seem to have fallen silent.
      if (!isAligned) continue;
      expect(found).toEqual(modelAfter(found[0]));
      counts.add(found[0]);
    }
  } finally {
    isDone = true;
  }
  // The cuts have cost the job no row.
  await result;
  expect((await engine.query({ job: run }, STATE)).rows[0].map(Number)).toEqual(modelAfter(sent));
  expect(seen.batches.every(({ strategy }) => strategy !== "serial")).toBe(true);
});

test("an instant that doesn't end is cut where it stands, and the result says so", async () => {
  const { input, send, end } = liveInput();
  const { run, result } = observe(await compile(BANK), { inputs: { transfers: input }, settings: { threads: 1 } });
  send(...range(PER_INSTANT + 1, transferAt));
  await expect.poll(() => run.totals().events).toBe(PER_INSTANT + 1);
  run.pause();
  const { rows, isAligned } = await engine.query(
    { job: run },
    "SELECT seen, (SELECT sum(sent) FROM accounts) FROM tally",
  );
  expect({ rows, isAligned }).toEqual({
    rows: [[String(PER_INSTANT), String(modelAfter(PER_INSTANT + 1)[3])]],
    isAligned: false,
  });
  run.resume();
  end();
  await result;
});

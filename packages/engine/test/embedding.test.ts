import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { startJob } from "../dist/embedding/index.js";
import { testJob } from "../dist/embedding/test-job.js";

const dir = mkdtempSync(join(tmpdir(), "millrace-embedding-"));
afterAll(() => rmSync(dir, { recursive: true, force: true }));

function file(name, text) {
  writeFileSync(join(dir, name), text);
  return join(dir, name);
}

const bank = file(
  "bank.ts",
  `import { abort, decimal, job, t } from "millrace";
  export default job("bank", { params: { floor: t.int.default(0) } }, (j, { floor }) => {
    const accounts = j.table("accounts", { key: { id: t.bigint }, columns: { balance: t.decimal(18, 2).default(decimal("0")) } });
    j.stream("moves", { at: t.timestamp, id: t.bigint, amount: t.decimal(18, 2) }, { time: "at" })
      .transact("move", {
        access: (op) => ({
          balance: op.modify(accounts, (e) => e.id, (row, e) => {
            if (e.id === 13n) throw new Error("unlucky");
            row.balance = row.balance.plus(e.amount);
            return row.balance.compare(floor) < 0 ? abort("overdrawn") : row.balance;
          }),
        }),
        output: { id: t.bigint, balance: t.decimal(18, 2).nullable },
        postprocess: ({ id }, outcome) => ({ id, balance: outcome.committed ? outcome.values.balance : null }),
      })
      .reply()
      .output("balances");
  });`,
);
const totals = file(
  "totals.cql",
  `CREATE STREAM Sale (sku TEXT, units INT) TIMESTAMP BY ts;
  CREATE TABLE Item (sku TEXT PRIMARY KEY, name TEXT);
  CREATE QUERY sold AS Select name, Sum(units) As units From Sale, Item Where Sale.sku = Item.sku Group By name;`,
);

const BIG = 9_007_199_254_740_993n;
const texts = (rows) => rows.map(({ id, balance }) => `${id}: ${balance}`);

describe("testJob", () => {
  test("gives outputs, tables and aborts, and takes values in their everyday forms", async () => {
    const result = await testJob(bank, {
      params: { floor: -5 },
      tables: { accounts: [{ id: BIG, balance: "10.10" }] },
      events: {
        moves: [
          { at: "2020-01-01", id: BIG, amount: -15 },
          { at: new Date("2024-01-01"), id: BIG, amount: "-0.11" },
          { at: Date.UTC(2030, 0), id: 2, amount: 0.1 },
        ],
      },
    });
    expect(texts(result.outputs.balances)).toEqual([`${BIG}: -4.90`, `${BIG}: null`, "2: 0.10"]);
    expect(texts(result.tables.accounts)).toEqual(["2: 0.10", `${BIG}: -4.90`]);
    expect(result.timeline.map(({ ts }) => ts)).toEqual([2020, 2024, 2030].map((year) => Date.UTC(year, 0)));
    expect(result.aborts).toMatchObject([
      { operator: "move", ts: Date.UTC(2024, 0), event: { id: BIG }, failed: "balance", reason: "overdrawn" },
    ]);
  });

  test("gives a relation's last rows, and each change in the timeline", async () => {
    const Sale = [1, 2, 4].map((units, ts) => ({ ts, sku: units === 2 ? "b" : "a", units }));
    const Item = [
      { sku: "a", name: "tea" },
      { sku: "b", name: "jam" },
    ];
    const { outputs, timeline, tables } = await testJob(totals, { tables: { Item }, events: { Sale } });
    expect(outputs.sold.map(({ name, units }) => `${name} ${units}`)).toEqual(["jam 2", "tea 5"]);
    expect(timeline.map(({ ts, diff }) => ts * diff)).toEqual([0, 1, -2, 2]);
    expect(tables).toEqual({ Item });
  });

  test("without events, nothing is generated", async () => {
    expect(await testJob("examples/fleet/job.ts")).toMatchObject({
      outputs: { results: [] },
      tables: { airports: [] },
    });
  });

  test("a mistake in the test or a throw in the job fails it, unless problems are allowed", async () => {
    const move = { at: 5, id: 1, amount: 1 };
    const run = (moves, more = {}) => testJob(bank, { events: { moves }, ...more });
    await expect(run([move, { ...move, amount: "much" }])).rejects.toThrow(/moves\[1\] doesn't fit: amount/);
    await expect(run([move, { ...move, at: 1 }])).rejects.toThrow("late");
    await expect(run([{ ...move, id: 13 }])).rejects.toThrow(/bank.ts:8:\d+: .*unlucky/);
    await expect(testJob(bank, { events: { move: [] } })).rejects.toThrow("The job has: moves, accounts");
    expect((await run([{ ...move, id: 13 }], { allowProblems: true })).problems).toMatchObject([{ kind: "error" }]);
  });
});

describe("startJob", () => {
  test("answers events with exact values, and goes on from its data directory", async () => {
    const options = { dataDir: join(dir, "state"), settings: { threads: 2 } };
    const move = { id: BIG, amount: "1234567890123456.01" };
    const first = await startJob(bank, options);
    const answer = await first.send("moves", move, { idempotencyKey: "a" });
    expect(texts([answer.reply])).toEqual([`${BIG}: 1234567890123456.01`]);
    expect(await first.send("moves", { id: 1, amount: "much" })).toMatchObject({
      outcome: "rejected",
      field: "amount",
    });
    await expect(first.send("accounts", {})).rejects.toThrow("is a table");
    await first.stop();
    await expect(first.send("moves", move)).rejects.toMatchObject({ code: "unavailable" });

    const second = await startJob(bank, options);
    expect(await second.send("moves", move, { idempotencyKey: "a" })).toEqual(answer);
    await second.send("moves", { id: BIG, amount: 1 });
    expect(texts([await second.lookup("accounts", BIG)])).toEqual([`${BIG}: 1234567890123457.01`]);
    expect(await second.lookup("accounts", 1)).toBeNull();
    expect(await second.stop()).toMatchObject({ committed: 2, rejected: 1 });
  });

  test("runs to the end of files and iterables, and waits for a slow reader", async () => {
    async function* moves() {
      for (const amount of [1, null, 2]) yield { at: new Date(1000), id: 7, amount };
    }
    const [rows, problems] = [[], []];
    const job = await startJob(bank, {
      inputs: { accounts: file("accounts.csv", "id,balance\n7,10\n"), moves: moves() },
      settings: { threads: 1 },
      onOutput: ({ row }) => new Promise((resolve) => setTimeout(resolve, 5)).then(() => rows.push(row)),
      onProblem: (problem) => problems.push(problem),
    });
    expect(await job.finished).toMatchObject({ committed: 2 });
    expect(texts(rows)).toEqual(["7: 11.00", "7: 13.00"]);
    expect(texts(job.tables().accounts)).toEqual(["7: 13.00"]);
    expect(problems).toMatchObject([{ kind: "rejected", line: 2 }]);
  });

  test("rejects if the job can't start", async () => {
    await expect(startJob(bank, { inputs: { accounts: [{ id: 1 }, { id: 1 }] } })).rejects.toThrow("duplicate key");
  });
});

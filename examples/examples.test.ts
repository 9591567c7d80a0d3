import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { compileJob, generateRows, partitionOf, recordAt, startRun } from "@millrace/engine";
import { expect, test } from "vitest";
import { bidding, branches, fleet, grepsum, ledger, payments, toll } from "./references.ts";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const compile = (example) => compileJob({ path: pathOf(`${example}/job.ts`) });
const recordsOf = (fields, rows, from = 0, to = rows.length) =>
  Array.from({ length: to - from }, (_, at) => recordAt(fields, rows, from + at));
/** Decimals become their text. */
const plain = (value) => JSON.parse(JSON.stringify(value));

async function runJob(job, options) {
  const outputs = {};
  const problems = [];
  const run = startRun(job, {
    ...options,
    onProblem: (problem) => problems.push(problem),
    onOutput(slices) {
      for (const { output, fields, rows, from, to } of slices) {
        (outputs[output] ??= []).push(...recordsOf(fields, rows, from, to));
      }
    },
  });
  await run.finished;
  expect(problems).toEqual([]);
  const contentsOf = (table) => Object.fromEntries(Array.from(table.rows(), ({ key, row }) => [key.join(), row]));
  return plain({ outputs, tables: Object.fromEntries(run.tables().map((table) => [table.name, contentsOf(table)])) });
}

async function expectUnderEachStrategy(job, options, expected) {
  for (const strategy of ["serial", "signal/op/eager"]) {
    const settings = { strategy, threads: 2, batchSize: 500 };
    expect(await runJob(job, { ...options, settings }), strategy).toEqual(expected);
  }
}

/** Checks an example on its generator's events, and returns those with what the reference made of them. */
async function check(example, stream, params, generator, reference) {
  const job = await compile(example);
  const input = { kind: "generator", events: 3000, seed: 1, ...generator };
  const { fields, chunks } = generateRows(job, params, stream, input);
  const events = plain(chunks.flatMap((rows) => recordsOf(fields, rows)));
  const expected = reference(events);
  expect(expected.outputs.results).toHaveLength(input.events);
  await expectUnderEachStrategy(job, { params, inputs: { [stream]: input } }, expected);
  return { events, ...expected.outputs };
}

const distinct = (rows, column) => new Set(rows.map((row) => row[column]));

test("fleet on real flights", async () => {
  const path = pathOf("../node_modules/vega-datasets/data/flights-20k.json");
  const flights = JSON.parse(readFileSync(path, "utf8"));
  const expected = fleet(
    flights.toSorted((a, b) => Date.parse(`${a.date} UTC`) - Date.parse(`${b.date} UTC`)),
    3,
  );
  expect(expected.outputs.results).toHaveLength(20_000);
  expect(distinct(expected.outputs.results, "committed").size).toBe(2);
  const options = { params: { aircraft: "3" }, inputs: { flights: { kind: "file", path } } };
  await expectUnderEachStrategy(await compile("fleet"), options, expected);
});

test("fleet on its generator", async () => {
  const { results } = await check("fleet", "flights", {}, {}, (flights) => fleet(flights, 5));
  expect(distinct(results, "committed").size).toBe(2);
});

test("ledger with hot keys and self-transfers", async () => {
  const generator = { settings: { keys: "20", skew: "0.9" } };
  const { events, results } = await check("ledger", "events", { initial: "50" }, generator, (all) =>
    ledger(all, 50, 0),
  );
  expect(events.some((e, at) => e.kind === "transfer" && e.src === e.dst && results[at].committed)).toBe(true);
  expect(events.some((e, at) => e.amount <= 100 && !results[at].committed)).toBe(true);
});

test("ledger through its four phases, with a fee and with work", async () => {
  const params = { fee: "2", work: "20", workFrom: "1000" };
  const generator = { name: "dynamic", events: 6000, settings: { keys: "2000" } };
  const { results } = await check("ledger", "events", params, generator, (events) => ledger(events, 1000, 2));
  const share = (step, holds) => results.slice(step * 500, step * 500 + 500).filter(holds).length / 500;
  expect(share(2, (row) => row.kind === "deposit")).toBe(1);
  expect(share(8, (row) => row.kind === "deposit")).toBeCloseTo(0.05, 1);
  expect(share(11, (row) => !row.committed)).toBeCloseTo(0.75 * 0.6, 1);
});

test.each(["plain", "window", "computed"])("grepsum, %s", async (variant) => {
  const params = { variant, records: "200", window: "150" };
  const { results } = await check("grepsum", "requests", params, {}, (requests) =>
    grepsum(requests, variant, 200, 150),
  );
  expect(distinct(results, "sum").size).toBeGreaterThan(1000);
});

test("toll", async () => {
  const { results } = await check("toll", "reports", {}, { settings: { segments: "8" } }, toll);
  expect([...distinct(results, "toll")].slice(0, 4)).toEqual([0, 2, 8, 18]);
});

test("bidding", async () => {
  const { results } = await check("bidding", "requests", {}, { settings: { items: "300" } }, bidding);
  expect(distinct(results, "kind").size).toBe(3);
  expect(distinct(results, "reason")).toEqual(new Set([null, "bid too low", "out of stock"]));
});

test("payments", async () => {
  const { results, refunds } = await check("payments", "payments", {}, { settings: { customers: "60" } }, payments);
  expect(distinct(results, "reason")).toEqual(new Set([null, "insufficient funds", "no such hold"]));
  expect(distinct(results, "duplicate").size).toBe(2);
  expect(refunds.length).toBeGreaterThan(0);
});

test("payments: a capture at the very instant of its hold's expiry comes too late", async () => {
  const text = [
    { at: 0, id: "h1", kind: "hold", payer: "a", payee: "b", amount: "100.00" },
    { at: 0, id: "h2", kind: "hold", payer: "a", payee: "b", amount: "10.00" },
    { at: 899_999, id: "c1", kind: "capture", payee: "b", hold: "h1" },
    { at: 900_000, id: "c2", kind: "capture", payee: "b", hold: "h2" },
  ].map((event) => `${JSON.stringify({ ...event, at: new Date(event.at).toISOString() })}\n`);
  const bytes = (async function* () {
    yield Buffer.from(text.join(""));
  })();
  const inputs = { payments: { kind: "bytes", bytes, label: "payments.jsonl" } };
  const { outputs, tables } = await runJob(await compile("payments"), { inputs });
  expect(outputs.results.map((row) => row.reason)).toEqual([null, null, null, "no such hold"]);
  expect(outputs.refunds).toEqual([{ hold: "h2", payer: "a", amount: "10.00" }]);
  expect(tables.accounts).toEqual({
    a: { balance: "900.00" },
    b: { balance: "1098.50" },
    fees: { balance: "1001.50" },
  });
});

test("branches, whole and a partition at a time", async () => {
  const generator = { settings: { accounts: "3", away: "0.1" } };
  const reference = (transfers) => branches(transfers, 10_000, (branch) => partitionOf(branch, 8));
  const { events, results } = await check("branches", "transfers", {}, generator, reference);
  expect(distinct(results, "reason")).toEqual(new Set([null, "insufficient funds", "crosses partitions: accounts"]));
  expect(events.some((e, at) => e.branch !== e.toBranch && results[at].committed)).toBe(true);

  const job = await compile("branches");
  const inputs = { transfers: { kind: "generator", events: 3000, seed: 1, ...generator } };
  const accounts = {};
  for (let partition = 0; partition < 8; partition++)
    Object.assign(accounts, (await runJob(job, { inputs, partition, settings: { threads: 1 } })).tables.accounts);
  expect(accounts).toEqual(reference(events).tables.accounts);
});

test("every example opens with a summary", () => {
  const folders = readdirSync(pathOf("."), { withFileTypes: true }).filter(
    (entry) => entry.isDirectory() && entry.name !== "node_modules",
  );
  expect(folders.length).toBeGreaterThan(0);
  for (const { name } of folders) {
    const [file] = readdirSync(pathOf(name));
    expect(readFileSync(pathOf(`${name}/${file}`), "utf8"), name).toMatch(/^(\/\*\*\n \*|--) [A-Z].*\.\n/);
  }
});

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { encodeStateLine, InputError } from "@millrace/engine";
import { decimal } from "@millrace/engine/api";
import { afterAll, describe, expect, test } from "vitest";
import { range, runJob } from "./support/run-job.ts";

const folder = mkdtempSync(join(tmpdir(), "millrace-tables-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, text) {
  writeFileSync(join(folder, name), text);
  return { kind: "file", path: join(folder, name) };
}

describe("loading a table", () => {
  const STOCK = `
    const stock = j.table("stock", { key: { sku: t.text }, columns: { free: t.int, note: t.text.default("none") } });
    j.stream("in", { sku: t.text }).transact("take", {
      access: (op) => ({ left: op.modify(stock, (e) => e.sku, (row) => --row.free) }),
    }).output("out");`;
  const load = (text) => runJob(STOCK, { stock: file("stock.csv", text), in: [{ sku: "b" }, { sku: "c" }] });

  test("fills it before the first event", async () => {
    const { state, rows } = await load("sku,free\nb,5\na,1\n");
    expect(state.stock).toEqual([
      { key: ["a"], row: { free: 1, note: "none" } },
      { key: ["b"], row: { free: 4, note: "none" } },
    ]);
    expect(rows()).toEqual([
      { committed: true, reason: null },
      { committed: false, reason: expect.stringContaining("free") },
    ]);
  });

  test.each([
    ["a duplicate key", "sku,free\nbolt,1\nb,2\nbolt,3\n", /bolt/],
    ["a bad row", "sku,free\na,1\nb,plenty\n", /3.*free/s],
    ["a missing column", "sku\na\n", /free/],
  ])("stops at %s", async (_, text, message) => {
    const error = await load(text).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });

  test("takes a state dump, with every type intact", async () => {
    const EVERYTHING = `
      const all = j.table("all", { key: { id: t.bigint, name: t.text }, columns: {
        i: t.int, f: t.float, b: t.bool, d: t.decimal(18, 4), e: t.enum("x", "y"), at: t.timestamp, j: t.json, s: t.text.nullable,
      } });
      j.stream("in", { id: t.int }).transact("look", { access: (op) => ({ gone: op.delete(all, () => ({ id: 0n, name: "" })) }) });`;
    const row = {
      i: 2 ** 53 - 1,
      f: 0.1,
      b: true,
      d: decimal("-99999999999999.9999"),
      e: "y",
      at: 1234,
      j: { a: [null] },
      s: "",
    };
    const rows = [
      { id: -(2n ** 63n), name: '"\n', ...row, s: null },
      { id: 2n ** 63n - 1n, name: "😀", ...row },
    ];
    const first = await runJob(EVERYTHING, { all: rows, in: [] });
    expect(first.state.all).toEqual(rows.map(({ id, name, ...row }) => ({ key: [id, name], row })));
    const [table] = first.run.tables();
    const dump = first.state.all.map((row) => encodeStateLine(table, row)).join("");
    expect((await runJob(EVERYTHING, { all: file("state.jsonl", dump), in: [] })).state).toEqual(first.state);
  });
});

describe.each(["serial", "signal/op/eager"])("memory under %s", (strategy) => {
  const NOTES = `const notes = j.table("notes", { key: { id: t.text }, columns: { text: t.text.default("") } });`;
  const jobWith = (operations) =>
    `${NOTES} j.stream("in", { at: t.int }, { time: "at" }).transact("edit", { access: (op) => ({ ${operations} }) });`;

  test.each([
    [
      "deleted keys",
      `add: op.write(notes, (e) => "key " + e.at, () => ({})), drop: op.delete(notes, (e) => "key " + (e.at - 100))`,
    ],
    [
      "replaced text",
      `set: op.write(notes, (e) => "key " + (e.at % 100), (e) => ({ text: "x".repeat(e.at % 300) + e.at }))`,
    ],
    ["keys that were only read", `look: op.read(notes, (e) => "key " + e.at)`],
    [
      "rows of aborted transactions",
      `add: op.write(notes, (e) => "key " + e.at, () => ({ text: "x".repeat(200) })), no: op.read(notes, () => "", () => abort("no"))`,
    ],
    [
      "old window versions",
      `set: op.write(notes, (e) => "key " + (e.at % 100), (e) => ({ text: "x".repeat(100) + e.at })),
       past: op.window(notes, () => "key 0", 200, (versions) => versions.length)`,
    ],
    [
      "old window versions of deleted keys",
      `add: op.write(notes, (e) => "key " + e.at, () => ({})), drop: op.delete(notes, (e) => "key " + (e.at - 100)),
       past: op.window(notes, () => "key 0", 200, (versions) => versions.length)`,
    ],
  ])("%s give it back", async (_, operations) => {
    const sizes = [];
    const { totals } = await runJob(
      jobWith(operations),
      { in: range(150_000, (at) => ({ at })) },
      {
        settings: { strategy, threads: 2, batchSize: 1000 },
        onBatch: (_, run) => sizes.push(run.tables()[0].sizeBytes),
      },
    );
    expect(totals.committed + totals.aborted).toBe(150_000);
    // A leak would be five times as large by the end.
    expect(Math.max(...sizes)).toBeLessThanOrEqual(1.5 * Math.max(...sizes.slice(0, 30)));
  });

  test("grows with what is kept, and the run fails clearly at its limit", async () => {
    const keep = jobWith(`add: op.write(notes, (e) => "key " + e.at, (e) => ({ text: "x".repeat(500) + e.at }))`);
    const inputs = { in: range(40_000, (at) => ({ at })) };
    const settings = { strategy, threads: 2 };
    expect((await runJob(keep, inputs, { settings })).run.tables()[0].sizeBytes).toBeGreaterThan(20e6);
    await expect(runJob(keep, inputs, { settings, maxMemoryBytes: 10e6 })).rejects.toThrow(/memory/i);
  });
});

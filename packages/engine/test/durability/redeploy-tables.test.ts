import { compileJob, RedeployError } from "@millrace/engine";
import { decimal } from "@millrace/engine/api";
import { expect, test } from "vitest";
import { rowsOf, Versions } from "./versions.ts";

const bank = ({
  table = "accounts",
  columns = "cents: t.int.default(0)",
  more = "",
  add = "row.cents += e.n",
} = {}) => `
  const accounts = j.table("${table}", { key: { id: t.int }, columns: { ${columns} }, ${more} });
  j.stream("in", { at: t.int, id: t.int, n: t.int }, { time: "at" })
    .transact("pay", { access: (op) => ({ paid: op.modify(accounts, (e) => e.id, (row, e) => { ${add}; }) }) })
    .output("out");`;
const pay = (at, id, n) => ({ at, id, n });
const FIRST = { in: [pay(1, 1, 10), pay(2, 2, 300)] };

async function deployed(version = bank(), events = FIRST) {
  const versions = new Versions();
  await versions.suspend(version, events);
  return versions;
}

test("new columns take their default, and stored values don't follow a changed one", async () => {
  const versions = await deployed(bank({ columns: 'cents: t.int.default(0), tier: t.text.default("old")' }));
  const edited = bank({ columns: 'limit: t.int.default(5), tier: t.text.default("new"), cents: t.int.default(0)' });
  const preview = await versions.preview(edited);
  expect(preview).toEqual([
    "kept table accounts: 2 rows",
    "added column accounts.limit: int, which is 5 in 2 rows",
    "changed column accounts.tier: its default, which stored values don't follow",
    "kept stream in",
  ]);
  const { state } = await versions.finish(edited, { in: [pay(3, 1, 1), pay(4, 3, 7)] });
  expect(versions.changes).toEqual(preview);
  expect(state.accounts.map(({ row }) => row)).toEqual([
    { limit: 5, tier: "old", cents: 11 },
    { limit: 5, tier: "old", cents: 300 },
    { limit: 5, tier: "new", cents: 7 },
  ]);
  expect(await versions.preview(edited)).toEqual(["The code and its parameters are unchanged."]);
});

test("a declared rename counts once, so names can be swapped and used again", async () => {
  const versions = await deployed(bank({ columns: "cents: t.int.default(0), fee: t.int.default(2)" }));
  const swapped = {
    table: "wallets",
    more: 'renamedFrom: "accounts"',
    columns: 'fee: t.int.renamedFrom("cents").default(0), cents: t.int.default(2).renamedFrom("fee")',
  };
  const again = `j.table("accounts", { key: { id: t.text }, columns: {} });`;
  await versions.suspend(bank({ ...swapped, add: "row.fee += e.n" }) + again, { in: [pay(3, 1, 1)] });
  expect(versions.changes).toContain("renamed table wallets: from accounts, 2 rows");
  const { state } = await versions.finish(bank({ ...swapped, add: "row.fee += 2 * e.n" }) + again, {
    in: [pay(4, 1, 1)],
  });
  expect(state.accounts).toEqual([]);
  expect(state.wallets.map(({ row }) => row)).toEqual([
    { fee: 13, cents: 2 },
    { fee: 300, cents: 2 },
  ]);
});

const holding = (type, value) => bank({ columns: `v: ${type}.nullable`, add: `if (e.id === 2) row.v = ${value}` });

test.each([
  ["t.int", "2 ** 53 - 1", "t.bigint", 2n ** 53n - 1n],
  ["t.int", "-7", "t.decimal(5, 2)", decimal("-7.00")],
  ["t.int", "7", "t.timestamp", 7],
  ["t.bigint", "2n ** 62n", "t.float", 2 ** 62],
  ["t.float", "0.25", "t.decimal(5, 2)", decimal("0.25")],
  ["t.decimal(5, 2)", 'decimal("3")', "t.int", 3],
  ['t.enum("a", "b")', '"b"', 't.enum("b", "c")', "b"],
  ["t.text", '"é€"', "t.json", "é€"],
  ["t.bigint", "2n ** 53n + 1n", "t.float", /9007199254740993 isn't exactly .* \(key 2\)/],
  ["t.float", "1e-200", "t.int", /1e-200 is not a whole number/],
  ["t.decimal(5, 2)", 'decimal("1.25")', "t.decimal(5, 1)", /more than 1 digits/],
  ['t.enum("a", "b")', '"a"', 't.enum("b", "c")', /"a" is not one of b, c/],
  ["t.int", "7", "t.text", /no int is a text/],
])("%s %s as %s is converted exactly or refused", async (from, value, to, expected) => {
  const versions = await deployed(holding(from, value));
  const deploying = versions.finish(holding(to, "null"), { in: [] }, { dropData: true });
  if (expected instanceof RegExp) await expect(deploying).rejects.toThrow(expected);
  else expect((await deploying).state.accounts.map(({ row }) => row.v)).toEqual([null, expected]);
});

test("a deploy that is refused, unconfirmed or fails leaves the directory to the old version", async () => {
  const versions = await deployed();
  const attempt = (version, options) => versions.suspend(version, { in: [pay(3, 1, 1000)] }, options);
  await expect(attempt(bank({ columns: "cents: t.int, owner: t.text" }))).rejects.toThrow(
    /accounts.owner: it has no value in 2 rows/,
  );
  await expect(attempt(bank().replace("{ id: t.int }", "{ other: t.int }"), { dropData: true })).rejects.toThrow(
    /key can't change/,
  );
  await expect(attempt(bank({ columns: "pence: t.int.default(0)" }))).rejects.toThrow(RedeployError);
  await expect(attempt(bank({ table: "wallets" }))).rejects.toThrow(/--drop-data:\n {2}table accounts: 2 rows/);
  const repeatedKey = { inputs: { rates: [{ id: 1 }, { id: 1 }] } };
  const withRates = `${bank()} j.table("rates", { key: { id: t.int }, columns: {} });`;
  await expect(attempt(withRates, repeatedKey)).rejects.toThrow(/duplicate key/);

  const { state } = await versions.suspend(bank(), { in: [pay(3, 1, 1)] });
  expect(versions.changes).toBeNull();
  expect(state.accounts.map(({ row }) => row.cents)).toEqual([11, 300]);
  await attempt(bank({ table: "wallets" }), { dropData: true });
  // What was dropped doesn't come back with its name.
  expect((await versions.finish(bank(), { in: [] }, { dropData: true })).state).toEqual({ accounts: [] });
});

test("after a crash the log replays under the code that wrote it", async () => {
  const versions = new Versions();
  const run = await versions.start(bank(), FIRST);
  await expect.poll(() => run.totals().committed, { timeout: 30_000 }).toBe(2);
  run.abort(new Error("crash"));
  await expect(run.finished).rejects.toThrow("crash");
  const edited = bank({ add: "row.cents += 1000 * e.n" })
    .replace('"in"', '"paid"')
    .replace("time:", 'renamedFrom: "in", time:');
  const result = await versions.finish(edited, { paid: [pay(3, 1, 1)] });
  expect(result.state.accounts.map(({ row }) => row.cents)).toEqual([1010, 300]);
  expect(result.lines.map(({ ts }) => ts)).toEqual([1, 2, 3]);
});

test("windows and expiry times follow their columns, and rows that would expire at once need confirming", async () => {
  const jobOf = (name, type, more) => `
    const rows = j.table("rows", { key: { id: t.int }, columns: { ${name}: ${type}.renamedFrom("v"), until: t.int }, ${more} });
    j.stream("in", { at: t.int, id: t.int, n: t.int }, { time: "at" }).transact("set", {
      access: (op) => ({
        seen: op.window(rows, (e) => e.id, 100, (versions) => versions.map(({ row }) => typeof row?.${name}).join()),
        set: op.write(rows, (e) => e.id, (e) => ({ ${name}: ${type === "t.int" ? "e.n" : "BigInt(e.n)"}, until: e.n })),
      }),
      output: { seen: t.text },
      postprocess: (_, r) => ({ seen: r.values.seen }),
    }).output("out");`;
  const versions = await deployed(jobOf("v", "t.int", ""), { in: [pay(5, 1, 2), pay(6, 2, 20), pay(7, 2, 30)] });
  const edited = `${jobOf("w", "t.bigint", 'expires: "until"')} rows.expired.output("gone");`;
  expect(await versions.preview(edited)).toContain("dropped table rows: its rows expire by until, 1 row at once");
  const result = await versions.finish(edited, { in: [pay(9, 2, 40), pay(50, 3, 99)] }, { dropData: true });
  expect(rowsOf(result, "out").at(-2)).toEqual({ seen: "bigint,bigint" });
  expect(result.lines.filter(({ output }) => output === "gone").map(({ ts, row }) => [ts, row.id])).toEqual([
    [8, 1],
    [40, 2],
  ]);
});

test("a CQL job declares renames too", async () => {
  const script = (source) => compileJob({ source, fileName: "job.cql" });
  const versions = new Versions();
  const first = await script(`
    Create Stream bids (at Int, price Int) Timestamp By at;
    Create Table items (id Int Primary Key, label Text);
    Create Query total As Select Istream(Sum(price) As sum) From bids [Range 100];`);
  await versions.suspend(
    first,
    { bids: [1, 2].map((at) => ({ at, price: 10 })) },
    { inputs: { items: [{ id: 1, label: "a" }] } },
  );
  const edited = await script(`
    Create Stream offers Renamed From bids (at Int, cents Int Renamed From price) Timestamp By at;
    Create Table lots Renamed From items (id Int Primary Key, title Text Renamed From label, note Text);
    Create Query turnover Renamed From total As Select Istream(Sum(cents) As sum) From offers [Range 100];`);
  const result = await versions.finish(edited, { offers: [{ at: 3, cents: 1 }] });
  expect(versions.changes).toContain("renamed query turnover: from total");
  expect(rowsOf(result, "turnover").slice(0, 2)).toEqual([{ sum: 20 }, { sum: 21 }]);
  expect(result.state).toEqual({ lots: [{ key: [1], row: { title: "a", note: null } }] });
});

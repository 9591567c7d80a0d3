import { seededRandom } from "../../../../packages/engine/test/support/faulty-disk.ts";

/** Kills in all, over the command and the server. */
export const KILLS = Number(process.env.MILLRACE_KILLS ?? 16);
export const SEED = Number(process.env.MILLRACE_SEED ?? 1);

/** Several events share each instant, and about one in twenty repeats an earlier id. */
export function eventsOf(seed, count) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  return Array.from({ length: count }, (_, at) => ({
    ts: at >> 2,
    id: below(20) === 0 ? Math.max(0, at - below(500)) : at,
    account: below(50),
    other: below(50),
    amount: 1 + below(100),
  }));
}

const jobOf = (name, body) => `import { abort, job, t } from "millrace";
export default job("${name}", (j) => {
  const events = j.stream("events", { ts: t.int, id: t.int, account: t.int, other: t.int, amount: t.int }, { time: "ts" });
  ${body}
});`;

/** Each result depends on all that came before it, so a lost or repeated event shows in the rest of the output. */
export const JOBS = [
  {
    name: "transactional",
    events: 60_000,
    output: "results",
    source: jobOf(
      "transactional",
      `const accounts = j.table("accounts", { key: { id: t.int }, columns: { balance: t.int.default(300) } });
      const holds = j.table("holds", { key: { id: t.int }, columns: { owner: t.int, until: t.int }, expires: "until" });
      events.dedupe((e) => e.id, 100).transact("transfer", {
        access: (op) => ({
          writes: op.window(accounts, (e) => e.account, 40, (versions) => versions.length),
          left: op.modify(accounts, (e) => e.account, (row, e) => (row.balance < e.amount ? abort("poor") : (row.balance -= e.amount))),
          credit: op.modify(accounts, (e) => e.other, (row, e) => (row.balance += e.amount - 1)),
          hold: op.write(holds, (e) => e.id, (e) => ({ owner: e.account, until: e.ts + e.amount })),
        }),
        output: { id: t.int, duplicate: t.bool, left: t.int.nullable, writes: t.int.nullable },
        postprocess: ({ id }, outcome) => ({
          id,
          duplicate: outcome.duplicate,
          left: outcome.committed ? outcome.values.left : null,
          writes: outcome.committed ? outcome.values.writes : null,
        }),
      }).output("results");
      holds.expired.transact("refund", {
        access: (op) => ({ back: op.modify(accounts, (hold) => hold.owner, (row) => (row.balance += 1)) }),
      });`,
    ),
  },
  {
    name: "query",
    events: 30_000,
    output: "sums",
    source: jobOf(
      "query",
      `const from = { events };
      j.query("sums", { account: t.int, total: t.bigint.nullable, most: t.int.nullable },
        "Select Istream(account, Sum(amount) As total, Max(amount) As most) From events [Rows 5000] Group By account", { from },
      ).output("sums");
      j.query("pairs", { id: t.int, earlier: t.int },
        "Select Istream(a.id As id, b.id As earlier) From events [Now] As a, events [Partition By account Rows 2] As b " +
        "Where a.other = b.account And a.amount < b.amount - 50", { from },
      ).output("pairs");
      j.query("dips", { account: t.int, bottom: t.int.nullable },
        "Select * From events Match_Recognize (Partition By account Measures Last(D.amount) As bottom Pattern (A D+ U) " +
        "Define D As D.amount < Prev(D.amount), U As U.amount > Prev(U.amount))", { from },
      ).output("dips");`,
    ),
  },
  {
    name: "invoke",
    events: 1500,
    output: "results",
    usesDatabase: true,
    source: jobOf(
      "invoke",
      `const seen = j.table("seen", { key: { account: t.int }, columns: { sum: t.int.default(0) } });
      j.prepareDatabase([
        "DROP TABLE IF EXISTS totals",
        "CREATE TABLE totals (account INT PRIMARY KEY, total INT NOT NULL)",
      ]);
      events.invoke("add", {
        sql: "INSERT INTO totals VALUES (:account, :amount) ON CONFLICT (account) DO UPDATE SET total = totals.total + :amount RETURNING total",
        row: { total: t.int },
        key: (e) => e.account,
      }).transact("note", {
        access: (op) => ({ sum: op.modify(seen, (e) => e.account, (row, e) => (row.sum += e.total ?? -1)) }),
        output: { id: t.int, total: t.int.nullable, error: t.text.nullable },
        postprocess: ({ id, total, error }) => ({ id, total, error }),
      }).output("results");`,
    ),
  },
];

/** What the invoke job must leave in its database. */
export function totalsOf(events) {
  const totals = new Map();
  for (const { account, amount } of events) totals.set(account, (totals.get(account) ?? 0) + amount);
  return [...totals].sort(([a], [b]) => a - b);
}

/** Tells where two long texts part, rather than printing both. */
export function firstDifference(found, wanted) {
  if (found === wanted) return null;
  const [ours, theirs] = [found.split("\n"), wanted.split("\n")];
  const at = theirs.findIndex((line, index) => line !== ours[index]);
  return { line: at + 1, found: ours.at(at), wanted: theirs.at(at), lines: [ours.length, theirs.length] };
}

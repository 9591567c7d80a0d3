/**
 * A ledger in eight partitions, whose transfers mostly stay within a branch.
 *
 * Each partition can run on a machine of its own. A transfer to a branch in another partition aborts, also when one
 * process runs them all, so the balances are the same however many instances there are.
 */
import { abort, job, t } from "millrace";

const TRANSFER = { at: t.timestamp, id: t.int, branch: t.int, from: t.int, toBranch: t.int, to: t.int, cents: t.int };

const PARAMS = {
  /** The balance of every account that hasn't been used yet. */
  initial: t.int.default(10_000),
};

const START = Date.UTC(2026, 0, 1);

export default job("branches", { partitions: 8, params: PARAMS }, (j, { initial }) => {
  const transfers = j.stream("transfers", TRANSFER, { time: "at", partitionBy: "branch" });
  const accounts = j.table("accounts", {
    key: { branch: t.int, id: t.int },
    columns: { cents: t.int.default(initial) },
    partitionBy: "branch",
  });

  transfers
    .transact("transfer", {
      access: (op) => ({
        debit: op.modify(
          accounts,
          (e) => ({ branch: e.branch, id: e.from }),
          (account, e) => (account.cents < e.cents ? abort("insufficient funds") : (account.cents -= e.cents)),
        ),
        credit: op.modify(
          accounts,
          (e) => ({ branch: e.toBranch, id: e.to }),
          (account, e) => (account.cents += e.cents),
        ),
      }),
      output: { id: t.int, branch: t.int, committed: t.bool, reason: t.text.nullable },
      postprocess: ({ id, branch }, r) => ({
        id,
        branch,
        committed: r.committed,
        reason: r.committed ? null : r.reason,
      }),
    })
    .output("results");

  const settings = {
    branches: t.int.default(64),
    /** In each branch. */
    accounts: t.int.default(500),
    /** The share of transfers that go to any branch at all. */
    away: t.float.default(0.02),
  };
  transfers.generator("steady", { events: 200_000, settings }, (draw, { branches, accounts, away }) => {
    const branch = draw.int(1, branches);
    return {
      at: START + draw.index,
      id: draw.index,
      branch,
      from: draw.int(1, accounts),
      toBranch: draw.chance(away) ? draw.int(1, branches) : branch,
      to: draw.int(1, accounts),
      cents: draw.int(1, 5000),
    };
  });
});

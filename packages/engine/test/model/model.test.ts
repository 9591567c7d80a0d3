import { expect, test } from "vitest";
import { jobOf } from "../support/run-job.ts";
import { runModel } from "./run-model.ts";

test("the model agrees with a ledger worked out on paper", () => {
  const source = jobOf(`
    const accounts = j.table("accounts", { key: { id: t.text }, columns: { cents: t.int.default(10) } });
    j.stream("in", { at: t.int, from: t.text, to: t.text, cents: t.int }, { time: "at", slack: 1 }).transact("move", {
      access: (op) => ({
        credit: op.modify(accounts, (e) => e.to, (row, e) => void (row.cents += e.cents)),
        debit: op.modify(accounts, (e) => e.from, (row, e) => ((row.cents -= e.cents) < 0 ? abort("short") : 0)),
      }),
    }).output("out");`);
  const { outputs, state, totals } = runModel(source, {
    in: [
      { at: 2, from: "b", to: "a", cents: 15 },
      { at: 1, from: "a", to: "b", cents: 6 },
      { at: 0, from: "a", to: "late", cents: 1 },
      { at: 3, from: "b", to: "b", cents: 99 },
      { at: 3, from: "b", to: "never", cents: 2 },
    ],
  });
  expect(outputs.out.map(({ ts, row }) => `${ts} ${row.reason}`)).toEqual(["1 null", "2 null", "3 null", "3 short"]);
  expect(state.accounts).toEqual([
    { key: ["a"], row: { cents: 19 } },
    { key: ["b"], row: { cents: 1 } },
  ]);
  expect(totals).toEqual({ committed: 3, aborted: 1, duplicates: 0, late: 1 });
});

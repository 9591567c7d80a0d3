import { compileJob, generateRows, recordAt } from "@millrace/engine";
import { expect, test } from "vitest";
import { outputsOf, pathOf } from "./query-support.ts";

/** One payment at a time, keeping each card's credit and its unbroken run of tiny payments. */
function alertsOf(payments) {
  const cards = new Map();
  const alerts = [];
  for (const { at, card, amount } of payments) {
    const { credit, run } = cards.get(card) ?? { credit: 120_000, run: [] };
    const approved = amount <= credit;
    const probes = run.filter((time) => at - time <= 600_000).length;
    if (amount >= 50_000 && probes >= 3) {
      const holder = { name: `holder ${card}`, email: `holder${card}@mail.example`, rowCount: 1, error: null };
      alerts.push({ ts: at, row: { card, probes, amount, approved, ...holder } });
    }
    cards.set(card, {
      credit: approved ? credit - amount : credit,
      run: approved && amount <= 200 ? [...run, at] : [],
    });
  }
  return alerts;
}

test("fraud raises the alerts that a plain loop finds", async () => {
  const job = await compileJob({ path: pathOf("fraud/job.ts") });
  const { fields, chunks } = generateRows(job, {}, "payments", { kind: "generator" });
  const expected = alertsOf(
    chunks.flatMap((rows) => Array.from({ length: rows.length }, (_, at) => recordAt(fields, rows, at))),
  );
  expect(new Set(expected.map(({ row }) => row.approved))).toEqual(new Set([true, false]));
  expect(new Set(expected.map(({ row }) => row.probes))).toEqual(new Set([3, 4, 5]));
  expect((await outputsOf(job)).alerts).toEqual(expected);
});

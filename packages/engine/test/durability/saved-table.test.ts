import { expect, test } from "vitest";
import { fieldsOf, t } from "../../src/columns/column-type.ts";
import { ExpiryIndex } from "../../src/state/expiry-index.ts";
import { restoreTable } from "../../src/state/restore-table.ts";
import { saveTable } from "../../src/state/save-table.ts";
import { Table } from "../../src/state/table.ts";
import { range } from "../support/run-job.ts";

const fields = fieldsOf({ note: t.text.default("none"), big: t.bigint.nullable, until: t.int });
const plan = { name: "rows", keyFields: fieldsOf({ id: t.text }), fields, expires: fields[2], windowMs: null };

test("a table that is emptied and compacted while it is being saved is stored as it was at the cut", async () => {
  const rows = range(20_000, (at) => ({
    note: at % 3 === 0 ? "none" : "€".repeat(at % 50),
    big: at % 5 === 0 ? null : BigInt(-at) << 40n,
    until: at,
  }));
  const table = new Table(plan);
  rows.forEach((row, at) => table.load(table.add([`key ${at}`]), row));
  const index = new ExpiryIndex(table, 0);

  const saving = saveTable(table);
  while (index.nextDue < rows.length - 10) {
    const alarm = index.take();
    index.cancel(alarm);
    table.load(table.mayBeAbsent(alarm.row), null);
  }
  // The first leaves room for as many keys as its batch touched.
  table.endBatch(0);
  table.endBatch(0);
  expect(table.end).toBe(10);

  const restored = new Table(plan);
  restoreTable(restored, await saving);
  const alarms = new ExpiryIndex(restored, 0);
  const found = rows
    .map(() => alarms.take())
    .map(({ row, due }) => [due, ...restored.keyOf(row), restored.valuesOf(row)]);
  expect(found).toEqual(rows.map((row, at) => [at, `key ${at}`, row]));
});

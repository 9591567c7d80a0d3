import { testJob } from "millrace/testing";
import { expect, test } from "vitest";

const job = new URL("./job.ts", import.meta.url);

test("an order is refused once the stock has run out", async () => {
  const { outputs, tables, aborts } = await testJob(job, {
    tables: { stock: [{ sku: "tea", units: 5 }] },
    events: {
      orders: [
        { sku: "tea", units: 3 },
        { sku: "tea", units: 4 },
      ],
    },
  });

  expect(outputs.reservations).toEqual([
    { sku: "tea", reserved: true },
    { sku: "tea", reserved: false },
  ]);
  expect(tables.stock).toEqual([{ sku: "tea", units: 2 }]);
  expect(aborts).toMatchObject([{ event: { units: 4 }, reason: "out of stock" }]);
});

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launch, newDir } from "./harness.ts";

const JOB = `import { abort, job, t } from "millrace";
export default job("shop", (j) => {
  const stock = j.table("stock", { key: { sku: t.text }, columns: { free: t.int } });
  j.stream("orders", { sku: t.text, qty: t.int }).transact("buy", {
    access: (op) => ({
      left: op.modify(stock, (e) => e.sku, (row, e) => {
        console.log("noise");
        return row.free < e.qty ? abort("sold out") : (row.free -= e.qty);
      }),
    }),
  }).output("out");
});`;

const CASE = {
  format: "millrace-test-case",
  version: 1,
  name: "the last two",
  job: "shop",
  state: [{ table: "stock", key: { sku: "a" }, row: { free: 2 } }],
  events: [{ operator: "buy", ts: 0, row: { sku: "a", qty: 2 } }],
};

test("a case written by hand is filled in, passes, and shows what an edit changes", async () => {
  const dir = newDir();
  const millrace = (...args) => launch(["test", "job.ts", "--no-check", ...args], dir).ended;
  writeFileSync(join(dir, "job.ts"), JOB);
  writeFileSync(join(dir, "other.case.json"), JSON.stringify({ ...CASE, job: "other" }));
  expect(await millrace()).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no *.case.json file for this job"),
  });

  writeFileSync(join(dir, "last.case.json"), JSON.stringify(CASE));
  expect(await millrace("--update")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("0 failed, 1 updated"),
  });
  expect(JSON.parse(readFileSync(join(dir, "last.case.json"), "utf8")).expected.changes).toEqual([
    { table: "stock", key: { sku: "a" }, row: { free: 0 } },
  ]);
  const passed = await millrace("last.case.json", "--json");
  expect([passed.status, JSON.parse(passed.stdout).passed]).toEqual([0, true]);

  writeFileSync(join(dir, "job.ts"), JOB.replace("row.free < e.qty", "row.free <= e.qty"));
  const failed = await millrace("last.case.json");
  expect(failed.status).toBe(1);
  expect(failed.stdout).toContain(`FAILED  last.case.json: the last two
  event 1 in buy: {"sku":"a","qty":2}
    - committed, output {"committed":true,"reason":null}
    + aborted with "sold out", output {"committed":false,"reason":"sold out"}
  stock {"sku":"a"}
    - {"free":0}
    + unchanged
0 passed, 1 failed`);
});

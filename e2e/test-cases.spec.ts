import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { cellsOf, expect, expectAccessible, panel, runStatus, test } from "./support/fixtures.ts";
import { MILLRACE } from "./support/processes.js";

const NAME = "<b>sold out</b>";
const SOURCE = `import { abort, job, t } from "millrace";
const RESERVE = 0;
export default job("shop", (j) => {
  const stock = j.table("stock", { key: { sku: t.text }, columns: { free: t.int.default(2) } });
  const orders = j.stream("orders", { sku: t.text }).generator("three", { events: 3 }, () => ({ sku: "<i>a</i>" }));
  orders.transact("buy", {
    access: (op) => ({ left: op.modify(stock, (e) => e.sku, (row) => (row.free > RESERVE ? row.free-- : abort("sold out"))) }),
  }).output("out");
});
`;

test("a saved batch shows what an edit changes, in the editor and on the command line", async ({
  page,
  openJob,
}, info) => {
  const path = await openJob("test-cases", SOURCE);
  await page.request.post("/trpc/runs.start", { data: { jobId: Number(path.split("/")[2]) } });
  await page.goto(path.replace("edit", "runs/1"));
  await expect(runStatus(page)).toHaveText("Finished");
  await page.goto(path.replace("edit", "runs/1/batches/1"));
  await page.getByRole("button", { name: "Save as test…" }).click();
  await page.getByRole("textbox", { name: "Name" }).fill(NAME);
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await page.getByRole("link", { name: "Open in Tests" }).click();
  const testCase = panel(page, NAME);
  await expect(testCase.getByRole("status")).toHaveText("Passed");

  await page.getByRole("textbox", { name: "Job source" }).focus();
  for (const key of ["Control+Home", "ArrowDown", "End", "ArrowLeft", "Backspace", "1"]) await page.keyboard.press(key);
  await expect(testCase.getByRole("status")).toHaveText("Failed");
  expect(await cellsOf(testCase.getByRole("table"))).toEqual([
    [
      'event 2 in buy{"sku": "<i>a</i>"}',
      expect.stringMatching(/^committed/),
      expect.stringMatching(/^aborted with "sold out"/),
    ],
    ['stock {"sku":"<i>a</i>"}', '{"free": 0}', '{"free": 1}'],
  ]);
  await expect(testCase.getByRole("row").last().locator("mark")).toHaveText(["0", "1"]);
  await expectAccessible(page);

  await testCase.getByRole("button", { name: "Accept…" }).click();
  await page.getByRole("button", { name: "Accept", exact: true }).click();
  await expect(testCase.getByRole("status")).toHaveText("Passed");

  const downloading = page.waitForEvent("download");
  await testCase.getByRole("button", { name: "Download" }).click();
  const file = info.outputPath("shop.case.json");
  await (await downloading).saveAs(file);
  writeFileSync(info.outputPath("job.ts"), SOURCE);
  const onOldCode = spawnSync(process.execPath, [MILLRACE, "test", info.outputPath("job.ts"), "--no-check"]);
  expect([onOldCode.status, String(onOldCode.stdout)]).toEqual([1, expect.stringContaining("event 2 in buy")]);

  await testCase.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByText("No test cases yet")).toBeVisible();
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Import a case" }).click();
  await (await choosing).setFiles(file);
  await expect(testCase.getByRole("status")).toHaveText("Passed");
});

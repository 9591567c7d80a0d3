import { cellsOf, expect, expectAccessible, openRunDialog, runStatus, tab, test } from "./support/fixtures.ts";

const SOURCE = `CREATE STREAM Bid (price INT) TIMESTAMP BY ts GENERATE 72 ROWS AS (n * 3600000 As ts, n As price);
CREATE QUERY bids AS Select * From Bid;`;

test("a stream that the run dialog archives can be queried, is listed, and can be deleted", async ({
  page,
  faults,
}) => {
  const created = await page.request.post("/trpc/jobs.create", { data: { language: "cql", source: SOURCE } });
  await page.goto(`/jobs/${(await created.json()).result.data.id}/runs`);
  const dialog = await openRunDialog(page);
  await dialog.getByRole("button", { name: "Archive a stream" }).click();
  await dialog.getByLabel("Rows stay").selectOption({ label: "1 day" });
  await dialog.getByLabel("Aggregates of expired rows").selectOption({ label: "1 hour" });
  await dialog.getByRole("button", { name: "Start run" }).click();
  await expect(runStatus(page)).toContainText("Finished", { timeout: 60_000 });

  await tab(page, "Data").click();
  await page.getByRole("navigation", { name: "Data" }).getByRole("link", { name: "SQL" }).click();
  const editor = page.getByRole("textbox", { name: "SQL" });
  await editor.fill("SELECT sum(price) + 9007199254740993 AS exact FROM bid");
  await editor.press("Control+Enter");
  await expect(page.getByRole("cell", { name: "9007199254743273" })).toBeVisible({ timeout: 60_000 });
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await editor.fill("SELECT * FROM nowhere");
  await page.getByRole("button", { name: "Run query" }).click();
  await expect(page.getByRole("alert")).toContainText("nowhere");
  expect(faults.splice(0)).toEqual([expect.stringContaining("400")]);

  await page.goto("/archives");
  const archives = page.getByRole("table", { name: "Archives" });
  await expect(archives).toBeVisible();
  const [[name, rows, , ...rest]] = await cellsOf(archives);
  const range = "1970-01-02 00:00:00 to 1970-01-03 23:00:00";
  expect([name, rows, ...rest]).toEqual(["bid", "48", range, "1 day", "Every 1 hour, 24 rows", ""]);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Delete bid" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("No archives yet")).toBeVisible();
});

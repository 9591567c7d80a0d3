import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { cellsOf, codeOf, expect, expectAccessible, runStatus, tab, test } from "./support/fixtures.ts";

/** Drags a file from outside over the page, and lets go. */
async function drop(page: Page, name: string, content: string | Buffer): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...Buffer.from(content)]] as const,
  );
  await page.getByRole("banner").dispatchEvent("dragenter", { dataTransfer });
  await expect(page.getByText("Drop the file to make a job")).toBeVisible();
  await page.getByRole("banner").dispatchEvent("drop", { dataTransfer });
}

test("the job list is light, and one click from the printed URL gives a live job", async ({
  page,
  context,
  server,
}) => {
  // Routing turns the cache off.
  await context.route("**/assets/*", (route) => route.continue());
  const sizes: Promise<number>[] = [];
  page.on("requestfinished", (request) => {
    if (request.url().endsWith(".js")) sizes.push(request.sizes().then((size) => size.responseBodySize));
  });
  await page.goto(server.url);
  const runLive = page.getByRole("button", { name: "Run live: ledger" });
  await expect(runLive).toBeVisible();
  await expect(page).toHaveTitle("Jobs · Millrace");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("link", { name: "Skip to the content" })).toBeInViewport();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("main")).toBeFocused();
  await expectAccessible(page);
  const sentBytes = (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0);
  expect(sentBytes).toBeGreaterThan(50_000);
  expect(sentBytes).toBeLessThan(300_000);

  await runLive.click();
  await expect(runStatus(page)).toHaveText("Running");
  await expect(page).toHaveTitle(/^Monitor · ledger/);
  const chart = page.getByRole("region", { name: "Throughput", exact: true }).locator("canvas").first();
  await expect(chart).toBeVisible();
  const first = await chart.screenshot();
  await expect.poll(async () => (await chart.screenshot()).equals(first)).toBe(false);

  await page.getByRole("link", { name: "Millrace" }).click();
  await page.getByRole("searchbox").fill("running LEDG");
  const table = page.getByRole("table", { name: "Jobs" });
  await expect(table.getByRole("img", { name: "Throughput over the run" })).toBeVisible();
  const row = [/^ledger/, /^Running$/, /^[\d.]+K?\/s$/, /^[\d.,]+ .?s$/, /^[\d,]+$/, /^0$/, /\d/, /^$/];
  await expect(table.locator("tbody td")).toHaveText(row);
  await page.getByRole("button", { name: "Use the dark theme" }).click();
  await expectAccessible(page);

  await table.getByRole("button", { name: /^Actions for ledger/ }).click();
  await page.getByRole("menuitem", { name: "Delete…" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText(/^No jobs? (yet|matches)/)).toBeVisible();
});

test("a job is imported, renamed, duplicated, exported and deleted", async ({ page, faults }) => {
  const source = "-- Größe <img src=x onerror=alert(1)>\r\nCREATE STREAM s (a INT);\r\nSelect a From s;\r\n";
  const choose = async (item: string) => {
    await page.getByRole("heading", { level: 1 }).getByRole("button").click();
    await page.getByRole("menuitem", { name: item }).click();
  };
  const dialog = page.getByRole("dialog");

  await drop(page, "old.ts", Buffer.from("// Größe", "latin1"));
  await expect(dialog).toContainText("old.ts is not UTF-8 text");
  await page.keyboard.press("Escape");

  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: /^Import a job/ }).click();
  const buffer = Buffer.from(`\ufeff${source}`, "utf16le");
  await (await choosing).setFiles({ name: "my <sizes>.CQL", mimeType: "", buffer });
  await expect(page).toHaveTitle("Edit · my-sizes · Millrace");
  await expect(codeOf(page)).toContainText("Größe <img");

  await choose("Rename…");
  await expect(dialog.getByLabel("Job name")).toBeFocused();
  await page.keyboard.type("<b>bold</b>\n");
  await expect(dialog.getByRole("alert")).toContainText("use letters and digits");
  expect(faults.splice(0)).toEqual([expect.stringContaining("400")]);
  await expectAccessible(page);
  await dialog.getByLabel("Job name").fill("größen");
  await page.keyboard.press("Enter");
  await expect(page).toHaveTitle("Edit · größen · Millrace");

  await choose("Duplicate");
  await expect(page).toHaveTitle("Edit · größen-copy · Millrace");
  const downloading = page.waitForEvent("download");
  await choose("Export the code");
  const download = await downloading;
  expect(download.suggestedFilename()).toMatch(/^gr.+en-copy\.cql$/);
  expect(readFileSync(await download.path(), "utf8")).toBe(source);

  await choose("Delete…");
  await dialog.getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("link", { name: /^größen/ })).toHaveText(["größen"]);
});

test("a spreadsheet's file is dropped, corrected, and run", async ({ page, faults }) => {
  const lines = [
    "Sales of April;;;;",
    "Order No;Day;Amount;<i>Remark</i>;Clerk",
    "9007199254740993;03/04/2021;1,50;<b>a</b>;x",
  ];
  lines.push("8;05/04/2021;unknown;b;y", "9;06/04/2021;1.002,25;c;z", "");
  await page.getByRole("link", { name: "Connections" }).click();
  await drop(page, "Sales (April).csv", `\ufeff${lines.join("\r\n")}`);
  const dialog = page.getByRole("dialog", { name: "New job from Sales (April).csv" });
  const create = dialog.getByRole("button", { name: "Create and run" });
  await expect(dialog.getByRole("alert")).toContainText("03/04/2021 in Day, line 3, can be read in more than one way");
  await expect(dialog.getByLabel("Type of Amount")).toHaveValue("text");
  await expect(create).toBeDisabled();

  await dialog.getByLabel("Date order").selectOption("Day first");
  await dialog.getByLabel("Type of Amount").selectOption("decimal(18, 2)");
  await dialog.getByLabel("Keep Clerk").uncheck();
  await dialog.getByLabel("Name of Order No").fill("day");
  await expect(dialog.getByRole("alert")).toContainText("Two columns would be called");
  await expect(create).toBeDisabled();
  expect(faults.splice(0)).toEqual([expect.stringContaining("400")]);
  await dialog.getByLabel("Name of Order No").fill("id");
  const rows = [
    ["9007199254740993", "2021-04-03T00:00:00.000Z", "1.50", "<b>a</b>"],
    ["9", "2021-04-06T00:00:00.000Z", "1002.25", "c"],
  ];
  const preview = dialog.getByRole("table", { name: /^First rows/ });
  await expect(preview.locator("th")).toHaveText(["id", "Day", "Amount", "<i>Remark</i>"]);
  expect(await cellsOf(preview)).toEqual(rows);
  await expect(dialog.getByRole("alert")).toContainText(/reject 1 of these 3 records.*Line 4, Amount/);
  await expect(dialog.getByLabel("Event time")).toHaveValue("Day");
  await expectAccessible(page);

  await create.click();
  await expect(runStatus(page)).toHaveText("Finished");
  await expect
    .poll(async () =>
      (await cellsOf(page.getByRole("table", { name: "Rows of results" }))).map((row) => row.slice(-4)).sort(),
    )
    .toEqual(rows.toSorted());
  await tab(page, "Edit").click();
  await expect(codeOf(page)).toContainText('id: record["Order No"]');
});

test("a JSON file becomes a CQL job, and its upload can be deleted", async ({ page }) => {
  const json = '[{"id": 9007199254740993, "tag": "<b>a</b>"}, {"id": 2, "tag": null}]';
  const dialog = page.getByRole("dialog");
  const uploads = page.getByRole("table", { name: "Uploaded files" });
  await drop(page, "cancelled.json", json);
  await expect(dialog.getByLabel("Type of id")).toHaveValue("bigint");
  await Promise.all([page.waitForResponse(/uploads\.delete/), dialog.getByRole("button", { name: "Cancel" }).click()]);

  await drop(page, "<i>tags.json", json);
  await expect(dialog.getByLabel("tag may be null")).toBeChecked();
  await dialog.getByLabel("Language").selectOption("cql");
  await dialog.getByRole("button", { name: "Create and run" }).click();
  await expect(runStatus(page)).toHaveText("Finished");
  const results = page.getByRole("table", { name: "Rows of results" });
  await expect
    .poll(async () => (await cellsOf(results)).map((row) => row.slice(-2)).sort())
    .toEqual([
      ["2", "null"],
      ["9007199254740993", "<b>a</b>"],
    ]);

  await page.goto("/connections");
  await expect(uploads).toContainText("<i>tags.json");
  await expect(uploads).not.toContainText("cancelled.json");
  await expectAccessible(page);
  await uploads.getByRole("button", { name: "Delete <i>tags.json" }).click();
  await dialog.getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("tags.json")).toHaveCount(0);
  expect(await (await page.request.get("/trpc/uploads.list")).text()).not.toContain("tags.json");
});

test("an example opens as a copy, whose panels resize and whose run takes a parameter from the keyboard", async ({
  page,
}) => {
  await page
    .getByTitle("Open a copy in the editor")
    .filter({ hasText: /^ledger/ })
    .click();
  await expect(page).toHaveTitle(/^Edit · ledger/);
  const gap = page.getByRole("separator", { name: "Width of the code" });
  const widthOfCode = async () => (await page.getByRole("region", { name: "job.ts" }).boundingBox())!.width;
  const before = await widthOfCode();
  await gap.press("ArrowLeft");
  await expect.poll(widthOfCode).toBeLessThan(before);

  await page.getByRole("textbox", { name: "Job source" }).press("Control+Enter");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Events", { exact: true }).fill("10");
  await dialog.getByLabel("work", { exact: true }).fill("7");
  const starting = page.waitForResponse(/runs\.start/);
  await page.keyboard.press("Enter");
  const { id } = (await (await starting).json()).result.data;
  await expect(runStatus(page)).toHaveText("Finished");
  const run = (await (await page.request.get(`/trpc/runs.get?input={"id":${id}}`)).json()).result.data;
  expect(run).toMatchObject({ setup: { params: { work: "7" } }, totals: { events: 10 } });
});

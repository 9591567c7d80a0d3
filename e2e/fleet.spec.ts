import type { Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  cellsOf,
  codeOf,
  expect,
  figure,
  openRunDialog,
  panel,
  runStatus,
  tab,
  test,
  upload,
} from "./support/fixtures.ts";
import { MILLRACE, ROOT } from "./support/processes.js";

const FLIGHTS = join(ROOT, "node_modules/vega-datasets/data/flights-20k.json");

function runOnCommandLine(aircraft: number, statePath: string): string {
  const flags = [
    "--input",
    `flights=${FLIGHTS}`,
    "--set",
    `aircraft=${aircraft}`,
    "--strategy",
    "serial",
    "--dump-state",
    statePath,
  ];
  return execFileSync(process.execPath, [MILLRACE, "run", join(ROOT, "examples/fleet/job.ts"), ...flags], {
    encoding: "utf8",
    maxBuffer: 2 ** 26,
    stdio: "pipe",
  });
}

async function download(page: Page, name: string): Promise<string> {
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  await page.getByRole("menuitem", { name }).click();
  return readFileSync(await (await downloading).path(), "utf8");
}

test("the fleet example on real flights gives what millrace run gives", async ({ page }, testInfo) => {
  const statePath = testInfo.outputPath("state.jsonl");
  const expected = runOnCommandLine(3, statePath);
  const lines = expected
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  const committed = lines.filter(({ row }) => row.committed).length;
  expect(lines).toHaveLength(20_000);
  expect(runOnCommandLine(5, testInfo.outputPath("default.jsonl")) === expected, "the parameter matters").toBe(false);

  await test.step("set up and run", async () => {
    await page.getByRole("button", { name: /^fleet/ }).click();
    await expect(codeOf(page)).toContainText("aircraft");
    await expect(page.getByRole("button", { name: "fly transact" })).toBeVisible();
    const dialog = await openRunDialog(page);
    await expect(dialog.getByLabel("aircraft")).toHaveValue("5");
    await dialog.getByLabel("aircraft").fill("3");
    await upload(page, "flights", FLIGHTS);
    await dialog.getByLabel("Strategy").selectOption("signal/op/eager");
    await dialog.getByLabel("Threads").fill("2");
    await dialog.getByLabel("Batch size").fill("2000");
    await dialog.getByRole("button", { name: "Start run" }).click();
    await expect(runStatus(page)).toHaveText("Finished");
  });

  await test.step("watch the batches", async () => {
    await expect(figure(page, "Events")).toHaveText("20,000");
    await expect(figure(page, "Committed")).toHaveText(committed.toLocaleString("en-US"));
    await expect(figure(page, "Aborted")).toHaveText((20_000 - committed).toLocaleString("en-US"));
    await expect(panel(page, "Throughput").getByRole("img")).toHaveAccessibleName(/Transactions: .* highest [1-9]/);
    await expect(panel(page, "Latency").getByRole("img")).toHaveAccessibleName(/p50: last .*p95: last .*p99: last/);
    await expect(panel(page, "Time breakdown").getByRole("img")).toHaveAccessibleName(/Useful: last [1-9]/);
    await expect(page.getByRole("list", { name: "Strategy over time" })).toHaveText("signal/op/eager");
    await expect(panel(page, "Batches").getByRole("link", { name: "#1", exact: true })).toBeVisible();
    const batches = await cellsOf(panel(page, "Batches"));
    expect(new Set(batches.map(([, strategy, threads]) => `${strategy} ${threads}`))).toEqual(
      new Set(["signal/op/eager 2"]),
    );
    expect(batches.reduce((sum, row) => sum + Number(row[3].replace(",", "")), 0)).toBe(20_000);
  });

  await test.step("open an S-TPG", async () => {
    const first = (await cellsOf(panel(page, "Batches"))).at(-1)!;
    await page.getByRole("link", { name: "Open S-TPG" }).last().click();
    await expect(page).toHaveURL(/\/runs\/1\/batches\/1$/);
    const operations = (2 * Number(first[3].replace(",", ""))).toLocaleString("en-US");
    await expect(panel(page, "S-TPG")).toContainText(
      new RegExp(`Showing \\d+ of ${operations} operations: steps 1–5 `),
    );
    expect((await cellsOf(panel(page, "Dependencies"))).map(([, edges]) => edges)).toEqual(first.slice(8, 11));

    await page.getByLabel("Part to show").selectOption("Range of events");
    await page.reload();
    await expect(panel(page, "S-TPG")).toContainText("Showing 10 of");
    await page
      .getByRole("listbox", { name: /^S-TPG/ })
      .getByRole("option")
      .first()
      .click();
    await expect(panel(page, "Operation")).toContainText(`modify airports[${lines[0].row.origin}]`);
    await expect(panel(page, "Operation")).toContainText('Beforeno rowAfter{"aircraft": 2}');
  });

  await test.step("compare the results", async () => {
    await tab(page, "Data").click();
    await expect
      .poll(() => cellsOf(page.getByRole("table", { name: "Rows of results" })))
      .toEqual(
        lines
          .slice(0, 100)
          .map(({ ts, row }, index) =>
            [index + 1, new Date(ts).toISOString(), row.origin, row.destination, row.committed].map(String),
          ),
      );
    expect((await download(page, "Output rows")) === expected, "the output is the same").toBe(true);
    expect(await download(page, "Final tables")).toBe(readFileSync(statePath, "utf8"));
  });
});

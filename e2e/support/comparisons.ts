import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import type { ComparisonResult } from "../../packages/shared/src/index.ts";
import { call, expect } from "./fixtures.ts";

/** Creates a job, opens its Compare tab and gives its id. */
export async function openForm(page: Page, job: object): Promise<number> {
  const { id } = await call(page, "jobs.create", job);
  await page.goto(`/jobs/${id}/compare`);
  return id;
}

/** Types or chooses a value in each field of these names. */
export async function fillIn(page: Page, fields: Record<string, string>): Promise<void> {
  for (const [label, value] of Object.entries(fields)) {
    const field = page.getByLabel(label, { exact: true }).and(page.locator(":not([type=radio])"));
    if (await field.evaluate((element) => element.tagName === "SELECT")) await field.selectOption({ label: value });
    else await field.fill(value);
  }
}

export async function vary(page: Page, kind: string, choices?: string[]): Promise<void> {
  await page.getByRole("radiogroup", { name: "What to vary" }).getByText(kind, { exact: true }).click();
  if (!choices) return;
  for (const box of await page.getByRole("group", { name: kind }).getByRole("checkbox").all())
    await box.setChecked(choices.includes(await box.evaluate((input: HTMLInputElement) => input.labels![0].innerText)));
}

export function comparisonStatus(page: Page) {
  return page.getByRole("status", { name: "Comparison status" });
}

export async function download(page: Page, menu: string, item: string | RegExp): Promise<Buffer> {
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: menu, exact: true }).click();
  await page.getByRole("menuitem", { name: item }).click();
  return readFile(await (await downloading).path());
}

/** Starts what the form says, waits for its end, and gives the JSON export. */
export async function compare(page: Page): Promise<ComparisonResult> {
  await page.getByRole("button", { name: "Start comparison" }).click();
  await expect(comparisonStatus(page)).toHaveText(/Finished|Failed/, { timeout: 100_000 });
  await expect(page.getByRole("region", { name: "Verdict" })).toBeVisible();
  return JSON.parse(String(await download(page, "Export", /^JSON/)));
}

export async function changeChoices(page: Page): Promise<void> {
  await page.getByRole("link", { name: "Change and run…" }).click();
}

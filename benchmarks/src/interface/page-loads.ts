import type { Locator, Page } from "@playwright/test";
import { atMost, figure, sum, type BenchOptions, type Section } from "millrace/bench";
import { setTimeout as delay } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import type { Studio } from "../studio.ts";

/** A user reads the page before the next click. */
const THINK_MS = 3000;
/** The ledger has 3.5 operations a transaction. */
const BATCH_SIZE = 12_000;
const LEAST_VERTICES = 40_000;

/** From the click until the frame after `until` holds. */
async function timeClick(page: Page, target: Locator, until: () => Promise<unknown>): Promise<number> {
  await delay(THINK_MS);
  await target.hover();
  const startMs = performance.now();
  await page.mouse.down();
  await page.mouse.up();
  await until();
  await page.evaluate("new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))");
  return performance.now() - startMs;
}

/** Playwright's own waiting looks again only after a pause that grows to half a second. */
function shows(page: Page, selector: string, text = ""): Promise<unknown> {
  const [quotedSelector, quotedText] = [selector, text].map((each) => JSON.stringify(each));
  return page.waitForFunction(`document.querySelector(${quotedSelector})?.textContent.includes(${quotedText})`);
}

export async function jobList(studio: Studio): Promise<Section> {
  const page = await studio.newPage();
  const scripts: Promise<Buffer>[] = [];
  page.on("response", (response) => response.request().resourceType() === "script" && scripts.push(response.body()));
  await studio.mutate("jobs.create", { example: "ledger" });
  await page.goto("/");
  await page.getByRole("table").waitFor();
  await delay(THINK_MS);
  const sizeKb = sum((await Promise.all(scripts)).map((script) => gzipSync(script).length)) / 1000;
  await page.close();
  return {
    title: "The job list",
    notes: ["All scripts that it loads into an empty cache."],
    figures: [figure("gzipped script", "kB", [sizeKb], atMost(300))],
  };
}

export async function preview(studio: Studio, { rounds }: BenchOptions): Promise<Section> {
  const figures = [];
  for (const example of ["ledger", "nexmark", "enrich"]) {
    const page = await studio.newPage();
    await page.goto(`/jobs/${(await studio.mutate("jobs.create", { example })).id}/edit?tab=preview`);
    const button = page.getByRole("region", { name: "Preview" }).getByRole("button", { name: "Preview" });
    const timesMs = [];
    for (let round = 0; round <= rounds; round++) {
      // Each preview is of code that the server hasn't seen.
      await page.getByRole("textbox", { name: "Job source" }).focus();
      await page.keyboard.press("Control+End");
      await page.keyboard.insertText(`/* ${round} */`);
      timesMs.push(
        await timeClick(page, button, () => shows(page, '[aria-label="Preview"] [role="status"]', "were off")),
      );
    }
    await page.close();
    figures.push(figure(example, "ms", timesMs.slice(1), atMost(1000)));
  }
  return {
    title: "A warm preview",
    notes: ["From the click to the painted result, after an edit and one earlier preview."],
    figures,
  };
}

export async function batchPage(studio: Studio, { rounds }: BenchOptions): Promise<Section> {
  const { id: jobId } = await studio.mutate("jobs.create", { example: "ledger" });
  const inputs = { events: { kind: "generator", events: BATCH_SIZE * (rounds + 4) } };
  await studio.mutate("runs.start", {
    jobId,
    inputs,
    durable: false,
    settings: { strategy: "signal/op/eager", batchSize: BATCH_SIZE },
  });
  const page = await studio.newPage();
  await page.goto(`/jobs/${jobId}/runs/1`);
  await page.getByText("Finished", { exact: true }).waitFor();
  const rows = page.getByRole("region", { name: "Batches" }).getByRole("row");
  const full = rows.filter({ hasText: BATCH_SIZE.toLocaleString("en-US") });
  const timesMs = [];
  for (let round = 0; round < rounds; round++) {
    const link = full.nth(round).getByRole("link").first();
    timesMs.push(
      await timeClick(page, link, () => shows(page, '[role="listbox"][aria-label^="S-TPG"] [role="option"]')),
    );
    const [, count] =
      /of ([\d,]+) operations/.exec(await page.getByRole("region", { name: "S-TPG" }).innerText()) ?? [];
    if (!(Number(count?.replaceAll(",", "")) >= LEAST_VERTICES))
      throw new Error(`The batch had only ${count} operations`);
    await page.goBack();
  }
  await page.close();
  return {
    title: "A batch of over 40,000 vertices",
    notes: ["From the click in the monitor to the painted graph, a different batch each time."],
    figures: [figure("the first", "ms", timesMs.slice(0, 1), atMost(1000)), figure("all", "ms", timesMs, atMost(1000))],
  };
}

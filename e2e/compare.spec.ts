import type { Page } from "@playwright/test";
import { ThrowawayPostgres } from "../apps/server/src/bench/invocation/throwaway-postgres.ts";
import type { ComparisonResult } from "../packages/shared/src/index.ts";
import { changeChoices, compare, comparisonStatus, download, fillIn, openForm, vary } from "./support/comparisons.ts";
import {
  call,
  cellsOf,
  expect,
  expectAccessible,
  openRunDialog,
  panel,
  tab,
  test,
  upload,
} from "./support/fixtures.ts";
import { expectCharts, expectSweep, expectTimeline } from "./support/read-charts.ts";

const LATENCY = ["Latency", "Latency distribution"];
const OF_TRANSACTIONS = ["Throughput", "Time breakdown", "Throughput by batch", "p99 latency by batch", ...LATENCY];
const SMALL_LEDGER = { Events: "1000", Seed: "7", keys: "200", Threads: "1", "Batch size": "200", Rounds: "2" };

/** Every other call is slow, so that results overtake one another. */
const CALLS = `import { job, t } from "millrace";
export default job("calls", (j) => {
  j.stream("asks", { ts: t.int }, { time: "ts" })
    .generator("count", { events: 24 }, (draw) => ({ ts: draw.index }))
    .invoke("ask", {
      row: { twice: t.int },
      call: async ({ ts }) => {
        await new Promise((resolve) => setTimeout(resolve, ts % 2 ? 1 : 20));
        return { twice: 2 * ts };
      },
    })
    .output("answers");
});`;

const shelves = (limit: number) => `CREATE STREAM Sale (id BIGINT, item TEXT, n INT) TIMESTAMP BY ts;
CREATE QUERY big AS Select id, item From Sale Where n > ${limit};`;

function labelsOf({ variants }: ComparisonResult): string[] {
  return variants.map(({ label }) => label);
}

async function kindsOffered(page: Page): Promise<string[]> {
  await expect(page.getByRole("radiogroup", { name: "What to vary" })).toBeVisible();
  return page.getByRole("radiogroup", { name: "What to vary" }).locator("label").allTextContents();
}

test("all strategies are drawn as exported, and save as CSV and as images", async ({ page }) => {
  await openForm(page, { example: "ledger" });
  expect(await kindsOffered(page)).toEqual(["Strategies", "Threads", "Batch sizes", "Versions of the code"]);
  await expect(page.getByLabel("Input of events").locator("option")).not.toContainText(["HTTP posts"]);
  await vary(page, "Strategies", []);
  await expect(page.getByRole("button", { name: "Start comparison" })).toBeDisabled();
  await page.getByRole("button", { name: "Tick all" }).click();
  await fillIn(page, SMALL_LEDGER);
  await expectAccessible(page);
  const result = await compare(page);
  expect(labelsOf(result)).toHaveLength(16);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("ledger: 16 strategies");
  await expect(panel(page, "Verdict")).toContainText("The results are identical");

  await page.getByRole("checkbox", { name: "sstore" }).check();
  await page.getByRole("checkbox", { name: "adaptive" }).uncheck();
  await expect(page).toHaveURL(/lines=(?!0)/);
  await page.reload();
  await expectCharts(page, result, OF_TRANSACTIONS);
  const overlay = panel(page, "Throughput by batch");
  await expect(overlay.locator('[data-variant="sstore"] text')).toHaveText("sstore");
  await expect(overlay.locator('[data-variant="adaptive"]')).toHaveCount(0);
  const looks = await overlay
    .locator("path[data-line]")
    .evaluateAll((lines) =>
      lines.map((line) => `${line.getAttribute("stroke")} ${line.getAttribute("stroke-dasharray")}`),
    );
  expect(new Set(looks).size).toBe(16);
  const bar = panel(page, "Throughput").locator('[data-variant="sstore"] [data-mark="median"]');
  await expect(overlay.locator('path[data-line="sstore"]')).toHaveAttribute(
    "stroke",
    (await bar.getAttribute("fill"))!,
  );
  await expect(panel(page, "Heat map along the input").locator("[data-column]")).toHaveCount(16 * 4);
  await expectAccessible(page);

  const [header, ...lines] = String(await download(page, "Export", /^CSV/))
    .trim()
    .split(/\r?\n/);
  const column = header.split(",").indexOf("events_per_second");
  const rounds = result.points[0].measurements.flatMap(({ throughput }) => throughput.rounds);
  expect(lines.map((line) => Number(line.split(",")[column]))).toEqual(rounds);

  const svg = String(await download(page, "Save Throughput by batch as an image", "Save as SVG"));
  const png = await download(page, "Save Throughput by batch as an image", "Save as PNG");
  const picture = await page.evaluate((text) => {
    const root = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    const texts = [...root.querySelectorAll(":scope > text")].map((each) => each.textContent);
    return { texts, width: Number(root.getAttribute("width")), lines: root.querySelectorAll("[data-line]").length };
  }, svg);
  expect(picture.texts).toEqual(expect.arrayContaining(["Throughput by batch", "sstore"]));
  expect(picture.lines).toBe(16);
  expect(svg).not.toContain("var(--");
  expect([String(png.subarray(1, 4)), png.readUInt32BE(16)]).toEqual(["PNG", 2 * picture.width]);
});

test("threads and batch sizes are drawn as exported, and the choices carry over", async ({ page }) => {
  await openForm(page, { example: "ledger" });
  await fillIn(page, SMALL_LEDGER);
  await vary(page, "Threads");
  let result = await compare(page);
  expect(result.variants.map(({ settings }) => settings)).toEqual([{ threads: 1 }, { threads: 2 }]);
  await expectCharts(page, result, OF_TRANSACTIONS);

  await changeChoices(page);
  await expect(page.getByLabel("Seed")).toHaveValue("7");
  await vary(page, "Batch sizes");
  await fillIn(page, { "Batch sizes, with commas between": "100, lots" });
  await expect(page.getByText("“lots” is not a whole number.")).toBeVisible();
  await fillIn(page, { "Batch sizes, with commas between": "100, 500", "The winner has": "Lowest p99 latency" });
  result = await compare(page);
  expect(result.variants.map(({ value }) => value)).toEqual([100, 500]);
  await expectCharts(page, result, ["p99 latency", ...OF_TRANSACTIONS]);
});

test("a variant that is compared with itself doesn't win", async ({ page }) => {
  await openForm(page, { example: "ledger" });
  await vary(page, "Strategies", ["serial"]);
  await fillIn(page, { ...SMALL_LEDGER, Rounds: "5" });
  const result = await compare(page);
  expect(result.variants.map(({ value }) => value)).toEqual(["serial", "serial"]);
  await expect(panel(page, "Verdict").getByRole("heading")).toHaveText(["The results are identical", "No winner"]);
  await expect(panel(page, "Verdict")).toContainText("is within the noise");
  await expect(page.getByRole("button", { name: /^Apply/ })).toHaveCount(0);
});

test("schemes show the model, blocking and reordering, and a sweep has curves", async ({ page }) => {
  await openForm(page, { source: CALLS });
  expect(await kindsOffered(page)).toEqual([
    "Invocation schemes",
    "Reorder queues",
    "Batch sizes",
    "Versions of the code",
  ]);
  await vary(page, "Invocation schemes", ["stsi", "atsi", "opatsi"]);
  await fillIn(page, { Rounds: "1", "Repeat for each value of": "Arrival interval (ms)" });
  await fillIn(page, { "Values, with commas between": "0, 4, 16" });
  const result = await compare(page);
  await expect(panel(page, "Verdict")).toContainText("The same rows, in another order");
  await expectSweep(page, result, "arrival interval (ms)", { "Model, one at a time": 0, "Model, overlapping": 1 });
  const charts = ["Throughput", "Model and measurement", ...LATENCY];
  await expectCharts(page, result, charts);
  const marked = await expectTimeline(page, result, result.points[0], 20);
  expect([marked.stsi, marked.opatsi, marked.atsi > 0]).toEqual([0, 0, true]);
  await expectAccessible(page);
  await fillIn(page, { "Swept value": "Arrival interval (ms): 16" });
  await page.reload();
  await expectCharts(page, result, charts, result.points[2]);
});

test("reorder queues are drawn as exported, and a winning scheme is applied to the job", async ({ page }) => {
  await openForm(page, { source: CALLS });
  await vary(page, "Reorder queues");
  await fillIn(page, { Rounds: "1" });
  const result = await compare(page);
  expect(labelsOf(result)).toEqual(["ring", "hash", "heap", "list-head", "list-tail"]);
  await expectCharts(page, result, ["Throughput", ...LATENCY]);

  await changeChoices(page);
  await vary(page, "Invocation schemes", ["stsi", "opatsi"]);
  await fillIn(page, { Rounds: "5", Events: "48" });
  await compare(page);
  await expect(panel(page, "Verdict")).toContainText("opatsi wins");
  await page.getByRole("button", { name: "Apply opatsi to the job" }).click();
  await expect(page.getByRole("status", { name: "Applied" })).toContainText("next run starts with opatsi");
  await page.getByRole("link", { name: "Open the job" }).click();
  await expect((await openRunDialog(page)).getByLabel("Scheme", { exact: true })).toHaveValue("opatsi");
});

test("operator schedulers show their queues", async ({ page }) => {
  await openForm(page, { example: "sensors" });
  expect(await kindsOffered(page)).toEqual(["Operator schedulers", "Batch sizes", "Versions of the code"]);
  await vary(page, "Operator schedulers", ["fifo", "chain"]);
  // Queues are sampled every 20 ms, so a run must last that long on a quick machine too.
  await fillIn(page, { Events: "200000", Rounds: "2", "The winner has": "Least queue memory" });
  const result = await compare(page);
  await expectCharts(page, result, ["Peak queue memory", "Throughput", "Queue memory", ...LATENCY]);
});

test("two versions on a file show where they part", async ({ page }) => {
  const job = await call(page, "jobs.create", { language: "cql", source: shelves(5) });
  await call(page, "jobs.save", { id: job.id, version: job.version, source: shelves(4) });
  await page.goto(`/jobs/${job.id}/runs`);
  await tab(page, "Compare").click();
  await vary(page, "Versions of the code");
  const rows = "ts,id,item,n\n1,1,pen,9\n2,9007199254740993,<i>ink</i>,5\n3,3,cap,7\n";
  await upload(page, "Sale", { name: "sales.csv", mimeType: "text/csv", buffer: Buffer.from(rows) });
  await fillIn(page, { Rounds: "1" });
  const result = await compare(page);
  const sampled = result.points[0].measurements.flatMap(({ queueMemory }) => queueMemory);
  const course = sampled.some(({ bytes }) => bytes > 0) ? ["Queue memory"] : [];
  await expectCharts(page, result, ["Throughput", "Peak queue memory", ...course, ...LATENCY]);
  await expect(panel(page, "Verdict").getByRole("heading")).toHaveText(["The results differ", "No winner"]);
  expect(await cellsOf(page.getByRole("table", { name: "First difference" }))).toEqual([
    ["version 1", expect.stringContaining('{"id": 3, "item": "cap"}')],
    ["version 2", expect.stringContaining('{"id": 9007199254740993, "item": "<i>ink</i>"}')],
  ]);
  await expectAccessible(page);
});

test("figures fill in until a cancel, a running job is warned of, and a preset starts with one click", async ({
  page,
}) => {
  const jobId = await openForm(page, { source: CALLS, name: "neighbour" });
  const inputs = { asks: { kind: "generator", events: 10_000, rate: 2 } };
  const run = await call(page, "runs.start", { jobId, inputs });
  await expect(page.getByRole("alert")).toContainText("neighbour will slow the variants down");
  await call(page, "runs.stop", { id: run.id });

  await fillIn(page, { Rounds: "1", "Repeat for each value of": "Arrival interval (ms)" });
  await fillIn(page, { "Values, with commas between": "0, 60000" });
  await page.getByRole("button", { name: "Start comparison" }).click();
  await expect(panel(page, "Throughput")).toBeVisible();
  await expect(page.getByRole("progressbar", { name: "Progress" })).not.toHaveAttribute("aria-valuenow", "0");
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(comparisonStatus(page)).toHaveText("Cancelled");
  await page.reload();
  await expect(page.getByText("There is no verdict")).toBeVisible();
  await expect(panel(page, "Throughput")).toBeVisible();

  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Compare" }).click();
  const presets = page.getByRole("group", { name: "Presets" }).getByRole("button");
  await expect(presets).toHaveCount(5);
  await expectAccessible(page);
  await presets.first().click();
  await expect(comparisonStatus(page)).toHaveText("Running");
  const path = new URL(page.url()).pathname;
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(comparisonStatus(page)).toHaveText("Cancelled");

  await page.goBack();
  const row = page.getByRole("row").filter({ has: page.locator(`[href="${path}"]`) });
  await expect(row).toContainText("PresetCancelled");
  await row.getByRole("button", { name: /^Delete/ }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(row).toHaveCount(0);
});

test("a job that writes to PostgreSQL is compared only after a yes, which holds once", async ({ page }) => {
  const postgres = await ThrowawayPostgres.create();
  try {
    const { hostname: host, port, username: user, pathname } = new URL(postgres.url());
    const login = { host, port: Number(port), user, database: pathname.slice(1), password: postgres.password };
    await call(page, "connections.create", { name: "<i>shop</i>", ...login });
    await openForm(page, { example: "enrich" });
    await page.getByLabel("Connection", { exact: true }).selectOption({ index: 1 });
    await fillIn(page, { mode: "archive", rows: "10", Events: "10", Rounds: "1" });
    const yes = page.getByRole("checkbox", { name: "Yes, the job may write to <i>shop</i>" });
    await expect(yes).not.toBeChecked();
    await page.getByRole("button", { name: "Start comparison" }).click();
    await expect(page.getByRole("alert")).toContainText("Nothing ran, because the job writes");
    await expectAccessible(page);
    await page.getByRole("button", { name: "Yes, write to it in every run" }).click();
    await expect(panel(page, "Verdict")).toBeVisible();
    await expect(panel(page, "Set-up")).toContainText("<i>shop</i>, with writes allowed");

    await page.getByRole("button", { name: "Run again" }).click();
    await expect(page.getByText("Nothing ran, because the job writes")).toBeVisible();
    await changeChoices(page);
    await yes.check();
    await compare(page);
  } finally {
    await postgres.remove();
  }
});

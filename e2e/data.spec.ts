import type { Locator, Page } from "@playwright/test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  call,
  cellsOf,
  codeOf,
  expect,
  expectAccessible,
  figure,
  panel,
  runStatus,
  tab,
  test,
} from "./support/fixtures.ts";
import { ROOT } from "./support/processes.js";

const VISITS = `import { job, t } from "millrace";
export default job("visits", (j) => {
  const pages = j.table("pages", { key: { page: t.text }, columns: { visitor: t.bigint } });
  const views = j.stream("views", { page: t.text, seconds: t.int, visitor: t.bigint });
  views.transact("note", { access: (op) => ({
    last: op.write(pages, (view) => view.page, (view) => {
      if (view.seconds < 0) throw new Error("time ran <b>backwards</b>");
      return { visitor: view.visitor };
    }),
  }) }).output("noted");
  views.output("copies");
  views.generator("clicks", { events: 1e9 }, ({ index }) => ({ page: "<i>" + (index % 250), seconds: 1, visitor: 2n ** 60n + BigInt(index) }));
});`;

async function uploaded(page: Page, name: string, data: Buffer): Promise<object> {
  const response = await page.request.post(`/uploads?name=${name}`, { data });
  return { kind: "upload", uploadId: (await response.json()).id };
}

async function start(page: Page, draft: object, setup: object): Promise<string> {
  const { id } = await call(page, "jobs.create", draft);
  await call(page, "runs.start", { jobId: id, ...setup });
  return `/jobs/${id}/runs/1`;
}

function view(page: Page, name: string): Locator {
  return page.getByRole("navigation", { name: "Data" }).getByRole("link", { name });
}

async function saved(page: Page, control: Locator): Promise<string[]> {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await download.path(), "utf8")
    .trim()
    .split(/\r?\n/);
}

test("live output says what it skips and can be held, and a live table is searched and paged", async ({ page }) => {
  const setup = { inputs: { views: { kind: "generator", rate: 3000 } }, settings: { strategy: "serial" } };
  await page.goto(await start(page, { name: "visits", source: VISITS }, setup));
  await expect(runStatus(page)).toHaveText("Running");
  await tab(page, "Data").click();
  await page.getByRole("radiogroup", { name: "Output" }).getByText("copies").click();
  const feed = page.getByRole("table", { name: "Latest rows of copies" });
  await expect(feed).toContainText("rows skipped");
  await page.getByRole("button", { name: "Hold the view" }).click();
  const held = await cellsOf(feed);
  const numberOf = (text: string): number => Number(text.replace(/\D/g, ""));
  let next = numberOf(held[0][0]);
  for (const [row, ...cells] of held) {
    if (cells.length > 0)
      expect([numberOf(row), cells[1], cells[3]]).toEqual([
        next,
        `<i>${(next - 1) % 250}`,
        `${2n ** 60n + BigInt(next - 1)}`,
      ]);
    next -= cells.length > 0 ? 1 : numberOf(row);
  }
  const recordsRead = async (): Promise<number> =>
    numberOf((await page.getByRole("group", { name: "Input of views" }).innerText()).split("record")[0]);
  await expect.poll(recordsRead).toBeGreaterThan(numberOf(held[0][0]) + 5000);
  expect(await cellsOf(feed)).toEqual(held);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Follow again" }).click();
  await expect(feed.getByRole("cell").first()).not.toHaveText(held[0][0]);

  await view(page, "Tables").click();
  const names = Array.from({ length: 250 }, (_, at) => `<i>${at}`).sort();
  const keys = async (): Promise<string[]> =>
    (await cellsOf(page.getByRole("table", { name: "Rows of pages" }))).map(([, key]) => key);
  await expect.poll(keys).toEqual(names.slice(0, 100));
  await page.getByRole("button", { name: "Next" }).click();
  await page.reload();
  await expect.poll(keys).toEqual(names.slice(100, 200));
  await expect(panel(page, "Tables")).toContainText("101–200 of 250 rows");
  await page.getByRole("searchbox", { name: "Search by key" }).fill("<I>24");
  await expect.poll(keys).toEqual(names.filter((name) => name.startsWith("<i>24")));
  await expectAccessible(page);
  await page.getByRole("table").getByRole("link", { name: "Why?" }).first().click();
  const writes = panel(page, "Who wrote pages[<i>24]").getByRole("link", { name: "Why?" });
  await expect(writes).toHaveCount(10, { timeout: 90_000 });
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await expect(runStatus(page)).toHaveText("Stopped");
});

test("an error leads to its line and its event, and SQL can be cancelled, charted and saved", async ({ page }) => {
  const csv = "page,seconds,visitor\nhome,4,1\nhelp,soon,2\n<b>shop</b>,-1,9007199254740993\ncart,6,4\n";
  const inputs = { views: await uploaded(page, "views.csv", Buffer.from(csv)) };
  await page.goto(`${await start(page, { name: "faults", source: VISITS }, { inputs })}/problems`);
  await expect(runStatus(page)).toHaveText("Finished");
  await expect(page.getByRole("group", { name: "Input of views" })).toHaveText("views.csv: 4 records, 100%");
  const kinds = async (): Promise<string[]> => (await cellsOf(panel(page, "Problems"))).map(([kind]) => kind);
  await expect.poll(kinds).toEqual(["Rejected", "Error"]);
  await page.getByText("Rejected (1)").click();
  await expect.poll(kinds).toEqual(["Rejected"]);
  expect((await saved(page, page.getByRole("link", { name: "CSV" }))).slice(1)).toEqual([
    expect.stringContaining("help,soon,2"),
  ]);
  await page.getByText("Errors (1)").click();
  await page.getByRole("button", { name: "job.ts, line 7" }).click();
  await page.reload();
  await expect(page.locator('code[aria-current="location"]')).toContainText(
    'throw new Error("time ran <b>backwards</b>")',
  );
  await expect(page.getByRole("group", { name: "Event" }).locator("dd")).toHaveText([
    "<b>shop</b>",
    "-1",
    "9007199254740993",
  ]);
  await expectAccessible(page);

  await view(page, "SQL").click();
  const editor = page.getByRole("textbox", { name: "SQL" });
  await editor.fill("SELECT count(*) FROM range(1000000) a, range(1000000) b WHERE a.range + b.range < 0");
  await Promise.all([page.waitForRequest(/sql\.run/), editor.press("Control+Enter")]);
  await Promise.all([
    page.waitForEvent("requestfailed", (request) => request.url().includes("sql.run")),
    page.getByRole("button", { name: "Cancel" }).click(),
  ]);
  await editor.fill("SELECT page, visitor FROM pages ORDER BY page");
  await page.getByRole("button", { name: "Run query" }).click();
  await expect(panel(page, "Result")).toContainText("2 rows");
  await expect(panel(page, "Chart").locator(".recharts-bar-rectangle")).toHaveCount(2);
  expect(await saved(page, page.getByRole("button", { name: "CSV" }))).toEqual(["page,visitor", "cart,4", "home,1"]);
  await expectAccessible(page);

  await page.goBack();
  await page.getByRole("link", { name: "Open in the editor" }).click();
  await expect(page).toHaveURL(/\/edit\?line=7/);
  await expect(codeOf(page)).toContainText("backwards");
});

test("a late event is listed with its cause, opened and downloaded", async ({ page }, info) => {
  const source = `import { job, t } from "millrace";
export default job("ticks", (j) => void j.stream("ticks", { at: t.int, note: t.text }, { time: "at", slack: "5ms" }).output("copies"));`;
  const csv = "at,note\n100,first\n200,second\n197,within the slack\n150,<b>late</b>\n";
  // An uploaded file would be sorted.
  const path = info.outputPath("ticks.csv");
  writeFileSync(path, csv);
  const inputs = { ticks: { kind: "follow", path } };
  await page.goto(`${await start(page, { name: "ticks", source }, { inputs })}/problems?kind=late&order=latest`);
  await expect
    .poll(() => cellsOf(panel(page, "Problems")))
    .toEqual([
      [
        "Late",
        "ticks",
        "timestamp 150",
        expect.stringMatching(/^Older than 195,/),
        expect.stringContaining("<b>late</b>"),
      ],
    ]);
  await page.getByRole("button", { name: "timestamp 150" }).click();
  await expect(page.getByRole("group", { name: "Event" }).locator("dd")).toHaveText(["150", "<b>late</b>"]);
  expect((await saved(page, page.getByRole("link", { name: "CSV" }))).slice(1)).toEqual([
    expect.stringContaining("<b>late</b>"),
  ]);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await expect(runStatus(page)).toHaveText("Stopped");
});

test("Why? on an aborted flight leads to the flight that took the airport's last aircraft", async ({ page }) => {
  const file = readFileSync(join(ROOT, "node_modules/vega-datasets/data/flights-20k.json"));
  const flights: string[][] = JSON.parse(file.toString())
    .map(({ date, origin, destination }: Record<string, string>) => [
      new Date(`${date} UTC`).toISOString(),
      origin,
      destination,
    ])
    .sort(([a]: string[], [b]: string[]) => Date.parse(a) - Date.parse(b));
  const [parked, lastOut] = [new Map<string, number>(), new Map<string, number>()];
  const stranded: { at: number; takerAt: number }[] = [];
  flights.forEach(([, origin, destination], at) => {
    const left = (parked.get(origin) ?? 5) - 1;
    if (left < 0) return void stranded.push({ at, takerAt: lastOut.get(origin)! });
    parked.set(origin, left).set(destination, (parked.get(destination) ?? 5) + 1);
    if (left === 0) lastOut.set(origin, at);
  });
  const { at, takerAt } = stranded.reduce((a, b) => (b.at - b.takerAt > a.at - a.takerAt ? b : a));

  const setup = { inputs: { flights: await uploaded(page, "flights.json", file) }, settings: { batchSize: 2000 } };
  await page.goto(await start(page, { name: "stranded", example: "fleet" }, setup));
  await expect(runStatus(page)).toHaveText("Finished");
  await tab(page, "Data").click();
  await view(page, "Aborts").click();
  await expect(panel(page, "Aborts")).toContainText(`1–50 of ${stranded.length.toLocaleString("en-US")}`);
  await expectAccessible(page);
  await page.getByRole("searchbox").fill(flights[at].join(" "));
  await expect(page.getByRole("table").getByRole("link", { name: "Why?" })).toHaveCount(1);
  await page.getByRole("table").getByRole("link", { name: "Why?" }).click();

  const [transaction, event] = [panel(page, "Transaction"), page.getByRole("group", { name: "Event" }).locator("dd")];
  await expect(transaction).toContainText("Aborteddepart: no aircraft");
  await expect(event).toHaveText(flights[at]);
  await expect(transaction.locator('code[aria-current="location"]')).toContainText("depart: op.modify(");
  const row = `airports[${flights[at][1]}]`;
  await expect(panel(page, "What it read and wrote")).toContainText(`${row}aircraft 0`);
  const [date, origin, destination] = flights[takerAt];
  const writer = panel(page, "Who wrote those values").getByRole("row").filter({ hasText: row });
  await expect(writer).toContainText(`date ${date} origin ${origin} destination ${destination} aircraft 1 aircraft 0`);
  await expectAccessible(page);
  await writer.getByRole("link", { name: "Why?" }).click();
  await expect(event).toHaveText(flights[takerAt]);
  await expect(transaction).toContainText("Committed");
});

test("a job that was deployed with its imports shows dates, its aborts' data and its own line numbers", async ({
  page,
}) => {
  const files = {
    "": { imports: { "./shelf.ts": "shelf.ts" } },
    "shelf.ts": { text: "export const SKUS = ['jam'];", imports: {} },
  };
  const source = `import { abort, job, t } from "millrace";
import { SKUS } from "./shelf.ts";
export default job("shelf", (j) => {
  const stock = j.table("stock", { key: { sku: t.text }, columns: { free: t.int } });
  const orders = j.stream("orders", { at: t.timestamp }, { time: "at" });
  orders.generator("days", { events: 1e9 }, ({ index }) => ({ at: index * 86_400_000 }));
  orders.transact("take", { access: (op) => ({
    left: op.modify(stock, () => SKUS.find((sku) => sku), () => abort("unknown", { sku: SKUS[0] })),
  }) }).output("taken");
});
//# millrace-imports ${JSON.stringify({ version: 1, files })}
`;
  // The history lags behind the totals for as long as this lasts.
  await page.route("**/trpc/history.extent*", (route) => route.fulfill({ json: { result: { data: null } } }));
  await page.goto(await start(page, { source }, { inputs: { orders: { kind: "generator", rate: 20 } } }));
  await expect(figure(page, "Aborted")).toHaveText(/^[1-9]/);
  await expect(page.getByText("Waiting for the first batch")).toBeHidden();
  await page.unrouteAll();
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await expect(runStatus(page)).toHaveText("Stopped");

  await tab(page, "Data").click();
  await expect(page.getByRole("table", { name: "Rows of taken" })).toContainText("1970-01-02T00:00:00.000Z");
  await view(page, "Aborts").click();
  await expect(page.getByRole("table", { name: "Aborted transactions" })).toContainText("sku jam");
  await page.getByRole("link", { name: "Why?" }).first().click();
  await expect(page.getByRole("group", { name: "Data of the abort" })).toHaveText("sku jam");
  await expect(panel(page, "Transaction")).toContainText("job.ts, line 8");

  // Without its last line it is type-checked, and `sku` has no type.
  await tab(page, "Edit").click();
  await codeOf(page).click();
  for (const key of ["Control+End", "ArrowLeft", "Control+Shift+K"]) await page.keyboard.press(key);
  await expect(page.getByText("implicitly has an 'any' type").first()).toBeVisible();
  await page.keyboard.press("Control+Z");
  await expect(page.locator(".squiggly-error")).toHaveCount(0);
  await expect(page.getByText("implicitly has an 'any' type")).toHaveCount(0);
});

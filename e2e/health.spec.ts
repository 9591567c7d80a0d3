import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Locator, Page } from "@playwright/test";
import { call, cellsOf, expect, expectAccessible, panel, runStatus, tab, test } from "./support/fixtures.ts";

const SHOP = `import { abort, job, t } from "millrace";

export default job("shop", (j) => {
  const sold = j.table("sold", { key: { id: t.int }, columns: { n: t.int.default(0) } });
  j.stream("orders", { ts: t.int }, { time: "ts" })
    .generator("all", { events: 1000 }, (draw) => ({ ts: draw.index }))
    .transact("sell", {
      access: (op) => ({
        n: op.modify(sold, (e) => e.ts, (row, e) => {
          if (e.ts === 7) throw new Error("boom");
          if (e.ts % 10 === 0) return abort("<b>sold out</b>");
          return e.ts % 100 === 1 ? abort("blocked card") : ++row.n;
        }),
      }),
    })
    .output("receipts");
});
`;

async function start(page: Page, job: object, setup: object): Promise<void> {
  const { id: jobId } = await call(page, "jobs.create", job);
  await call(page, "runs.start", { jobId, settings: { threads: 1 }, ...setup });
  await page.goto(`/jobs/${jobId}/runs/latest`);
}

const node = (page: Page, name: RegExp): Locator =>
  page.getByRole("toolbar", { name: "Operators" }).getByRole("button", { name });
const glance = (page: Page, name: string): Locator => panel(page, "Health").getByRole("group", { name });

test("a stalled sink is named as the bottleneck, and the run's health outlasts it", async ({ page }) => {
  let isUp = false;
  const hook = createServer((request, reply) =>
    request.resume().on("end", () => reply.writeHead(isUp ? 200 : 503).end()),
  );
  await new Promise<void>((resolve) => hook.listen(0, "127.0.0.1", resolve));
  try {
    const url = `http://127.0.0.1:${(hook.address() as AddressInfo).port}/`;
    const { id: connectionId } = await call(page, "connections.create", { name: "till", kind: "webhook", url });
    await start(
      page,
      { name: "shop", source: SHOP },
      {
        inputs: { orders: { kind: "generator", rate: 500 } },
        settings: { threads: 1, batchSize: 50 },
        sinks: [{ kind: "webhook", connectionId, output: "receipts", name: "till", maxBytes: 2000, batchRows: 500 }],
      },
    );

    await expect(page.getByRole("note", { name: "Bottleneck" })).toContainText("till waits for its destination");
    await expect(node(page, /^orders.*blocked/)).toBeVisible();
    await expect(node(page, /Bottleneck/)).toHaveText([/^till/]);
    await expect(glance(page, "Sink lag")).toContainText("till is blocking");
    await expect(glance(page, "Source lag")).toContainText("late");
    await expect(glance(page, "Snapshot")).toContainText(/ago|just now/);

    const placeOf = (): Promise<string | null> => node(page, /^sell/).getAttribute("style");
    const place = await placeOf();
    await node(page, /^orders/).focus();
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    const details = page.getByRole("group", { name: "Chosen operator" });
    await expect(details).toContainText(/sell transact.*Queue.*full/);
    await expect(details.getByRole("link")).toHaveAttribute("href", /edit\?line=7\b/);
    await expectAccessible(page);

    isUp = true;
    await expect(runStatus(page)).toHaveText("Finished", { timeout: 60_000 });
    await expect(details).toContainText(/Rows in.*· 1,000/);
    expect(await placeOf()).toBe(place);
    await page.keyboard.press("Escape");
    await expect(details).toBeHidden();
  } finally {
    hook.close();
  }

  await page.reload();
  await expect(node(page, /^sold/)).toContainText("889 rows");
  await expect(glance(page, "Aborts")).toHaveText(/110 · 90.9% <b>sold out<\/b>/);
  await expect(glance(page, "Thrown errors")).toHaveText(/ 1$/);
  await tab(page, "Health").click();
  await expect
    .poll(async () => (await cellsOf(panel(page, "Aborts by reason"))).map((cells) => cells.slice(0, 3)))
    .toEqual([
      ["Thrown errors", "sell", "1"],
      ["<b>sold out</b>", "sell", "100"],
      ["blocked card", "sell", "10"],
    ]);
  await expect(panel(page, "Table growth").getByRole("row", { name: /^sold 889 / })).toBeVisible();
  await expectAccessible(page);
});

test("a large plan is read a query at a time, and the operator table leads into it", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  const source = readFileSync(new URL("../examples/nexmark/job.cql", import.meta.url), "utf8");
  const paced = (rate: number): object => ({ kind: "generator", rate });
  const inputs = { Person: paced(2), Auction: paced(6), Bid: paced(92) };
  await start(page, { name: "auctions", language: "cql", source }, { inputs, durable: false });

  await panel(page, "Queries").getByRole("button", { name: "q4", exact: true }).click();
  await expect(node(page, /^Bid source [1-9].*\/s/)).toBeVisible();
  await expect(node(page, /shared by/).first()).toBeVisible();
  await expect(node(page, /^q0 /)).toHaveCount(0);
  await page.getByRole("button", { name: "Change settings" }).click();
  await page.getByLabel("Operator scheduler").selectOption("greedy");
  await page.getByRole("button", { name: "Apply" }).click();
  const band = page.getByRole("list", { name: "Scheduler over time" }).getByRole("listitem");
  await expect(band.last()).toHaveAccessibleName(/^greedy/);
  await expect(panel(page, "Query latency").getByRole("img")).toHaveAccessibleName(/p99: last \d/);
  await node(page, /^Auction source/).click();
  await expect(page.getByRole("group", { name: "Chosen operator" })).toContainText(/Watermark lag\d/);
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await expect(runStatus(page)).toHaveText("Stopped");
  await panel(page, "Query operators").getByRole("button", { name: /^Join/ }).click();
  const details = page.getByRole("group", { name: "Chosen operator" });
  await expect(details).toContainText(/Synopsis[1-9].*Latency/);
  await expect(node(page, /^Join/)).toBeInViewport();
  await expect(page).toHaveURL(/plan=q4.*node=/);
  expect((await node(page, /^Join/).boundingBox())?.width).toBeGreaterThan(130);

  await page.getByRole("button", { name: "Enlarge" }).click();
  await expect(node(page, /^q0 /)).toHaveCount(1);
  await expectAccessible(page);
});

test("a sink's dead letters are downloaded, delivered and discarded", async ({ page }) => {
  let [isUp, received] = [false, ""];
  const hook = createServer((request, reply) => {
    const takes = isUp;
    request.on("data", (chunk) => (received += takes ? chunk : ""));
    request.on("end", () => reply.writeHead(takes ? 200 : 422).end());
  });
  await new Promise<void>((resolve) => hook.listen(0, "127.0.0.1", resolve));
  try {
    const url = `http://127.0.0.1:${(hook.address() as AddressInfo).port}/`;
    const { id: connectionId } = await call(page, "connections.create", { name: "picky", kind: "webhook", url });
    const source = `import { job, t } from "millrace";
export default job("notes", (j) => void j.stream("notes", { text: t.text }).output("copies"));`;
    const sinks = [{ kind: "webhook", connectionId, output: "copies", name: "picky", whenRefused: "dead-letter" }];
    await start(page, { name: "notes", source }, { inputs: { notes: { kind: "http" } }, sinks });
    await expect(runStatus(page)).toHaveText("Running");
    await tab(page, "Health").click();
    const letters = panel(page, "Sinks").getByRole("row").last().getByRole("cell").nth(4);
    const jobId = Number(new URL(page.url()).pathname.split("/")[2]);
    const token = await page.request.post("/trpc/tokens.create", { data: { jobId, label: "till", scope: "ingest" } });
    const headers = { authorization: `Bearer ${(await token.json()).result.data.secret}` };
    async function refuse(text: string): Promise<void> {
      await expect(await page.request.post("/jobs/notes/streams/notes", { data: { text }, headers })).toBeOK();
      await expect(letters).toHaveText("1");
    }
    async function choose(action: string): Promise<void> {
      await page.getByRole("button", { name: "Actions for picky" }).click();
      await page.getByRole("menuitem", { name: action }).click();
    }

    await refuse("unwanted");
    const [download] = await Promise.all([page.waitForEvent("download"), choose("Download as CSV")]);
    expect(readFileSync(await download.path(), "utf8")).toContain("unwanted");
    await choose("Discard…");
    await expectAccessible(page);
    await page.getByRole("button", { name: "Discard", exact: true }).click();
    await expect(letters).toHaveText("0");

    await refuse("wanted after all");
    isUp = true;
    await choose("Deliver…");
    await page.getByRole("button", { name: "Deliver", exact: true }).click();
    await expect(letters).toHaveText("0");
    expect(received).toContain("wanted after all");
    expect(received).not.toContain("unwanted");
    await page.getByRole("button", { name: "Stop", exact: true }).click();
    await expect(runStatus(page)).toHaveText("Stopped");
  } finally {
    hook.close();
  }
});

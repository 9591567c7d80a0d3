import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { startCluster } from "../apps/server/test/flink/cluster.ts";
import { expect, expectAccessible, figure, openRunDialog, panel, runStatus, tab, test } from "./support/fixtures.ts";

const STREAM = `CREATE STREAM Tick (at INT, k INT) TIMESTAMP BY at GENERATE 3000 ROWS AS (n As at, n % 2 As k);\n`;
const COUNTS = `CREATE QUERY "<b>counts</b>" AS Select Rstream(k, Count(*) As n) From Tick [Range 2000 Slide 2000] Group By k;`;
const SLOW_MS = 300_000;

async function openFlinkForm(page: Page, name: string, query: string) {
  const created = await page.request.post("/trpc/jobs.create", {
    data: { name, language: "cql", source: STREAM + query },
  });
  await page.goto(`/jobs/${(await created.json()).result.data.id}/runs`);
  const dialog = await openRunDialog(page);
  await dialog.getByText("On Apache Flink").click();
  return dialog;
}

async function download(page: Page, name: string): Promise<string> {
  const downloading = page.waitForEvent("download");
  await page.getByText(name).click();
  return readFileSync(await (await downloading).path(), "utf8");
}

test("a job is exported as Flink SQL, or refused at its line", async ({ page }) => {
  const refused = await openFlinkForm(page, "not-for-flink", "Select at From Tick [Rows 5];");
  await expect(refused.getByRole("listitem")).toHaveText([/Line 2.*Flink has only \[Rows 1\]/]);

  await openFlinkForm(page, "for-flink", COUNTS);
  await expectAccessible(page);
  expect(await download(page, "Download Flink SQL")).toContain(
    "TUMBLE(TABLE `Tick`, DESCRIPTOR(_rowtime), INTERVAL '2' SECOND)",
  );
});

test.describe("on a cluster", { tag: "@flink" }, () => {
  let cluster: Awaited<ReturnType<typeof startCluster>>;
  test.describe.configure({ timeout: 3 * SLOW_MS });
  test.beforeAll(async () => {
    test.setTimeout(SLOW_MS);
    cluster = await startCluster();
  });
  test.afterAll(() => cluster?.stop());

  async function submit(page: Page, name: string, query: string): Promise<void> {
    const dialog = await openFlinkForm(page, name, query);
    await dialog.getByLabel("Events", { exact: true }).fill("3000");
    await dialog.getByLabel("REST address").fill(cluster.address);
    await dialog.getByRole("button", { name: "Submit to Flink" }).click();
  }

  test("a run is followed to its end, and its output downloaded", async ({ page }) => {
    await submit(page, "counts", COUNTS);
    await expect(runStatus(page)).toHaveText("Finished", { timeout: SLOW_MS });
    await expect(figure(page, "Events")).toHaveText("3,000");
    await expect(panel(page, "Tasks")).toContainText("Source: Tick");
    await expect(panel(page, "Flink SQL")).toContainText("INSERT INTO `<b>counts</b>`");
    await expectAccessible(page);
    const lines = (await download(page, "Download output")).trim().split("\n").sort();
    expect(lines.map((line) => JSON.parse(line))).toEqual(
      [
        [2000, 0, 1000],
        [2000, 1, 1000],
        [4000, 0, 500],
        [4000, 1, 500],
      ].map(([ts, k, n]) => ({ stream: "<b>counts</b>", ts, row: { k, n } })),
    );
    await expect(tab(page, "Runs")).toHaveAttribute("aria-current", "page");
    await tab(page, "Runs").click();
    await expect(panel(page, "On Flink")).toContainText("Finished");
  });

  test("a run outlasts the server, and can be cancelled", async ({ page, server }) => {
    await submit(page, "endless", "Select Count(*) From Tick A, Tick B, Tick C Where A.at + B.at > C.at;");
    await expect(runStatus(page)).toHaveText("Running", { timeout: SLOW_MS });
    const url = page.url();
    await page.goto("about:blank");
    await server.kill();
    await server.restart();
    await page.goto(url);
    await page.getByRole("button", { name: "Cancel" }).click();
    await expect(runStatus(page)).toHaveText("Cancelled", { timeout: SLOW_MS });
    const { jobs } = await cluster.ask("/jobs/overview");
    expect(jobs.find(({ name }) => name === "endless").state).toBe("CANCELED");
  });
});

import type { Page } from "@playwright/test";
import { once } from "node:events";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { call, cellsOf, expect, expectAccessible, openRunDialog, runStatus, tab, test } from "./support/fixtures.ts";

const SOURCE = `CREATE STREAM Reading (at TIMESTAMP, level INT) TIMESTAMP BY at;
CREATE QUERY levels AS Select level From Reading;`;

async function openRuns(page: Page, name: string, source = SOURCE): Promise<number> {
  const { id } = await call(page, "jobs.create", { name, language: "cql", source });
  await page.goto(`/jobs/${id}/runs`);
  return id;
}

test("a run's sinks are set up, sent to again, guarded from another job, and restored", async ({
  page,
  faults,
}, info) => {
  const levels: number[] = [];
  const receiver = createServer(async (request, response) => {
    const level = /"level":(\d+)/.exec(await text(request))?.[1];
    if (level) levels.push(Number(level));
    response.end();
  });
  await once(receiver.listen(0, "127.0.0.1").unref(), "listening");
  mkdirSync(info.outputDir, { recursive: true });
  const [input, output] = [info.outputPath("readings.csv"), info.outputPath("levels.jsonl")];
  const lineOf = (level: number) => `2025-01-01T00:00:0${level}Z,${level}\n`;
  writeFileSync(input, `at,level\n${[1, 2, 3].map(lineOf).join("")}`);
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const jobId = await openRuns(page, "gauge");

  const dialog = await openRunDialog(page);
  await dialog.getByLabel("Input of Reading").selectOption("follow");
  await dialog.getByLabel("Full path").fill(input);
  await dialog.getByLabel("Record limit (MiB)").pressSequentially("0.5");
  await dialog.getByLabel("Memory limit (MiB)").fill("512");
  await button("Save a connection").click();
  const connection = page.getByRole("dialog", { name: "New connection" });
  await connection.getByLabel("Name", { exact: true }).fill("<b>hook</b>");
  await connection.getByLabel("Kind").selectOption("webhook");
  await connection.getByLabel("URL").fill(`http://127.0.0.1:${(receiver.address() as AddressInfo).port}/levels`);
  await button("Test").click();
  await expect(connection.getByRole("status")).toContainText("Connected");
  await expectAccessible(page);
  await button("Save").click();
  await expect(connection).toBeHidden();

  const sinks = dialog.getByRole("group", { name: "Sink levels" });
  await button("Add a sink").click();
  const destination = sinks.getByRole("option", { name: /<b>hook<\/b>/ });
  await sinks.getByLabel("Destination").selectOption(await destination.getAttribute("value"));
  await sinks.getByLabel("Dead letter limit (MiB)").fill("3");
  await button("Add a sink").click();
  await sinks.getByLabel("Full path").fill(output);
  await expectAccessible(page);
  await button("Start run").click();
  await expect.poll(() => levels).toEqual([1, 2, 3]);
  const get = async (route: string, input: object) =>
    (await (await page.request.get(`/trpc/${route}?input=${JSON.stringify(input)}`)).json()).result.data;
  const [{ id: runId }] = await get("runs.list", { jobId });
  expect((await get("runs.get", { id: runId })).setup).toMatchObject({
    inputs: { Reading: { options: { maxRecordBytes: 2 ** 19 } } },
    sinks: [{ maxDeadBytes: 3 * 2 ** 20 }, { path: output }],
    maxMemoryBytes: 2 ** 29,
  });

  await tab(page, "Health").click();
  await expect(page.getByText("Up to date")).toHaveCount(2);
  await button("Actions for levels").click();
  await page.getByRole("menuitem", { name: "Send rows again…" }).click();
  await dialog.getByLabel("First row").fill("1");
  await dialog.getByLabel("Last row").fill("2");
  await expectAccessible(page);
  await button("Send again").click();
  await expect.poll(() => levels).toEqual([1, 2, 3, 2, 3]);
  await button("Back up run 1").click();
  await expect(button("Restore…")).toBeVisible();
  appendFileSync(input, lineOf(4));
  await expect.poll(() => levels.slice(5)).toEqual([4]);

  const health = page.url();
  await openRuns(page, "rival");
  await openRunDialog(page);
  await dialog.getByLabel("Input of Reading").selectOption("http");
  await button("Add a sink").click();
  await dialog.getByLabel("Full path").fill(`${info.outputDir}/./levels.jsonl`);
  await button("Start run").click();
  await expect(dialog.getByRole("alert")).toContainText('the job "gauge" is writing to that file');
  await expect(dialog.getByRole("alert")).toBeInViewport();
  expect(faults.splice(0)).toEqual([expect.stringContaining("409")]);

  await page.goto(health);
  await button("Stop").click();
  await expect(runStatus(page)).toHaveText("Stopped");
  await button("Restore…").click();
  await dialog.getByLabel("If a sink has had later rows").selectOption("skip");
  await expectAccessible(page);
  await button("Restore").click();
  await expect(page).toHaveURL(/\/runs\/2$/);
  // The backup had read three records, so only the fourth is read again.
  await expect.poll(() => levels.slice(5)).toEqual([4, 4]);
  await button("Stop").click();
  await expect(runStatus(page)).toHaveText("Stopped");
  receiver.close();
});

test("a range of an archive is replayed, and generators are paced at a click", async ({ page }) => {
  const source = SOURCE.replace("BY at;", "BY at GENERATE 10 ROWS AS (n * 3600000 As at, n As level);");
  const jobId = await openRuns(page, "replayed", source);
  await call(page, "runs.start", { jobId, archives: [{ stream: "Reading", name: "levels_kept" }] });
  await expect(page.getByRole("link", { name: "Finished" })).toBeVisible();

  const dialog = await openRunDialog(page);
  await dialog.getByRole("button", { name: "Pace for an hour" }).click();
  await expect(dialog.getByLabel("Events a second")).toHaveValue("1");
  await expect(dialog.getByLabel("Events", { exact: true })).toHaveValue("3,600");

  await dialog.getByLabel("Input of Reading").selectOption("Archive: levels_kept");
  await dialog.getByLabel(/^From/).fill("1970-01-01T02:00");
  await dialog.getByLabel(/^Until before/).fill("1970-01-01T05:00");
  await dialog.getByRole("button", { name: "Don't archive this stream" }).click();
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Start run" }).click();
  await expect(page).toHaveURL(/\/runs\/2$/);
  await expect(runStatus(page)).toHaveText("Finished");
  await tab(page, "Data").click();
  const table = page.getByRole("table", { name: "Rows of levels" });
  await expect.poll(async () => (await cellsOf(table)).map((row) => row.at(-1)).sort()).toEqual(["2", "3", "4"]);
  await call(page, "archives.delete", { name: "levels_kept" });
});

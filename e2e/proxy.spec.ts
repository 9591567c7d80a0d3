import { expect, test as base } from "@playwright/test";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { typeOnLine } from "./support/editing.ts";
import { codeOf, openRunDialog, runStatus, tab, upload } from "./support/fixtures.ts";
import { MILLRACE } from "./support/processes.js";
import { startProxy } from "./support/proxy.ts";

const PATH = "/tools/millrace";
const TOKEN = "behind-a-proxy";
const SOURCE = `import { job, t } from "millrace";

export default job("pages", (j) => {
  const views = j.stream("views", { page: t.text, seconds: t.int });
  views.reply().output("all");

});
`;

const run = promisify(execFile);

/** `site` is the public URL of a server that the page reaches only through a proxy. */
const test = base.extend<{ rewrites: boolean; site: string }>({
  rewrites: [false, { option: true }],
  site: async ({ rewrites, context }, use) => {
    const proxy = await startProxy(PATH, rewrites);
    const dataDir = mkdtempSync(join(tmpdir(), "millrace-e2e-"));
    const flags = ["--port", "0", "--data-dir", dataDir, "--public-url", proxy.url, "--max-output", "100"];
    const server = spawn(process.execPath, [MILLRACE, "serve", ...flags], {
      env: { ...process.env, MILLRACE_TOKEN: TOKEN },
    });
    const exited = once(server, "exit");
    const [started] = await once(createInterface(server.stderr), "line");
    proxy.targetPort = JSON.parse(started).port;

    const faults: string[] = [];
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("weberror", (failure) => faults.push(String(failure.error().stack)));
    await use(proxy.url);
    const found = [...faults, ...proxy.strays];
    server.kill();
    await exited;
    proxy.close();
    rmSync(dataDir, { recursive: true, force: true });
    expect(found).toEqual([]);
  },
});

test("a deep link, the editor, an upload, a live run and its downloads work under a path", async ({ page, site }) => {
  const headers = { authorization: `Bearer ${TOKEN}` };
  const data = { name: "pages", source: SOURCE };
  await expect(await page.request.post(`${site}/trpc/jobs.create`, { headers, data })).toBeOK();
  await page.goto(`${site}/jobs/1/edit?token=${TOKEN}`);
  await expect(page).toHaveURL(`${site}/jobs/1/edit`);
  expect(await page.context().cookies()).toMatchObject([{ path: PATH, httpOnly: true }]);

  // Only the editor's worker knows the columns.
  await expect(codeOf(page)).toContainText("import");
  await typeOnLine(page, 6, "views.filter((view) => view");
  await page.keyboard.type(".");
  await expect(page.locator(".suggest-widget .label-name")).toHaveText(["page", "seconds"]);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+Shift+K");

  const dialog = await openRunDialog(page);
  const csv = "page,seconds\nhome,4\nhelp,2\nshop,9\n";
  await upload(page, "views", { name: "views.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
  await dialog.getByRole("button", { name: "Start run" }).click();
  // Only the event stream tells the page of this.
  await expect(runStatus(page)).toHaveText("Finished");
  await expect(page).toHaveURL(`${site}/jobs/1/runs/1`);

  await page.reload();
  await expect(page.getByRole("alert")).toContainText("the download lacks later rows");
  await page.getByRole("button", { name: "Download" }).click();
  const downloading = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "Output all" }).click();
  expect(readFileSync(await (await downloading).path(), "utf8")).toMatch(/home,4\r\n.*This file ends at 100B/);

  const sql = ["sql", "--server", `${site}/?token=${TOKEN}`, "SELECT 6 * 7 AS answer"];
  expect((await run(process.execPath, [MILLRACE, ...sql])).stdout).toContain("42");
});

for (const rewrites of [false, true]) {
  test.describe(rewrites ? "a proxy that takes the path off" : "a proxy that keeps the path", () => {
    test.use({ rewrites });

    test("producers are shown a URL that works", async ({ page, site }) => {
      await page.goto(`${site}/?token=${TOKEN}`);
      const call = async (procedure: string, data: object) =>
        expect(await page.request.post(`${site}/trpc/${procedure}`, { data })).toBeOK();
      await call("jobs.create", { name: "pages", source: SOURCE });
      await call("runs.start", { jobId: 1, inputs: { views: { kind: "http" } } });
      await page.goto(site);
      await expect(page).toHaveURL(`${site}/`);
      await page.getByRole("link", { name: "pages", exact: true }).click();
      await tab(page, "HTTP").click();
      await page.getByLabel("Label").fill("till");
      await page.getByRole("button", { name: "Create token" }).click();

      const line = page.locator("pre", { hasText: `${site}/jobs/pages/streams/views` });
      await expect(line).toContainText("Bearer mr_ingest_", { timeout: 60_000 });
      const command = (await line.textContent()) as string;
      await expect.poll(async () => (await run("sh", ["-c", command])).stdout).toBe('{"page":"page-1","seconds":1}\n');
    });
  });
}

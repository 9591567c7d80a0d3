import { execSync } from "node:child_process";
import { cellsOf, expect, tab, test } from "./support/fixtures.ts";

test("a token made on the HTTP page posts with the curl line shown, until it is revoked", async ({ page }) => {
  const created = await page.request.post("/trpc/jobs.create", { data: { example: "payments" } });
  const jobId = (await created.json()).result.data.id;
  const inputs = { payments: { kind: "http" }, deposits: { kind: "http" } };
  await expect(await page.request.post("/trpc/runs.start", { data: { jobId, inputs } })).toBeOK();
  await page.goto(`/jobs/${jobId}/runs`);
  await tab(page, "HTTP").click();

  await page.getByLabel("Label").fill("<i>till</i>");
  await page.getByRole("button", { name: "Create token" }).click();
  const line = page.locator("pre", { hasText: "/streams/deposits" });
  await expect(line).toContainText("Bearer mr_ingest_", { timeout: 60_000 });
  const command = (await line.textContent()) as string;
  const run = (): string => execSync(command, { encoding: "utf8", stdio: "pipe" });
  await expect.poll(run).toBe('{"balance":1001.00,"reason":null}\n');
  const tokens = page.getByRole("table", { name: "Tokens" });
  expect((await cellsOf(tokens))[0].slice(0, 2)).toEqual(["<i>till</i>", "Post events"]);

  await page.getByRole("button", { name: "Revoke <i>till</i>" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect(tokens).toHaveCount(0);
  await expect(line).toContainText("$INGEST_TOKEN");
  expect(run()).toContain("needs one of the job's own tokens");
  const [{ id }] = (await (await page.request.get(`/trpc/runs.list?input={"jobId":${jobId}}`)).json()).result.data;
  await expect(await page.request.post("/trpc/runs.stop", { data: { id } })).toBeOK();
});

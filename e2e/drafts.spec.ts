import type { Page, Route } from "@playwright/test";
import { readFileSync } from "node:fs";
import { codeOf, expect, expectAccessible, tab, test } from "./support/fixtures.ts";

const SOURCE = `import { job, t } from "millrace";
export default job("views", (j) => {
  j.stream("views", { page: t.text }).generator("one", { events: 1 }, () => ({ page: "a" })).output("all");
});
`;

async function append(page: Page, text: string): Promise<void> {
  await page.getByRole("textbox", { name: "Job source" }).focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(`${text}\n`);
}

async function query(page: Page, route: string, input: object) {
  return (await (await page.request.get(`/trpc/${route}?input=${JSON.stringify(input)}`)).json()).result.data;
}

const saveStatus = (page: Page) => page.getByRole("region", { name: "job.ts" }).getByRole("status");
const sideOf = (page: Page, side: string) => page.locator(`.monaco-diff-editor .editor.${side} .view-lines`).first();

test("autosaves make no versions, and a restore or a conflict loses no text", async ({ page, openJob, faults }) => {
  await page.request.post("/trpc/jobs.create", { data: { name: "bystander", source: SOURCE } });
  const jobId = Number((await openJob("history", SOURCE)).split("/")[2]);
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const saved = () => query(page, "jobs.get", { id: jobId });

  for (const text of ["// one", "// two"]) {
    await append(page, text);
    await expect.poll(async () => (await saved()).source).toContain(text);
  }
  await expect(saveStatus(page)).toHaveText("Draft saved");
  await button("Save version…").click();
  await page.getByLabel("Note").fill("<b>two</b> comments");
  await page.keyboard.press("Enter");
  await expect(saveStatus(page)).toHaveText("Saved as version 2");
  await append(page, "// three");
  await page.keyboard.press("Control+S");
  await expect(saveStatus(page)).toHaveText("Saved as version 3");

  await append(page, "// never kept");
  await page.getByRole("link", { name: "Millrace" }).click();
  await page.getByRole("link", { name: "bystander" }).click();
  await expect(page).toHaveTitle(/bystander/);
  await expect(codeOf(page)).toContainText("import");
  await expect(codeOf(page)).not.toContainText("never kept");
  await page.goBack();
  await page.goBack();

  await page.getByRole("link", { name: "Versions" }).click();
  const entries = page.getByRole("navigation", { name: "Versions" }).getByRole("link");
  await expect(entries).toHaveText([/^Draft/, /^Version 3Saved/, /^Version 2<b>two<\/b> comments/, /^Version 1/]);
  await expect(sideOf(page, "modified")).toContainText("never kept");
  await entries.nth(2).click();
  await expect(sideOf(page, "modified")).not.toContainText("three");
  await expect(page.locator(".editor.modified .line-insert")).toHaveCount(2);
  await expectAccessible(page);
  await page.getByLabel("Compare with").selectOption("The draft");
  await expect(sideOf(page, "original")).toContainText("two");
  await expect(sideOf(page, "modified")).toContainText("never kept");
  await button("Restore").click();
  await expect(saveStatus(page)).toHaveText("Saved as version 5");
  await expect(codeOf(page)).not.toContainText("three");
  expect((await query(page, "versions.get", { jobId, version: 4 })).source).toContain("never kept");

  /** Another tab's autosave arrives just ahead of this one's. */
  async function clash(theirs: string, mine: string): Promise<void> {
    const overtake = async (route: Route) => {
      const data = { id: jobId, source: SOURCE + theirs, revision: (await saved()).revision };
      await page.request.post("/trpc/jobs.saveDraft", { data });
      await route.continue();
    };
    await page.route("**/jobs.saveDraft", overtake, { times: 1 });
    await append(page, mine);
    await expect(page.getByRole("alert").filter({ hasText: "saved elsewhere" })).toBeVisible();
    expect((await saved()).source).toBe(SOURCE + theirs);
    expect(faults.splice(0)).toEqual([expect.stringContaining("409")]);
  }

  await clash("// theirs", "// mine");
  await button("Compare…").click();
  await expect(sideOf(page, "original")).toContainText("theirs");
  await expect(sideOf(page, "modified")).toContainText("mine");
  await expectAccessible(page);
  await page.getByRole("dialog").getByRole("button", { name: "Keep mine" }).click();
  await expect(saveStatus(page)).toHaveText("Saved as version 7");
  expect((await saved()).source).toContain("// mine");
  expect((await query(page, "versions.get", { jobId, version: 6 })).source).toContain("// theirs");

  await clash("// theirs again", "// mine again");
  await button("Load theirs").click();
  await expect(codeOf(page)).toContainText("theirs again");
  await page.getByRole("textbox", { name: "Job source" }).press("Control+Z");
  await expect(codeOf(page)).toContainText("mine again");
  await expect(codeOf(page)).not.toContainText("theirs");
  await expect(saveStatus(page)).toHaveText("Draft saved");
});

test("a second tab follows the first, and keeps the code when the job is deleted there", async ({
  page,
  context,
  openJob,
  faults,
}) => {
  const path = await openJob("shared", SOURCE);
  const other = await context.newPage();
  await other.goto(path);
  await append(other, "// from the other tab");
  await expect(codeOf(page)).toContainText("from the other tab");
  await append(page, "// and back");
  await expect(codeOf(other)).toContainText("and back");
  await expect(page.getByRole("alert").filter({ hasText: "saved elsewhere" })).toHaveCount(0);

  await page.route("**/jobs.saveDraft", (route) => route.abort());
  await append(page, "// never saved");
  await expect(saveStatus(page)).toHaveText("Not saved");
  await other.getByRole("heading", { level: 1 }).getByRole("button").click();
  await other.getByRole("menuitem", { name: "Delete…" }).click();
  await other.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("shared has been deleted")).toBeVisible();
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export the code" }).click();
  expect(readFileSync(await (await downloading).path(), "utf8")).toBe(
    `${SOURCE}// from the other tab\n// and back\n// never saved\n`,
  );
  await page.close();
  expect(faults.splice(0).filter((fault) => !/Failed to load resource.*(404|ERR_FAILED)/.test(fault))).toEqual([]);
});

test("a page outlasts its server, and unsaved text a reload too", async ({ page, openJob, server, faults }) => {
  const path = await openJob("survivor", SOURCE);
  const id = Number(path.split("/")[2]);
  const banner = page.getByRole("alert").filter({ hasText: "No connection to the server" });
  const savedSource = async () => (await query(page, "jobs.get", { id })).source;
  page.on("dialog", (question) => question.accept());
  await expect(page.getByText("Checking…")).toBeHidden({ timeout: 90_000 });

  await server.kill();
  await expect(banner).toBeVisible();
  await append(page, "// typed alone");
  await expect(saveStatus(page)).toHaveText("Not saved");
  await expectAccessible(page);
  await server.restart();
  await page.request.post("/trpc/jobs.rename", { data: { id, name: "renamed-meanwhile" } });
  await expect(banner).toBeHidden();
  await expect(page).toHaveTitle(/renamed-meanwhile/);
  await expect.poll(savedSource).toContain("// typed alone");

  // This time it comes back with a new token, which the browser gets in another tab.
  await server.kill();
  await append(page, "// typed before a reload");
  await expect(saveStatus(page)).toHaveText("Not saved");
  await tab(page, "HTTP").click();
  await expect(page.getByText("This page needs the server")).toBeVisible();
  const refused = page.waitForResponse((response) => response.status() === 401);
  await server.restart("another-token");
  await refused;
  await expect(banner).toBeVisible();
  // No save gets through until the page has been loaded again.
  await page.route("**/jobs.saveDraft", (route) => route.abort());
  await page.request.get(server.url);
  await expect(page).toHaveTitle(/^HTTP/);
  expect(await savedSource()).not.toContain("before a reload");
  await page.unrouteAll();
  await tab(page, "Edit").click();
  await expect(codeOf(page)).toContainText("typed before a reload");
  await expect.poll(savedSource).toContain("// typed before a reload");

  const lost = /Failed to load resource|Failed to fetch dynamically imported module|Unable to preload CSS/;
  expect(faults.splice(0).filter((fault) => !lost.test(fault))).toEqual([]);
});

import type { Page } from "@playwright/test";
import { codeOf, expect, openRunDialog, panel, test } from "./support/fixtures.ts";

const SOURCE = `import { job, t } from "millrace";

export default job("pages", (j) => {
  const views = j.stream("views", { page: t.text, seconds: t.int });
  views.output("all");

});
`;

async function typeOnLine(page: Page, line: number, text: string): Promise<void> {
  await page.getByRole("textbox", { name: "Job source" }).focus();
  await page.keyboard.press("Control+Home");
  for (let passed = 1; passed < line; passed++) await page.keyboard.press("ArrowDown");
  await page.keyboard.insertText(text);
}

/** Monaco puts several words in one element, so the word's place is worked out from the fixed width of a letter. */
async function hoverOver(page: Page, word: string): Promise<void> {
  const token = page.locator(".view-line").getByText(word);
  const text = await token.innerText();
  const { width, height } = (await token.boundingBox())!;
  await token.hover({ position: { x: (width * (text.indexOf(word) + word.length / 2)) / text.length, y: height / 2 } });
}

async function expectMarkOnLineWith(page: Page, text: string): Promise<void> {
  const top = async (selector: string, hasText?: string) =>
    (await page.locator(selector, { hasText }).first().boundingBox())?.y;
  await expect(async () => expect(await top(".squiggly-error")).toBe(await top(".view-line", text))).toPass({
    timeout: 30_000,
  });
}

test("completion and hover know the API and the job's own columns", async ({ page, openJob }) => {
  await openJob("completion", SOURCE);
  await expect(panel(page, "Problems in the code")).toContainText("None.");

  await hoverOver(page, "stream");
  await expect(page.locator(".monaco-hover:visible")).toContainText("Declares an input stream.");

  await typeOnLine(page, 6, "views.filter((view) => view");
  await page.keyboard.type(".");
  await expect(page.locator(".suggest-widget .label-name")).toHaveText(["page", "seconds"]);
});

test("errors show on their line, and go when they are corrected", async ({ page, openJob }) => {
  await openJob("errors", SOURCE);
  const problems = panel(page, "Problems in the code");

  await typeOnLine(page, 6, "views.filter((view) => view.minutes > 1);");
  await expect(problems.getByRole("listitem")).toHaveText([/Line 6.*Property 'minutes' does not exist/]);
  await expectMarkOnLineWith(page, "minutes");

  await page.keyboard.insertText(" const = 1;");
  const dialog = await openRunDialog(page);
  await expect(dialog).toContainText("Fix the job before running it");
  await expect(dialog.getByRole("button", { name: "Start run" })).toHaveCount(0);
  await dialog.getByRole("link", { name: "Line 6" }).first().click();
  await expect(page).toHaveURL(/line=6/);

  // Only building the job finds this one.
  await codeOf(page).click();
  await page.keyboard.press("Control+A");
  await page.keyboard.press("Delete");
  await page.keyboard.insertText(SOURCE.replace("\n\n});", '\nthrow new Error("not today");\n});'));
  await expect(problems.getByRole("listitem")).toHaveText([/Line 6.*not today/]);
  await expectMarkOnLineWith(page, "today");

  await problems.getByRole("link", { name: "Line 6" }).click();
  await expect(page.getByRole("textbox", { name: "Job source" })).toBeFocused();
  await page.keyboard.press("Control+Shift+K");
  await expect(problems).toContainText("None.");
  await expect(page.locator(".squiggly-error")).toHaveCount(0);
});

test("an edit stays with its job, and a save made elsewhere is never overwritten unasked", async ({
  page,
  openJob,
  faults,
}) => {
  await page.request.post("/trpc/jobs.create", { data: { name: "second-draft", source: SOURCE } });
  const id = Number((await openJob("first-draft", SOURCE)).split("/")[2]);
  const saved = async () => (await (await page.request.get(`/trpc/jobs.get?input={"id":${id}}`)).json()).result.data;

  await typeOnLine(page, 2, "// first-only");
  await page.getByRole("link", { name: "Millrace" }).click();
  await page.getByRole("searchbox").fill("second-dr");
  await expect(page.getByRole("table", { name: "Jobs" }).getByRole("link")).toHaveText(["second-draft"]);
  await page.getByRole("link", { name: "second-draft" }).click();
  await expect(codeOf(page)).toContainText("import");
  await expect(codeOf(page)).not.toContainText("first-only");
  await expect.poll(async () => (await saved()).source).toContain("first-only");

  await page.goBack();
  await page.goBack();
  await expect(codeOf(page)).toContainText("first-only");
  // Another tab's save arrives just ahead of this one's.
  await page.route(
    "**/jobs.save",
    async (route) => {
      await page.request.post("/trpc/jobs.save", {
        data: { id, source: "// theirs", version: (await saved()).version },
      });
      await route.continue();
    },
    { times: 1 },
  );
  await typeOnLine(page, 6, "// mine");
  await expect(page.getByRole("alert").filter({ hasText: "saved elsewhere" })).toBeVisible();
  expect((await saved()).source).toBe("// theirs");
  expect(faults.splice(0)).toEqual([expect.stringContaining("409")]);
  await page.getByRole("button", { name: "Keep mine" }).click();
  await expect.poll(async () => (await saved()).source).toContain("// mine");
});

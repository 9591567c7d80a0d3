import type { Page } from "@playwright/test";
import { hoverOver, typeOnLine } from "./support/editing.ts";
import { codeOf, expect, openRunDialog, panel, test } from "./support/fixtures.ts";

const SOURCE = `import { job, t } from "millrace";

export default job("pages", (j) => {
  const views = j.stream("views", { page: t.text, seconds: t.int });
  views.output("all");

});
`;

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

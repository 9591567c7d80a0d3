import { plainText } from "../apps/web/src/features/editor/language/snippet.ts";
import { BUILD_SNIPPETS, JOB_SNIPPET } from "../apps/web/src/features/editor/language/typescript-snippets.ts";
import { hoverOver, suggestions, typeOnLine } from "./support/editing.ts";
import { cellsOf, codeOf, expect, expectAccessible, panel, test } from "./support/fixtures.ts";

const SOURCE = `import { job, t } from "millrace";
export default job("pages", (j) => {
  const views = j.stream("views", { page: t.text, seconds: t.int })
    .generator("some", { events: 5000 }, (draw) => ({ page: "<b>home</b>", seconds: draw.index }));
  views.filter((view) => view.seconds % 2 === 0).output("even");

});
`;

test("TypeScript has snippets, signatures, formatting and a reference, and its queries are CQL", async ({
  page,
  openJob,
}) => {
  await openJob("authoring", SOURCE);
  const problems = panel(page, "Problems in the code");
  const { keyboard } = page;
  await expect(problems).toContainText("None.");

  // No check gets through, so this error is the page's own finding.
  await page.route("**/jobs.check", () => {});
  await typeOnLine(page, 6, 'views.query("long", { page: t.text }, "Select page From input Where ").output("long");');
  await expect(problems.getByRole("listitem")).toHaveText([/^Line 6.*expression/]);
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await expect(page.locator(".cql-keyword")).toHaveText(["Select", "From", "Where"]);
  for (let left = '").output("long");'.length; left > 0; left--) await keyboard.press("ArrowLeft");
  await keyboard.type("seco");
  await expect(suggestions(page).first()).toHaveText("seconds");
  await keyboard.press("Enter");
  await keyboard.type(" > Power(2, ");
  await expect(page.locator(".parameter-hints-widget .parameter.active")).toHaveText("y");
  await keyboard.insertText("3)");
  await expect(problems).toContainText("None.");

  await panel(page, "Topology").getByRole("button", { name: /^even/ }).click();
  await expect(page).toHaveURL(/line=5/);
  await expect(panel(page, "Topology")).toContainText("long");
  await page.getByRole("tab", { name: "Plan" }).click();
  await expect(panel(page, "Query plan")).toContainText("> Power(2, 3)");

  await typeOnLine(page, 6, "");
  await keyboard.press("End");
  await keyboard.press("Enter");
  await keyboard.type("tabl");
  await expect(suggestions(page).first()).toHaveText("table");
  await keyboard.press("Enter");
  await keyboard.insertText("sums");
  await keyboard.press("Escape");
  await expect(codeOf(page)).toContainText('const sums = j.table("sums"');
  await keyboard.press("End");
  await keyboard.type("j.ticks(");
  await expect(page.locator(".parameter-hints-widget")).toContainText("every: Duration");
  await keyboard.insertText("   1000   ");
  await page.getByRole("button", { name: "Format" }).click();
  await expect(page.locator(".view-line", { hasText: "ticks" })).toHaveText(/^\s\sj\.ticks\(1000\);$/);

  await page.getByRole("tab", { name: "Reference" }).click();
  await page.getByRole("searchbox", { name: "Search the reference" }).fill("idempotent");
  await expect(panel(page, "API reference")).toContainText("dedupe(key: (event: Event) =>");
  await expect(page).toHaveURL(/side=reference/);
  await expectAccessible(page);

  const source = plainText({ body: JOB_SNIPPET.body.replace("$0", () => BUILD_SNIPPETS.map(plainText).join("\n")) });
  const checked = await (await page.request.post("/trpc/jobs.check", { data: { source } })).json();
  expect(checked.result.data).toMatchObject({ diagnostics: [], description: { name: "name" } });
});

test("CQL completes its own names and windows, in a job and in a query that is added to its run", async ({ page }) => {
  const source = `CREATE STREAM Bid (item INT, "<b>price</b>" INT) GENERATE 100000 ROWS AS (n As item, n As "<b>price</b>");
CREATE VIEW Odd AS Select item As odd_item From Bid Where Abs(item) % 2 = 1;
`;
  const created = await page.request.post("/trpc/jobs.create", { data: { name: "bids", language: "cql", source } });
  const jobId = (await created.json()).result.data.id;
  const { keyboard } = page;
  await page.goto(`/jobs/${jobId}/edit?line=3`);
  await expect(page.getByRole("textbox", { name: "Job source" })).toBeFocused();
  await keyboard.insertText("Select * From Bid As b []");
  await keyboard.press("ArrowLeft");
  await keyboard.type("no");
  await expect(suggestions(page).first()).toHaveText("Now");
  await keyboard.press("Enter");
  await keyboard.press("End");
  await keyboard.insertText(" Where 1 < b");
  await keyboard.type(".");
  await expect(suggestions(page)).toHaveText(["item", "<b>price</b>"]);
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  await expect(codeOf(page)).toContainText('[Now] Where 1 < b."<b>price</b>"');
  await expect(panel(page, "Problems in the code")).toContainText("None.");
  await hoverOver(page, "Abs");
  await expect(page.locator(".monaco-hover:visible")).toContainText("The number without its sign.");

  await page.request.post("/trpc/runs.start", { data: { jobId, inputs: { Bid: { kind: "generator", rate: 10 } } } });
  await page.goto(`/jobs/${jobId}/runs/1`);
  await page.getByRole("button", { name: "Add a query" }).click();
  const dialog = page.getByRole("dialog");
  await expect(page.getByRole("textbox", { name: "Query" })).toBeFocused();
  await keyboard.press("Control+A");
  await keyboard.press("Delete");
  await keyboard.insertText("Select * From Odd Where 1 < ");
  await keyboard.type("odd_");
  await expect(suggestions(page)).toHaveText(["odd_item"]);
  await expect(dialog.getByRole("listitem").filter({ hasText: "Line 1" })).toContainText("odd_");
  await keyboard.press("Enter");
  await expect(dialog.getByText("Line 1")).toHaveCount(0);
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Add", exact: true }).click();
  await expect(dialog).toHaveCount(0);
  await page.getByRole("button", { name: "Stop", exact: true }).click();
});

test("a preview shows each operator, the console and errors, on a generator or a file, and can be cancelled", async ({
  page,
  openJob,
}) => {
  await openJob("previewed", SOURCE);
  const preview = panel(page, "Preview");
  const part = (name: string) => preview.getByRole("navigation").getByRole("button", { name });
  const rows = async () => (await cellsOf(preview.getByRole("table"))).map((cells) => cells.slice(2));

  const noisy =
    'views.filter((v) => { if (v.seconds === 3) { console.log("<i>3</i>"); throw new Error("odd"); } return true; })';
  await typeOnLine(page, 6, `${noisy}.invoke("send", { call: async () => process.exit(1) });`);
  await page.keyboard.press("Control+Shift+Enter");
  await expect(preview.getByRole("status")).toContainText("1,000 events");
  await expect(preview).toContainText("the first 100 of 500 rows");
  expect((await rows()).slice(0, 2)).toEqual([
    ["<b>home</b>", "0"],
    ["<b>home</b>", "2"],
  ]);
  await expect(preview.getByRole("note")).toContainText("No function was called for send");
  await expectAccessible(page);
  await panel(page, "Topology").getByRole("button", { name: /^send/ }).click();
  await expect(preview).toContainText("the first 100 of 999 rows");
  await part("Console").click();
  await expect(preview.getByRole("log")).toHaveText("Line 6<i>3</i>");
  await part("Problems").click();
  await expect(preview.getByRole("listitem")).toHaveText([/^Line 6.*odd.*"seconds":3/s]);

  await preview.getByRole("button", { name: "Sample…" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Events of each stream").fill("2");
  const file = { name: "views.csv", mimeType: "text/csv", buffer: Buffer.from("page,seconds\na,4\nb,6\nc,8\n") };
  await dialog.locator("input[type=file]").setInputFiles(file);
  await expect(dialog.getByLabel("Stream views", { exact: true })).toHaveValue(/^upload:/);
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Preview" }).click();
  await expect.poll(rows).toEqual([
    ["a", "4"],
    ["b", "6"],
  ]);

  await typeOnLine(page, 6, "for (;;);");
  await expect(preview.getByRole("status")).toContainText("The code has changed since.");
  await preview.getByRole("button", { name: "Preview" }).click();
  await preview.getByRole("button", { name: "Cancel" }).click();
  await expect(preview.getByRole("status")).toContainText("2 events");
  await typeOnLine(page, 6, 'throw new Error("not built");');
  await page.keyboard.press("Control+Shift+Enter");
  await expect(preview.getByRole("alert")).toHaveText("Line 6not built");
});

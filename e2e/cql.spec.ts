import { cellsOf, codeOf, expect, openRunDialog, panel, runStatus, tab, test } from "./support/fixtures.ts";

const SOURCE = `CREATE STREAM S (k TEXT, v BIGINT) TIMESTAMP BY ts
GENERATE 1000000 ROWS AS ('<b>a</b>' As k, Cast('21400000008726127' As BIGINT) + Least(n, 2) As v, n As ts);
CREATE QUERY latest AS Select k, v From S [Rows 1];
`;

test("a CQL job is checked as it is typed, runs, and gains and loses a query", async ({ page }) => {
  await page.getByRole("button", { name: /^Blank CQL job/ }).click();
  await expect(codeOf(page)).toContainText("CREATE STREAM");
  const problems = panel(page, "Problems in the code").getByRole("listitem");
  async function write(text: string): Promise<void> {
    await page.keyboard.press("Control+A");
    await page.keyboard.press("Delete");
    await page.keyboard.insertText(text);
  }

  await codeOf(page).click();
  await write(SOURCE.replace("Select k, v From S", "Select k, v From Ss"));
  await expect(problems).toHaveText([/Line 3.*Ss.*Did you mean S\?/]);
  const line = page.locator(".view-line", { hasText: "latest" });
  const letterWidth = (await line.locator("> span").boundingBox())!.width / (await line.innerText()).length;
  expect((await page.locator(".squiggly-error").boundingBox())!.width / letterWidth).toBeCloseTo(2, 0);
  const colorOf = (word: string) => line.getByText(word).evaluate((token) => getComputedStyle(token).color);
  expect(await colorOf("Select")).not.toBe(await colorOf("latest"));

  await write(`${SOURCE}CREATE QUERY keys AS Select Distinct k From S;`);
  await expect(problems).toHaveText([/Line 4.*grows without bound.*Give it a window/]);
  await expect(page.locator(".squiggly-warning")).toHaveCount(1);

  const dialog = await openRunDialog(page);
  await dialog.getByLabel("Events a second").fill("100");
  await dialog.getByLabel("Operator scheduler").selectOption("chain-flush");
  await expect(dialog.getByLabel("Latency bound")).toBeVisible();
  await expect(dialog.getByLabel(/Strategy|Scheme|Connection/)).toHaveCount(0);
  await dialog.getByRole("button", { name: "Start run" }).click();
  await expect(page.getByRole("list", { name: "Scheduler over time" })).toContainText("chain-flush");
  await expect(page.getByText(/Committed|Time breakdown/)).toHaveCount(0);

  const queries = panel(page, "Queries");
  await page.getByRole("button", { name: "Add a query" }).click();
  await expect(page.getByRole("textbox", { name: "Query" })).toBeFocused();
  await write("Select w From S");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("dialog").getByRole("listitem")).toContainText("Line 1");
  await write("CREATE QUERY counted AS Select Count(*) As c From S [Rows 5]");
  await page.keyboard.press("Control+Enter");
  await queries.getByRole("button", { name: "Remove keys" }).click();
  await page.getByRole("button", { name: "Remove", exact: true }).click();
  await expect(queries.getByRole("row")).toHaveText([/^latest/, /^counted.*added/]);

  await queries.getByRole("button", { name: "counted", exact: true }).click();
  await expect(page.getByRole("toolbar", { name: "Operators" })).toHaveText(/^(?!.*latest).*\[Rows 5\]/);
  await expect(panel(page, "Query operators").getByRole("row", { name: /^S \[Rows 5\] counted [1-9]/ })).toBeVisible();
  await expect(panel(page, "Query operators")).not.toContainText("[Rows 1]");
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await expect(runStatus(page)).toHaveText("Stopped");

  await tab(page, "Data").click();
  const changes = async () => (await cellsOf(page.getByRole("table", { name: "Rows of latest" }))).slice(0, 3);
  await expect.poll(changes).toEqual([
    ["1", "1970-01-01T00:00:00.000Z", "+ insert", "<b>a</b>", "21400000008726127"],
    ["2", "1970-01-01T00:00:00.001Z", "− delete", "<b>a</b>", "21400000008726127"],
    ["3", "1970-01-01T00:00:00.001Z", "+ insert", "<b>a</b>", "21400000008726128"],
  ]);
  await page.getByText("Final rows").click();
  await expect
    .poll(() => cellsOf(page.getByRole("table", { name: "Current rows of latest" })))
    .toEqual([["1", "<b>a</b>", "21400000008726129"]]);
});

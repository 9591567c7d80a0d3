import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, expectAccessible, figure, openRunDialog, panel, runStatus, tab, test } from "./support/fixtures.ts";

const SOURCE = `import { job, t } from "millrace";
export default job("sums", (j) => {
  const sums = j.table("sums", { key: { name: t.text }, columns: { total: t.int.default(0), note: t.text.default("") } });
  j.stream("entries", { name: t.text, amount: t.int })
    .transact("add", {
      access: (op) => ({ total: op.modify(sums, (entry) => entry.name, (row, { amount }) => {
        if (amount === 666) process.exit(1);
        return (row.total += amount);
      }) }),
      output: { total: t.int },
      postprocess: (_, outcome) => (outcome.committed ? { total: outcome.values.total } : null),
    })
    .output("totals");
});
`;

test("a followed file goes to a sink through a pause, a redeploy and an event that is set aside", async ({
  page,
  openJob,
}, info) => {
  mkdirSync(info.outputDir, { recursive: true });
  const [input, output] = [info.outputPath("entries.csv"), info.outputPath("totals.csv")];
  writeFileSync(input, "name,amount\n=ann,5\n");
  const id = Number((await openJob("sums", SOURCE)).split("/")[2]);
  const button = (name: string) => page.getByRole("button", { name, exact: true });

  const dialog = await openRunDialog(page);
  await dialog.getByLabel("Input of entries").selectOption("follow");
  await dialog.getByRole("group", { name: "Stream entries" }).getByLabel("Full path").fill(input);
  await button("Add a sink").click();
  await dialog.getByRole("group", { name: "Sink totals" }).getByLabel("Full path").fill(output);
  await dialog.getByLabel("Strategy").selectOption("serial");
  await button("Start run").click();
  await expect(figure(page, "Committed")).toHaveText("1");
  await button("Pause").click();
  await expect(runStatus(page)).toHaveText("Paused");

  const source = SOURCE.replace(', note: t.text.default("")', "");
  await expect(await page.request.post("/trpc/jobs.save", { data: { id, source, version: 1 } })).toBeOK();
  await expect(page.getByText("code edited since")).toBeVisible();
  await button("Redeploy…").click();
  await button("Review changes").click();
  await expect(dialog.getByRole("row").first()).toContainText(/dropped.*sums\.note/);
  await expect(button("Deploy")).toBeDisabled();
  await dialog.getByLabel("Drop this data for good").check();
  await button("Deploy").click();
  await expect(dialog).toBeHidden();
  await expect(page.getByText(/^version 2 ·/)).toBeVisible();

  appendFileSync(input, "bo,666\n=ann,2\n");
  await button("Resume").click();
  await expect(page.getByRole("alert", { name: "The run failed" })).toContainText('"amount": 666');
  await expectAccessible(page);
  await button("Set it aside…").click();
  await button("Set aside and resume").click();
  await tab(page, "Health").click();
  await expect(panel(page, "Sinks").getByRole("row").last()).toContainText(/Up to date\s*2/);
  expect(readFileSync(output, "utf8")).toMatch(/^ts,total\n\d+,5\n\d+,7\n$/);

  await button("Download").click();
  const downloading = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "Table sums" }).click();
  expect(readFileSync(await (await downloading).path(), "utf8")).toBe("\ufeffname,total\r\n'=ann,7\r\n");
  await button("Stop").click();
  await expect(runStatus(page)).toHaveText("Stopped");
});

import { cellsOf, expect, figure, openRunDialog, panel, runStatus, tab, test, upload } from "./support/fixtures.ts";

const counter = (change: string) => `import { job, t } from "millrace";
export default job("counter", (j) => {
  const totals = j.table("totals", { key: { page: t.text }, columns: { seconds: t.int.default(0) } });
  const views = j.stream("views", { page: t.text, seconds: t.int, visitor: t.bigint });
  views.generator("steady", { events: 1_000_000 }, (draw) => ({ page: "p" + (draw.index % 7), seconds: 1, visitor: 1n }));
  views
    .transact("count", { access: (op) => ({ add: op.modify(totals, (view) => view.page, (row, view) => {
      ${change}
      row.seconds += view.seconds;
    }) }) })
    .output("outcomes");
  views.output("copies");
});
`;

test("a bad record and a throw show with line and cause, and the job goes on", async ({ page, openJob }) => {
  await openJob("bad-records", counter('if (view.seconds < 0) throw new Error("time ran backwards");'));
  const dialog = await openRunDialog(page);
  const csv = "page,seconds,visitor\n<b>home</b>,4,9007199254740993\nhelp,soon,2\nshop,-1,3\nhome,6,4\n";
  await upload(page, "views", { name: "views.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
  await dialog.getByLabel("Strategy").selectOption("serial");
  await dialog.getByRole("button", { name: "Start run" }).click();
  await expect(runStatus(page)).toHaveText("Finished");
  await expect(figure(page, "Committed")).toHaveText("2");
  await expect(figure(page, "Problems")).toHaveText("2");

  await page.getByRole("link", { name: "Open S-TPG" }).first().click();
  await expect(panel(page, "S-TPG")).toContainText("Rebuilt");

  await tab(page, "Data").click();
  await page.getByRole("navigation", { name: "Data" }).getByRole("link", { name: "Problems" }).click();
  await expect(page.getByRole("row", { name: /^Rejected/ })).toContainText(
    /views\.csv, line 3.*seconds.*soon.*help,soon,2/,
  );
  await expect(page.getByRole("row", { name: /^Error/ })).toContainText(/job\.ts, line 8.*time ran backwards/);

  await tab(page, "Data").click();
  await page.getByRole("radiogroup", { name: "Output" }).getByText("copies").click();
  const rows = async () =>
    (await cellsOf(page.getByRole("table", { name: "Rows of copies" }))).map((row) => row.slice(2));
  await expect.poll(rows).toEqual([
    ["<b>home</b>", "4", "9007199254740993"],
    ["shop", "-1", "3"],
    ["home", "6", "4"],
  ]);
});

test("a job that loops for ever is stopped, while another carries on and changes strategy", async ({
  page,
  openJob,
  faults,
}) => {
  await openJob("steady", counter(""));
  let dialog = await openRunDialog(page);
  await dialog.getByLabel("Events a second").fill("200");
  await dialog.getByRole("button", { name: "Start run" }).click();
  await expect(runStatus(page)).toHaveText("Running");
  const steadyUrl = page.url();

  await openJob("looping", counter("while (view.seconds > 0);"));
  dialog = await openRunDialog(page);
  await dialog.getByRole("button", { name: "Start run" }).click();
  await expect(runStatus(page)).toHaveText("Running");
  await expect(page.getByText("Waiting for the first batch")).toBeVisible();
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await expect(runStatus(page)).toHaveText("Stopped");

  await page.goto(steadyUrl);
  await expect(runStatus(page)).toHaveText("Running");
  const events = await figure(page, "Events").innerText();
  await expect(figure(page, "Events")).not.toHaveText(events);
  await page.getByRole("button", { name: "Change settings" }).click();
  await page.getByLabel("Threads").fill("0");
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(page.getByRole("alert")).toContainText("threads must be a whole number");
  expect(faults.splice(0)).toEqual([expect.stringContaining("400")]);
  await page.getByLabel("Threads").fill("1");
  await page.getByRole("combobox", { name: "Strategy" }).selectOption("tstream");
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(
    page.getByRole("list", { name: "Strategy over time" }).getByRole("listitem").last(),
  ).toHaveAccessibleName(/^tstream/);
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await expect(runStatus(page)).toHaveText("Stopped");

  await page.goto(`${steadyUrl}/batches/1`);
  await expect(panel(page, "What adaptive weighed")).toContainText("Measured on earlier batches");
});

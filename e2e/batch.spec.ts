import type { Locator, Page } from "@playwright/test";
import { call, cellsOf, expect, expectAccessible, panel, runStatus, test } from "./support/fixtures.ts";

const SOURCE = `import { abort, job, t } from "millrace";

export default job("till", (j) => {
  const pots = j.table("pots", { key: { id: t.text }, columns: { cents: t.int.default(10) } });
  j.stream("moves", { id: t.int, from: t.text, to: t.text, cents: t.int })
    .dedupe((move) => move.id, "1h")
    .transact("move", {
      access: (op) => ({
        credit: op.modify(pots, (move) => move.to, (pot, move) => (pot.cents += move.cents)),
        debit: op.modify(pots, (move) => move.from, (pot, move) => {
          if (move.cents < 0) throw new Error("a <i>negative</i> move");
          return (pot.cents -= move.cents) < 0 ? abort("<b>short</b>") : pot.cents;
        }),
      }),
    })
    .output("results");
});
`;
/** The second aborts after its credit, which the third may read before that is withdrawn. The fourth repeats the first. */
const MOVES = [
  "1,a,<u>till</u>,4",
  "2,b,<u>till</u>,50",
  "3,c,<u>till</u>,1",
  "1,a,<u>till</u>,4",
  "5,d,<u>till</u>,-1",
  "6,e,f,2",
];

/** Runs the moves in one batch and a seventh in another, and opens the first. */
async function openBatch(page: Page, name: string): Promise<void> {
  const csv = ["id,from,to,cents", ...MOVES, "7,f,e,1", ""].join("\n");
  const upload = await (await page.request.post("/uploads?name=moves.csv", { data: csv })).json();
  const job = await call(page, "jobs.create", { name, source: SOURCE });
  const inputs = { moves: { kind: "upload", uploadId: upload.id } };
  await call(page, "runs.start", { jobId: job.id, inputs, settings: { strategy: "serial", threads: 1, batchSize: 6 } });
  await page.goto(`/jobs/${job.id}/runs/1`);
  await expect(runStatus(page)).toHaveText("Finished");
  await page.goto(`/jobs/${job.id}/runs/1/batches/1`);
}

function vertices(within: Page | Locator): Locator {
  return within.getByRole("listbox", { name: /^S-TPG/ }).getByRole("option");
}

test("a batch explains itself, and leads to its keys, aborts and errors", async ({ page }) => {
  await openBatch(page, "till");
  await expect(panel(page, "Why serial")).toContainText("settings named serial");
  const limits = panel(page, "What limits the speed-up");
  await expect(limits).toContainText("4 of the 4 operations that must run one after another are on pots[<u>till</u>]");
  expect((await cellsOf(panel(page, "Dependencies"))).map(([, edges]) => edges)).toEqual(["3", "5", "0"]);
  expect(await cellsOf(panel(page, "Aborts by reason"))).toEqual([
    ["<b>short</b>", "move, line 10", "1", "16.7%", "#2Why?"],
  ]);
  await expect(panel(page, "Errors")).toContainText(/a <i>negative<\/i> move.*"cents": -1.*job\.ts, line 11/);
  await expect(page.locator("main :is(i, u)")).toHaveCount(0);
  await expectAccessible(page);

  await limits.getByRole("link", { name: "Show it" }).click();
  await expect(panel(page, "S-TPG")).toContainText("operations 1–4 of 4 on this key");

  await panel(page, "Aborts by reason").getByRole("link", { name: "#2" }).click();
  await page.getByLabel("How many to show").selectOption("1");
  await expect(vertices(page)).toHaveCount(2);
  await page.getByRole("listbox", { name: /^S-TPG/ }).press("ArrowDown");
  await expect(panel(page, "Operation")).toContainText('Before{"cents": 14}After{"cents": 64}');
  await page.getByRole("button", { name: "Add 2 neighbours" }).click();
  await expect(vertices(page)).toHaveCount(4);
  await page.reload();
  await expect(vertices(page)).toHaveCount(4);
  await expect(panel(page, "Operation")).toContainText("Aborted: <b>short</b>");
  await expectAccessible(page);

  await page.getByLabel("Part to show").selectOption("Range of events");
  await page.getByLabel("How many to show").selectOption("10");
  await expect(panel(page, "Transactions").getByRole("row", { name: /^#4/ })).toContainText(
    "Duplicate of an event that committed",
  );

  await page.getByRole("button", { name: "Next" }).click();
  await expect(panel(page, "S-TPG")).toContainText("of 2 operations");
  await page.goto(page.url().replace(/2$/, "9"));
  await page.getByRole("link", { name: "Open batch 2, the nearest" }).click();
  await page.getByRole("button", { name: "Previous" }).click();
  await panel(page, "Aborts by reason").getByRole("link", { name: "Why?" }).click();
  await expect(page).toHaveURL(/why\?batch=1&index=1/);
});

test("a replay steps through an abort, beside another strategy", async ({ page }) => {
  await openBatch(page, "till-again");
  await page.getByText("Replay", { exact: true }).click();
  const [first, second] = [panel(page, "Replay"), panel(page, "Second replay")];
  const lastStep = first.getByRole("status", { name: "Last step" });
  await first.getByLabel("Strategy").selectOption("signal/op/lazy");
  await expect(first.getByLabel("Strategy")).toHaveValue("signal/op/lazy");
  await expect(first).toContainText("3 blocked7 ready0 executed0 aborted");
  await first.getByRole("listbox").focus();

  await page.keyboard.press("ArrowRight");
  await expect(lastStep).toHaveText("Thread 1 executed credit of #1.");
  await expect(vertices(first).nth(2)).toHaveAccessibleName("credit <u>till</u>, #2, ready");
  await page.keyboard.press("a");
  await expect(lastStep).toHaveText(
    /sweep, thread 1 aborted #2 and withdrew its writes\. That rolled back 2 operations/,
  );
  await expect(vertices(first).nth(2)).toHaveAccessibleName(/#2, aborted$/);
  await expect(vertices(first).nth(4)).toHaveAccessibleName(/#3, ready$/);
  await page.keyboard.press("ArrowLeft");
  await expect(vertices(first).nth(4)).toHaveAccessibleName(/#3, executed$/);

  await page.getByRole("button", { name: "Side by side" }).click();
  await second.getByLabel("Threads").selectOption("2");
  await expect(second.getByRole("img", { name: "The lanes of 2 threads" })).toBeVisible();
  await page.getByLabel("Speed").selectOption("100");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  for (const pane of [first, second]) {
    await expect(pane).toContainText("The batch has committed.0 blocked0 ready6 executed4 aborted");
  }
  await page.getByRole("slider", { name: "Step" }).press("Home");
  await expect(lastStep).toHaveText("No operation has run yet.");
  await expectAccessible(page);
});

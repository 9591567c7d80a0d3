import type { Locator, Page } from "@playwright/test";
import { call, cellsOf, expect, expectAccessible, figure, panel, runStatus, test } from "./support/fixtures.ts";

const counter = (failAt: number) => `import { abort, job, t } from "millrace";
export default job("counter", (j) => {
  const counts = j.table("counts", { key: { page: t.int }, columns: { views: t.int.default(0) } });
  const settings = { skew: t.float.default(0), aborts: t.float.default(0), note: t.text.default("") };
  j.stream("views", { page: t.int, isBad: t.bool })
    .generator("steady", { events: 1e9, settings }, (draw, { skew, aborts }) => {
      if (draw.index === ${failAt}) throw new Error("out of views");
      return { page: draw.zipf(100, skew), isBad: draw.chance(aborts) };
    })
    .transact("count", {
      access: (op) => ({ add: op.modify(counts, (view) => view.page, (row, view) => (view.isBad ? abort("bad") : ++row.views)) }),
    })
    .output("outcomes");
});
`;

async function start(page: Page, name: string, source: string) {
  const job = await call(page, "jobs.create", { name, source });
  const inputs = { views: { kind: "generator", rate: 200 } };
  const run = await call(page, "runs.start", { jobId: job.id, inputs, settings: { strategy: "serial", threads: 1 } });
  await page.goto(`/jobs/${job.id}/runs/1`);
  return { job, run };
}

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

/** A legend's figure. */
function readout(chart: Locator, series: string): Locator {
  return chart.getByRole("button", { name: new RegExp(`^${series} `) }).locator("b");
}

function zoomOf(page: Page): number {
  const search = new URL(page.url()).searchParams;
  return Number(search.get("to")) - Number(search.get("from"));
}

test("the charts answer live changes, share a cursor, zoom, and lead to a batch", async ({ page, faults }) => {
  await start(page, "live", counter(-1));
  const [throughput, latency] = [panel(page, "Throughput"), panel(page, "Latency")];
  const changes = panel(page, "Changes").getByRole("listitem");

  await test.step("change the generator and the strategy", async () => {
    await expect(readout(throughput, "Aborted")).toHaveText("0/s");
    await button(page, "Change generator").click();
    await page.getByLabel("skew").fill("-1");
    await button(page, "Apply").click();
    await expect(page.getByRole("alert", { name: "Not changed" })).toContainText("a skew of at least 0");
    expect(faults.splice(0)).toEqual([expect.stringContaining("400")]);
    await page.getByLabel("Events a second").fill("1500");
    await page.getByLabel("skew").fill("0.9");
    await page.getByRole("textbox", { name: "aborts" }).fill("1");
    await page.getByLabel("note").fill("<b>hot</b>");
    await button(page, "Apply").click();
    await expect(readout(throughput, "Aborted")).toHaveText(/^[\d.]+K\/s$/);
    await expect(button(page, "Apply")).toBeHidden();

    await button(page, "Pause").click();
    await expect(readout(throughput, "Transactions")).toHaveText("0/s");
    await button(page, "Change settings").click();
    await page.getByRole("combobox", { name: "Strategy" }).selectOption("tstream");
    await page.getByLabel("Threads").fill("2");
    await button(page, "Apply").click();
    await expect(changes.first()).toContainText("tstream");
    await button(page, "Resume").click();
    const band = page.getByRole("list", { name: "Strategy over time" }).getByRole("listitem");
    await expect(band.last()).toHaveAccessibleName(/^tstream/);
    await panel(page, "Batches").scrollIntoViewIfNeeded();
    await expect.poll(async () => (await cellsOf(panel(page, "Batches")))[0]?.slice(1, 3)).toEqual(["tstream", "2"]);
    await button(page, "Stop").click();
    await expect(runStatus(page)).toHaveText("Stopped");

    await page.reload();
    await expect(band.first()).toHaveAccessibleName(/^serial/);
    await expect(changes).toHaveText([
      /Resumed$/,
      /strategy tstream, threads 2$/,
      /Paused$/,
      /views: rate 1,500\/s, skew 0.9, aborts 1, note <b>hot<\/b>$/,
    ]);
    await expect(panel(page, "Set-up")).toContainText("1.5K/s, skew 0.9, aborts 1");
    await expectAccessible(page);
  });

  const surface = throughput.getByRole("slider");
  await test.step("point and zoom", async () => {
    await surface.scrollIntoViewIfNeeded();
    const { x, y, width } = (await surface.boundingBox())!;
    await page.mouse.move(x + width * 0.1, y + 40);
    const pointed = (await surface.getAttribute("aria-valuenow"))!;
    await expect(latency.getByRole("slider")).toHaveAttribute("aria-valuenow", pointed);
    await expect(page.locator(".chart-cursor")).toHaveCount(3);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.9, y + 40);
    await page.mouse.up();
    await expect(page).toHaveURL(/\?from=\d+&to=\d+$/);
    const dragged = zoomOf(page);

    await page.mouse.move(0, 0);
    await page.reload();
    await expect(panel(page, "Batches")).toContainText("in the range zoomed to");
    await surface.press("+");
    await expect.poll(() => zoomOf(page) / dragged).toBeCloseTo(0.5, 1);
    await page.goBack();
    expect(zoomOf(page)).toBe(dragged);
    await button(page, "All").click();
    await expect(page).toHaveURL(/\?last=all$/);
  });

  await test.step("open a batch", async () => {
    await page.reload();
    await surface.scrollIntoViewIfNeeded();
    const { x, y, width } = (await surface.boundingBox())!;
    const action = throughput.getByText(/^Click to open/);
    // The run was paused along a part of the chart.
    for (let step = 1; step < 40 && !(await action.isVisible()); step++)
      await page.mouse.move(x + (width * step) / 40, y + 40);
    const batch = (await action.innerText()).split("#")[1].replaceAll(",", "");
    await page.mouse.down();
    await page.mouse.up();
    await expect(page).toHaveURL(new RegExp(`/batches/${batch}$`));

    await page.goBack();
    await latency.getByRole("slider").press("Home");
    await expect(async () => {
      await page.keyboard.press("ArrowRight");
      expect(await latency.getByRole("slider").getAttribute("aria-valuetext")).toMatch(/p99 \d/);
    }).toPass({ intervals: [0] });
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(/\/batches\/\d+$/);
  });
});

test("a redeploy clears a run's error, and its history goes on", async ({ page }) => {
  const { job, run } = await start(page, "mended", counter(100));
  const failure = page.getByRole("alert", { name: "The run failed" });
  await expect(failure).toContainText("out of views");

  const { version } = await call(page, "jobs.save", { id: job.id, source: counter(-1), version: job.version });
  await call(page, "runs.redeploy", { id: run.id, version });
  await expect(runStatus(page)).toHaveText("Running");
  await expect(page.getByText("out of views")).toHaveCount(0);
  await expect(figure(page, "Events")).toHaveText(/^[2-9]\d\d|,/);
  await expect(panel(page, "Changes").getByRole("listitem")).toHaveText([/Deployed version 2$/]);
  await button(page, "Change generator").click();
  await expectAccessible(page);
  await button(page, "Stop").click();
  await expect(runStatus(page)).toHaveText("Stopped");
  const detail = await page.request.get(`/trpc/runs.get?input={"id":${run.id}}`);
  expect((await detail.json()).result.data.description.outputs).toHaveLength(1);
});

test("the monitor says when the server is lost, and catches up with its history and counts whole", async ({
  page,
  server,
  faults,
}) => {
  await start(page, "outlasting", counter(-1));
  const banner = page.getByRole("alert").filter({ hasText: "No connection to the server" });
  const changes = panel(page, "Changes").getByRole("listitem");
  const events = async () => Number((await figure(page, "Events").innerText()).replaceAll(",", ""));
  await expect.poll(events).toBeGreaterThan(200);
  await button(page, "Pause").click();
  await button(page, "Resume").click();
  await expect(changes).toHaveCount(2);
  const firstBand = page.getByRole("list", { name: "Strategy over time" }).getByRole("listitem").first();
  const startOfBand = async () => (await firstBand.getAttribute("title"))!.split(" to ")[0];
  const began = await startOfBand();

  await server.kill();
  await expect(banner).toBeVisible();
  await expect(panel(page, "Throughput").getByRole("img")).toHaveAccessibleName(/highest [1-9]/);
  await expectAccessible(page);
  const before = await events();
  await server.restart();
  await expect(banner).toBeHidden();
  await expect(changes).toHaveText([/Started again$/, /Resumed$/, /Paused$/]);
  await expect.poll(events).toBeGreaterThan(before + 200);
  expect(await startOfBand()).toBe(began);

  // Stopping takes a snapshot, so the process after it replays nothing.
  for (const [action, status] of [
    ["Stop", "Stopped"],
    ["Resume", "Running"],
    ["Stop", "Stopped"],
  ]) {
    await button(page, action).click();
    await expect(runStatus(page)).toHaveText(status);
  }
  await page
    .getByRole("toolbar", { name: "Operators" })
    .getByRole("button", { name: /^count transact/ })
    .click();
  await expect(page.getByRole("group", { name: "Chosen operator" })).toContainText(
    `· ${await figure(page, "Events").innerText()}Rows out`,
  );
  expect(faults.splice(0).filter((fault) => !fault.includes("Failed to load resource"))).toEqual([]);
});

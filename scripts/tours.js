// The ways through the interface that scripts/screenshots.js takes pictures on.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../e2e/support/processes.js";

/** How long a run is left to each of the settings that it is shown with. */
const PHASE_MS = 6000;
const ENDLESS = 1e9;
const FLIGHTS = join(ROOT, "node_modules/vega-datasets/data/flights-20k.json");
const FOR_REVIEW = { isInManual: false };

const region = (page, name) => page.getByRole("region", { name, exact: true });

async function call(page, route, data) {
  const response = await page.request.post(`/trpc/${route}`, { data });
  if (!response.ok()) throw new Error(`${route}: ${await response.text()}`);
  return (await response.json()).result.data;
}

/** Starts an example and opens its monitor. */
async function start(page, example, setup) {
  const { id: jobId } = await call(page, "jobs.create", { example });
  const { id } = await call(page, "runs.start", { jobId, ...setup });
  await page.goto(`/jobs/${jobId}/runs/1`);
  await page
    .getByText(/^(Running|Finished)$/)
    .first()
    .waitFor();
  return { id, job: `/jobs/${jobId}`, run: `/jobs/${jobId}/runs/1` };
}

async function preview(page, job) {
  await page.goto(`${job}/edit?tab=preview`);
  await region(page, "Preview").getByRole("button", { name: "Preview" }).click();
  await page.getByText("Sinks and archives were off").waitFor();
}

async function ledger(page, capture) {
  const events = { kind: "generator", events: ENDLESS, rate: 20_000 };
  const { id, job, run } = await start(page, "ledger", { inputs: { events }, keepOutput: false });
  await page.waitForTimeout(PHASE_MS);
  await call(page, "runs.changeGenerator", {
    id,
    stream: "events",
    rate: 50_000,
    settings: { skew: "0.9", aborts: "0.2" },
  });
  await page.waitForTimeout(PHASE_MS);
  await call(page, "runs.reconfigure", { id, settings: { strategy: "signal/op/eager" } });
  await page.waitForTimeout(PHASE_MS);
  await capture("monitor");
  for (const view of ["health", "output", "tables"]) {
    await page.goto(`${run}/${view}`);
    await page.getByRole("table").first().waitFor();
    await capture(view, { isInManual: view !== "tables" });
  }
  await call(page, "runs.stop", { id });
  await preview(page, job);
  await capture("editor");
  await page.getByRole("button", { name: /^(Run|Redeploy)…/ }).click();
  await capture("run-dialog", FOR_REVIEW);
  for (const view of ["versions", "runs", "compare", "http"]) {
    await page.goto(`${job}/${view}`);
    await capture(`job-${view}`, FOR_REVIEW);
  }
}

async function batch(page, capture) {
  const events = { kind: "generator", events: 60_000, settings: { skew: "0.9", aborts: "0.05" } };
  const { run } = await start(page, "ledger", {
    inputs: { events },
    params: { work: "1000" },
    settings: { batchSize: 2048 },
  });
  await page.getByText("Finished", { exact: true }).waitFor();
  await page.goto(`${run}/batches/12`);
  await page.getByRole("listbox", { name: /^S-TPG/ }).waitFor();
  await capture("batch");
  await page.goto(`${run}/batches/12?replay=signal/op/lazy@2&replay=signal/op/eager@2`);
  await region(page, "Second replay").getByRole("listbox").waitFor();
  await page.getByRole("button", { name: "Next rollback" }).click();
  await capture("replay");
}

async function fleet(page, capture) {
  const upload = await page.request.post("/uploads?name=flights-20k.json", { data: readFileSync(FLIGHTS) });
  const flights = { kind: "upload", uploadId: (await upload.json()).id };
  const { run } = await start(page, "fleet", { inputs: { flights }, params: { aircraft: "3" } });
  await page.getByText("Finished", { exact: true }).waitFor();
  await page.goto(`${run}/sql`);
  await page
    .getByRole("textbox", { name: "SQL" })
    .fill("SELECT code, aircraft\nFROM airports\nORDER BY aircraft DESC\nLIMIT 15");
  await page.getByRole("button", { name: "Run query" }).click();
  await region(page, "Chart").waitFor();
  await capture("sql", FOR_REVIEW);
  for (const view of ["problems", "aborts"]) {
    await page.goto(`${run}/${view}`);
    await capture(view, FOR_REVIEW);
  }
  await page.getByRole("table").getByRole("link", { name: "Why?" }).first().click();
  await region(page, "Who wrote those values").getByRole("link", { name: "Why?" }).first().waitFor();
  await capture("why");
}

async function enrich(page, capture) {
  const inputs = { lookups: { kind: "generator", events: ENDLESS, rate: 500 } };
  const { id } = await start(page, "enrich", {
    inputs,
    database: { kind: "embedded", roundTripMs: 5 },
    settings: { scheme: "stsi" },
  });
  await page.waitForTimeout(PHASE_MS / 2);
  await call(page, "runs.reconfigure", { id, settings: { scheme: "adaptive" } });
  await page.waitForTimeout(PHASE_MS);
  await capture("invoke");
  await call(page, "runs.stop", { id });
}

async function nexmark(page, capture) {
  // In the ratio of the generators' own clocks.
  const rates = Object.entries({ Person: 10, Auction: 30, Bid: 460 });
  const inputs = Object.fromEntries(
    rates.map(([stream, rate]) => [stream, { kind: "generator", events: ENDLESS, rate }]),
  );
  const { id, job } = await start(page, "nexmark", { inputs, keepOutput: false });
  await page.getByLabel("Plan of").selectOption("q7");
  await page.waitForTimeout(PHASE_MS);
  await call(page, "runs.reconfigure", { id, settings: { scheduler: "chain" } });
  await page.waitForTimeout(PHASE_MS);
  await capture("queries");
  await call(page, "runs.stop", { id });
  await page.goto(`${job}/edit`);
  await page.getByRole("link", { name: "q7", exact: true }).click();
  await capture("cql-editor");
}

async function compare(page, capture) {
  const { id } = await call(page, "comparisons.startPreset", { preset: "schemes" });
  await page.goto(`/compare/${id}`);
  await page.getByText("Finished", { exact: true }).waitFor();
  await capture("compare");
}

async function lists(page, capture) {
  for (const view of ["compare", "archives", "connections"]) {
    await page.goto(`/${view}`);
    await capture(`all-${view}`, FOR_REVIEW);
  }
  await page.goto("/");
  await capture("jobs");
}

export const TOURS = { ledger, batch, fleet, enrich, nexmark, compare, lists };

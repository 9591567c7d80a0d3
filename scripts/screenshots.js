// Makes the pictures in docs/images from real runs of the examples. Build first: npm run build
import { chromium } from "@playwright/test";
import { join } from "node:path";
import { findChromium, ROOT, startServer } from "../e2e/support/processes.js";

/** Lets canvases, fonts and transitions settle. */
const SETTLE_MS = 1500;
/** How long a run is left to each of the settings that it is shown with. */
const PHASE_MS = 5000;

async function capture(page, name) {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(SETTLE_MS);
  const path = join(ROOT, "docs/images", name);
  await page.screenshot({ path });
  console.log(path);
}

async function stop(page) {
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await page.getByText("Stopped", { exact: true }).waitFor();
}

async function choose(page, setting, choice) {
  await page.getByRole("button", { name: "Change settings" }).click();
  await page.getByRole("combobox", { name: setting, exact: true }).selectOption(choice);
  await page.getByRole("button", { name: "Apply" }).click();
}

async function tourLedger(page) {
  await page.getByRole("button", { name: /^ledger/ }).click();
  await page.getByText("None. Press").waitFor();
  await capture(page, "editor.png");

  await page.getByRole("button", { name: "Run…" }).click();
  await page.getByLabel("work", { exact: true }).fill("1000");
  await page.getByLabel("Events", { exact: true }).fill("100000000");
  await page.getByRole("button", { name: "Start run" }).click();
  await page.getByRole("region", { name: "Batches" }).waitFor();
  await page.waitForTimeout(PHASE_MS);
  await page.getByRole("button", { name: "Change settings" }).click();
  await page.getByRole("combobox", { name: "Strategy" }).selectOption("signal/op/eager");
  await page.getByLabel("Batch size").fill("2048");
  await page.getByRole("button", { name: "Apply" }).click();
  await page.waitForTimeout(PHASE_MS);
  await capture(page, "monitor.png");

  await stop(page);
  await page.getByRole("link", { name: "Open S-TPG" }).nth(1).click();
  await page.getByRole("img", { name: /^S-TPG/ }).waitFor();
  await capture(page, "batch.png");
}

async function tourEnrich(page) {
  await page.getByRole("button", { name: /^enrich/ }).click();
  await page.getByRole("button", { name: "Run…" }).click();
  await page.getByLabel("Events", { exact: true }).fill("1000000");
  await page.getByLabel("Events a second").fill("500");
  await page.getByLabel("Simulated round trip").fill("5");
  await page.getByLabel("Scheme").selectOption("stsi");
  await page.getByRole("button", { name: "Start run" }).click();
  await page.getByRole("region", { name: "Invoke lookup" }).waitFor();
  await page.waitForTimeout(PHASE_MS / 2);
  await choose(page, "Scheme", "adaptive");
  await page.waitForTimeout(PHASE_MS);
  await capture(page, "invoke.png");
  await stop(page);
}

async function tourNexmark(page) {
  await page.getByRole("button", { name: /^nexmark/ }).click();
  await page.getByRole("link", { name: "q7", exact: true }).click();
  await capture(page, "cql-editor.png");

  await page.getByRole("button", { name: "Run…" }).click();
  // In the ratio of the generators' own clocks.
  for (const [stream, rate] of Object.entries({ Person: 40, Auction: 120, Bid: 1840 })) {
    const input = page.getByRole("group", { name: `Stream ${stream}` });
    await input.getByLabel("Events", { exact: true }).fill("1000000");
    await input.getByLabel("Events a second").fill(String(rate));
  }
  await page.getByRole("button", { name: "Start run" }).click();
  await page.getByRole("region", { name: "Query operators" }).waitFor();
  await page.getByLabel("Plan of").selectOption("q7");
  await page.waitForTimeout(PHASE_MS);
  await choose(page, "Operator scheduler", "chain");
  await page.waitForTimeout(PHASE_MS);
  await capture(page, "queries.png");
  await stop(page);
}

const server = await startServer();
try {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    for (const tour of [tourLedger, tourEnrich, tourNexmark]) {
      await page.goto(`${server.origin}/?token=${server.token}`);
      await tour(page);
    }
  } finally {
    await browser.close();
  }
} finally {
  await server.stop();
}

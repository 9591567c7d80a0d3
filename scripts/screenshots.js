// Makes the pictures in docs/images from a real run of the ledger example. Build first: npm run build
import { chromium } from "@playwright/test";
import { join } from "node:path";
import { findChromium, ROOT, startServer } from "../e2e/support/processes.js";

/** Lets canvases, fonts and transitions settle. */
const SETTLE_MS = 1500;
/** How long the run is left to `adaptive`, and then to a graph strategy. */
const PHASE_MS = 5000;

async function capture(page, name) {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(SETTLE_MS);
  const path = join(ROOT, "docs/images", name);
  await page.screenshot({ path });
  console.log(path);
}

async function tour(page) {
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

  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await page.getByText("Stopped", { exact: true }).waitFor();
  await page.getByRole("link", { name: "Open S-TPG" }).nth(1).click();
  await page.getByRole("img", { name: /^S-TPG/ }).waitFor();
  await capture(page, "batch.png");
}

const server = await startServer();
try {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(`${server.origin}/?token=${server.token}`);
    await tour(page);
  } finally {
    await browser.close();
  }
} finally {
  await server.stop();
}

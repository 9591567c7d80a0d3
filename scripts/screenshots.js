// Makes the pictures in docs/images from real runs of the examples. Build first: npm run build
// With a folder as its argument, it puts every page there instead, in both themes and at two sizes.
import { chromium } from "@playwright/test";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { findChromium, ROOT, startServer } from "../e2e/support/processes.js";
import { TOURS } from "./tours.js";

/** Lets canvases, fonts and transitions settle. */
const SETTLE_MS = 1200;
const LARGE = { width: 1440, height: 900 };
const SMALL = { width: 1024, height: 768 };

const [reviewFolder, ...chosenTours] = process.argv.slice(2);

async function shoot(page, path) {
  await page.waitForTimeout(SETTLE_MS);
  await page.screenshot({ path });
  console.log(path);
}

async function capture(page, name, { isInManual = true } = {}) {
  await page.mouse.move(0, 0);
  if (!reviewFolder) return isInManual && shoot(page, join(ROOT, "docs/images", `${name}.png`));
  mkdirSync(reviewFolder, { recursive: true });
  for (const size of [SMALL, LARGE]) {
    await page.setViewportSize(size);
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      await shoot(page, join(reviewFolder, `${name}-${size.width}-${colorScheme}.png`));
    }
  }
}

const server = await startServer();
try {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage({ baseURL: server.origin, viewport: LARGE });
    page.setDefaultTimeout(180_000);
    await page.goto(server.url);
    for (const [name, tour] of Object.entries(TOURS))
      if (chosenTours.length === 0 || chosenTours.includes(name))
        await tour(page, (...given) => capture(page, ...given));
  } finally {
    await browser.close();
  }
} finally {
  await server.stop();
}

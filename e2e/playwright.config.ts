import { defineConfig } from "@playwright/test";
import { findChromium } from "./support/processes.js";

export default defineConfig({
  testDir: ".",
  outputDir: "test-results",
  // Jobs need the cores.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findChromium() },
  },
});

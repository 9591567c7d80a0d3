import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { aptInstall, StepError } from "./commands.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC_PATHS = [
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

/** The path of a Chromium for the browser tests. As root on Debian, it installs one if need be. */
export function ensureChromium() {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen && !existsSync(chosen)) throw new StepError(`CHROMIUM_PATH is ${chosen}, which doesn't exist`);
  const path = chosen || findChromium() || installChromium();
  if (path) return path;
  throw new StepError(
    "The browser tests need Chromium or Chrome. Install one (on Debian: sudo apt-get install chromium), " +
      "or set CHROMIUM_PATH to its executable, then run the tests again.",
  );
}

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, ...MAC_PATHS].find((path) => existsSync(path));
}

function installChromium() {
  return aptInstall(["chromium", "fonts-liberation"]) ? findChromium() : undefined;
}

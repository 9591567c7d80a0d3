import { spawnSync } from "node:child_process";
import { aptInstall, StepError } from "./commands.js";

/** Makes sure that the `http` benchmark has its load generator. As root on Debian, it installs it if need be. */
export function ensureWrk() {
  // It has no flag that exits with 0.
  const isThere = () => spawnSync("wrk", ["--version"]).error === undefined;
  if (isThere() || (aptInstall(["wrk"]) && isThere())) return;
  throw new StepError("The tests need wrk. Install it (on Debian: sudo apt-get install wrk), then run them again.");
}

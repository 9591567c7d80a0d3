import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

// On Windows npm and pnpm are batch files, which only a shell can start.
const SPAWN_OPTIONS = { cwd: ROOT, shell: process.platform === "win32" };

/** A step that can't go on. Its message is all that the user needs. */
export class StepError extends Error {}

/** Runs a command in the repository's root, and throws if it fails. */
export function run(command, args, env = {}) {
  const options = { ...SPAWN_OPTIONS, stdio: "inherit", env: { ...process.env, ...env } };
  const { error, status, signal } = spawnSync(command, args, options);
  if (status === 0) return;
  throw new StepError(`"${[command, ...args].join(" ")}" failed: ${error?.message ?? signal ?? `exit code ${status}`}`);
}

/** What a command prints, or null if it is missing or fails. */
export function outputOf(command, args) {
  const { status, stdout } = spawnSync(command, args, { ...SPAWN_OPTIONS, encoding: "utf8" });
  return status === 0 ? stdout.trim() : null;
}

/** Installs Debian packages, and says whether it could: that takes root and apt-get. */
export function aptInstall(packages) {
  if (process.getuid?.() !== 0 || outputOf("apt-get", ["--version"]) === null) return false;
  const env = { DEBIAN_FRONTEND: "noninteractive" };
  run("apt-get", ["update", "-qq"], env);
  run("apt-get", ["install", "-qq", "--yes", "--no-install-recommends", ...packages], env);
  return true;
}

/** Installs from conda-forge into a folder, if there is a micromamba to do it. */
export function condaInstall(prefix, args) {
  if (outputOf("micromamba", ["--version"]) === null) return;
  const from = ["--override-channels", "--channel", "conda-forge"];
  run("micromamba", ["create", "--yes", "--quiet", "--prefix", prefix, ...from, ...args]);
}

/** Installs the packages if the tests lack them and it can. Otherwise it stops, and says what they `need`. */
export function ensureInstalled(isThere, packages, need) {
  if (isThere() || (packages.length > 0 && aptInstall(packages) && isThere())) return;
  throw new StepError(`The tests need ${need} Then run them again.`);
}

let pnpmCommand;

/** Runs the pnpm that package.json pins: the one on PATH if that is it, otherwise one that npm fetches. */
export function pnpm(args, env) {
  pnpmCommand ??= findPnpm();
  const [command, ...prefix] = pnpmCommand;
  run(command, [...prefix, ...args], env);
}

function findPnpm() {
  const { packageManager } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  if (`pnpm@${outputOf("pnpm", ["--version"])}` === packageManager) return ["pnpm"];
  return ["npm", "exec", "--yes", "--prefer-offline", `--package=${packageManager}`, "--", "pnpm"];
}

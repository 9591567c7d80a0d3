// Plain JavaScript, so that scripts/screenshots.js can use it too.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");
export const MILLRACE = join(ROOT, "apps/server/bin/millrace.js");

/** `CHROMIUM_PATH`, or else the first on `PATH`. Without either, Playwright looks for its own. */
export function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  return (
    process.env.CHROMIUM_PATH || names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
  );
}

/**
 * Starts the built server on a free port, with a data folder and a token of its own.
 *
 * @returns {Promise<{ origin: string, token: string, stop: () => Promise<void> }>}
 */
export async function startServer() {
  const dataDir = mkdtempSync(join(tmpdir(), "millrace-e2e-"));
  const token = randomUUID();
  const child = spawn(process.execPath, [MILLRACE, "serve", "--port", "0", "--data-dir", dataDir], {
    env: { ...process.env, MILLRACE_TOKEN: token },
  });
  const exited = once(child, "exit");

  let printed = "";
  const origin = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        printed += chunk;
        const match = /(http:\/\/[\w.]+:\d+)\D/.exec(printed);
        if (match) resolve(match[1]);
      });
    }
    exited.then(() => reject(new Error(`The server ended. Has it been built?\n${printed}`)), reject);
  });

  async function stop() {
    child.kill();
    await exited;
    rmSync(dataDir, { recursive: true, force: true });
  }
  return { origin, token, stop };
}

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

async function launchServer(port, dataDir, token) {
  const child = spawn(process.execPath, [MILLRACE, "serve", "--port", port, "--data-dir", dataDir], {
    env: { ...process.env, MILLRACE_TOKEN: token },
  });
  const exited = once(child, "exit");

  let printed = "";
  const url = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        printed += chunk;
        const match = /(http:\/\/\S+)\n/.exec(printed);
        if (match) resolve(match[1]);
      });
    }
    exited.then(() => reject(new Error(`The server ended. Has it been built?\n${printed}`)), reject);
  });
  return { child, exited, url };
}

/** Starts the built server on a free port, with a data folder and a token of its own. */
export async function startServer() {
  const dataDir = mkdtempSync(join(tmpdir(), "millrace-e2e-"));
  const token = String(randomUUID());
  let current = await launchServer("0", dataDir, token);
  const { origin, port } = new URL(current.url);

  const server = {
    origin,
    token,
    dataDir,
    /** As the server printed it. */
    url: String(current.url),
    pid: () => current.child.pid,
    async kill() {
      current.child.kill("SIGKILL");
      await current.exited;
    },
    /** After `kill`: on the same port and data folder, and with the same token unless another is given. */
    async restart(newToken) {
      server.token = newToken ?? server.token;
      current = await launchServer(port, dataDir, server.token);
      server.url = current.url;
    },
    async stop() {
      current.child.kill();
      await current.exited;
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
  return server;
}

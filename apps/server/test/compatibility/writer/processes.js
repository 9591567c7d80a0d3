import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { clockAt, WRITTEN_AT } from "../story.js";

const EXECUTABLE = fileURLToPath(new URL("../../../bin/millrace.js", import.meta.url));
const clock = clockAt(WRITTEN_AT);
const running = new Set();
process.on("exit", () => running.forEach((pid) => process.kill(-pid, "SIGKILL")));

/** Starts the built command in a process group of its own, so that a crash takes its jobs too. */
export function launch(args, cwd) {
  const child = spawn(process.execPath, [EXECUTABLE, ...args], {
    cwd,
    detached: true,
    env: { ...process.env, ...clock },
    stdio: ["pipe", "pipe", "inherit"],
  });
  running.add(child.pid);
  child.on("exit", () => running.delete(child.pid));
  const ended = once(child, "close").then(([status]) => status);
  return { child, ended, crash: () => (process.kill(-child.pid, "SIGKILL"), ended) };
}

/** Gives the first answer that is truthy. */
export async function until(ask) {
  for (const endMs = Date.now() + 60_000; Date.now() < endMs; await setTimeout(50)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`Waited a minute in vain for ${ask}`);
}

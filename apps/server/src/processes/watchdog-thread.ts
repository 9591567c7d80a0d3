import { workerData } from "node:worker_threads";
import type { WatchdogData } from "./follow-server.ts";
import { dieOf } from "./job-process.ts";
import { Pulse } from "./pulse.ts";

const POLL_MS = 200;
const { serverPid, pulseCells } = workerData as WatchdogData;

function serverIsAlive(): boolean {
  try {
    // An orphan gets a new parent on POSIX; on Windows only the signal tells.
    return process.ppid === serverPid && process.kill(serverPid, 0);
  } catch {
    return false;
  }
}

setInterval(() => {
  if (!serverIsAlive()) process.kill(process.pid, "SIGKILL");
}, POLL_MS);

new Pulse(pulseCells).watch((message) => dieOf(message.replace(" (--batch-deadline)", "")));

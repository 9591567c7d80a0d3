import { workerData } from "node:worker_threads";

const POLL_MS = 200;
const serverPid = workerData as number;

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

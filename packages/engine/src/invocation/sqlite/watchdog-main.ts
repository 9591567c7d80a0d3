import { rmSync, writeSync } from "node:fs";
import { performance } from "node:perf_hooks";
import { workerData } from "node:worker_threads";
import { CALL_SLOT, TIMEOUT_SLOT, type WatchdogData } from "./protocol.ts";

const LOOK_EVERY_MS = 25;

const { slots, parentPid, temporaryFolder } = workerData as WatchdogData;
let watched = 0;
let sinceMs = 0;

setInterval(() => {
  const call = Atomics.load(slots, CALL_SLOT);
  if (call !== watched) [watched, sinceMs] = [call, performance.now()];
  const hasOverrun = call !== 0 && performance.now() - sinceMs >= Atomics.load(slots, TIMEOUT_SLOT);
  const isOrphan = process.ppid !== parentPid;
  if (!hasOverrun && !isOrphan) return;
  try {
    if (!isOrphan) writeSync(1, String(call));
    else if (temporaryFolder) rmSync(temporaryFolder, { recursive: true, force: true });
  } finally {
    process.kill(process.pid, "SIGKILL");
  }
}, LOOK_EVERY_MS);

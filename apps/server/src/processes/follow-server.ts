import { Worker } from "node:worker_threads";
import { Pulse } from "./pulse.ts";

export interface WatchdogData {
  serverPid: number;
  pulseCells: Pulse["cells"];
}

/** Makes this child process end with the server, and not before. Once the pulse is started, it also ends if that stops. */
export function followServer(): Pulse {
  // A terminal or a service manager signals the whole group; the server decides what becomes of its jobs.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
  process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
  const pulse = new Pulse();
  const workerData: WatchdogData = { serverPid: Number(process.argv[2]), pulseCells: pulse.cells };
  // On a thread, because job code may never give the main one back.
  new Worker(new URL("./watchdog-thread.js", import.meta.url), { workerData });
  return pulse;
}

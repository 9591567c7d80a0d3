import { Worker } from "node:worker_threads";

/** Makes this child process end with the server, and not before. */
export function followServer(): void {
  // A terminal sends Ctrl-C to the whole group; the server decides what becomes of its jobs.
  process.on("SIGINT", () => {});
  process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
  // On a thread, because job code may never give the main one back.
  new Worker(new URL("./watchdog-thread.js", import.meta.url), { workerData: Number(process.argv[2]) });
}

import { rmSync } from "node:fs";
import { performance } from "node:perf_hooks";
import { Worker } from "node:worker_threads";
import { messageOf } from "../../errors.ts";
import { CallError } from "../call-error.ts";
import { CALL_SLOT, TIMEOUT_SLOT } from "./protocol.ts";
import type { ProcessSetup, SqliteCall, SqliteOutcome, WatchdogData } from "./protocol.ts";
import { SqliteFile } from "./sqlite-file.ts";

/** SQLITE_BUSY, SQLITE_LOCKED and SQLITE_PROTOCOL: another connection was in the way. */
const CONFLICTS = [5, 6, 15];
/** Outcomes are sent together, but wait no longer than this for more. */
const GATHER_MS = 1;

const { path, isOwn, temporaryFolder, answersSingly } = JSON.parse(process.argv[2]) as ProcessSetup;
const slots = new Int32Array(new SharedArrayBuffer(8));
const workerData: WatchdogData = { slots, parentPid: process.ppid, temporaryFolder };
new Worker(new URL("./watchdog-main.js", import.meta.url), { workerData }).unref();
let file: SqliteFile | undefined;

function outcomeOf(call: SqliteCall): SqliteOutcome {
  Atomics.store(slots, TIMEOUT_SLOT, call.timeoutMs);
  Atomics.store(slots, CALL_SLOT, call.number);
  const startMs = performance.now();
  try {
    file ??= new SqliteFile(path, { isOwn, isTemporary: temporaryFolder !== undefined });
    return { value: file.execute(call), transactionMs: performance.now() - startMs };
  } catch (error) {
    const { code, rawCode = 0 } = error as { code?: string; rawCode?: number };
    const message = error instanceof CallError ? error.message : messageOf(error);
    return { message: code ? `${message} (${code})` : message, isConflict: CONFLICTS.includes(rawCode & 0xff) };
  } finally {
    Atomics.store(slots, CALL_SLOT, 0);
  }
}

process.on("message", (calls: SqliteCall[]) => {
  const outcomes: SqliteOutcome[] = [];
  let sinceMs = performance.now();
  for (const call of calls) {
    outcomes.push(outcomeOf(call));
    if (!answersSingly && call !== calls.at(-1) && performance.now() - sinceMs < GATHER_MS) continue;
    process.send?.(outcomes.splice(0), () => {});
    sinceMs = performance.now();
  }
});
process.on("disconnect", () => {
  file?.close();
  if (temporaryFolder) rmSync(temporaryFolder, { recursive: true, force: true });
  process.exit();
});
// Ctrl-C reaches this process too, but the job still has calls to finish.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});

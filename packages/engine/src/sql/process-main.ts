import { setPriority } from "node:os";
import { messageOf, UsageError } from "../errors.ts";
import type { Cut, Wanted } from "../runtime/cuts/cut.ts";
import { decodeSaved } from "../storage/index.ts";
import type { FromSql, SqlTask, ToSql } from "./protocol.ts";
import { Session } from "./session.ts";

/** Where they compete for a core, the job comes first. */
const NICENESS = 5;
const MEMORY_CHECK_MS = 10;
/** DuckDB keeps to the limit itself where it can. This catches what it doesn't count, such as long lists and texts. */
const MEMORY_LEEWAY = { factor: 1.25, bytes: 128 * 2 ** 20 };

let next = Session.open();
let onCut: (cut: Cut) => void = () => {};
await next;

function send(message: FromSql): void {
  process.send?.(message, () => {});
}

function askForCut(wanted: Wanted): Promise<Cut> {
  send({ kind: "wanted", wanted });
  return new Promise((resolve) => (onCut = resolve));
}

async function perform(task: SqlTask): Promise<void> {
  const session = await next;
  const restingBytes = process.memoryUsage.rss();
  const mostBytes = restingBytes + task.limits.memoryLimitBytes * MEMORY_LEEWAY.factor + MEMORY_LEEWAY.bytes;
  const watch = setInterval(() => {
    if (process.memoryUsage.rss() > mostBytes) send({ kind: "outOfMemory" });
  }, MEMORY_CHECK_MS);
  const outcome = await session
    .perform(task, askForCut)
    .then((answer): FromSql => ({ kind: "answer", answer }), failureOf);
  clearInterval(watch);
  send(outcome);
  // Settings are locked for good, so each query has a database of its own.
  next = session.close().then(() => Session.open());
}

function failureOf(error: unknown): FromSql {
  const message = messageOf(error);
  if (/^(Failed to [\w ]+: )?Out of Memory Error/.test(message)) return { kind: "outOfMemory" };
  return { kind: "failure", message, isUsers: error instanceof UsageError };
}

try {
  setPriority(NICENESS);
} catch {
  // It is lower already.
}
process.on("message", (message: ToSql) => {
  if (message.kind === "task") void perform(message.task);
  else onCut(decodeSaved(message.parts) as Cut);
});
// An ordinary exit would wait for the query.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
// Ctrl-C reaches the whole process group, and is the caller's to act on.
process.on("SIGINT", () => {});
send({ kind: "ready" });

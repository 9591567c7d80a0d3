import { Session } from "node:inspector";
import { parentPort } from "node:worker_threads";
import { dieOf } from "../processes/job-process.ts";
import { LOOPING } from "./protocol.ts";

const ANSWER_LIMIT_MS = 2000;
const STACK = "(Error.stackTraceLimit = 100, new Error().stack)";

/** The inspector interrupts the main thread even in a loop, and evaluates on top of its stack. It opens no port. */
function endLoop(): void {
  setTimeout(dieOf, ANSWER_LIMIT_MS, LOOPING);
  const session = new Session();
  session.connectToMainThread();
  session.post("Runtime.evaluate", { expression: STACK }, (error, answer) => {
    dieOf(LOOPING + (error ? "" : String(answer.result.value).replaceAll("\n", " ").slice(0, 3000)));
  });
}

let timer: NodeJS.Timeout | undefined;
parentPort?.on("message", (afterMs: number | null) => {
  clearTimeout(timer);
  if (afterMs !== null) timer = setTimeout(endLoop, afterMs);
});

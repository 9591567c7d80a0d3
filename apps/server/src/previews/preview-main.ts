import { JobModule, previewJob } from "@millrace/engine";
import { setImmediate as nextTurn } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { failureOf } from "../failure.ts";
import { followServer } from "../processes/follow-server.ts";
import { sendToServer } from "../processes/job-process.ts";
import { captureConsole } from "./console-capture.ts";
import { GRACE_MS, type PreviewMessage, type PreviewTask } from "./protocol.ts";
import { warmUp } from "./warm-up.ts";

function send(message: PreviewMessage): void {
  void sendToServer(message);
}

async function preview({ compiled, scratchDir, ...options }: PreviewTask): Promise<void> {
  process.env.TMPDIR = process.env.TEMP = scratchDir;
  loopWatch.postMessage(options.timeLimitMs + GRACE_MS);
  const module = new JobModule(compiled);
  captureConsole(
    (stack) => module.locate(stack),
    (line) => send({ kind: "line", line }),
  );
  try {
    const outcome = await previewJob(compiled, options);
    loopWatch.postMessage(null);
    send({ kind: "answer", answer: { outcome, residentBytes: process.memoryUsage.rss() } });
  } catch (error) {
    send({ kind: "answer", answer: { failure: failureOf(error) } });
  }
}

/** Warming up would only delay a task that is already waiting. */
async function getReady(): Promise<void> {
  await nextTurn();
  if (!hasTask) await warmUp();
  await sendToServer({ kind: "ready" } satisfies PreviewMessage);
}

followServer();
const loopWatch = new Worker(new URL("./loop-watch-thread.js", import.meta.url));
let hasTask = false;
const ready = getReady();
process.on("message", (task: PreviewTask) => {
  hasTask = true;
  void ready.then(() => preview(task));
});

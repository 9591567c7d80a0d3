import { finished } from "node:stream/promises";
import { Worker } from "node:worker_threads";
import type { CompiledJob } from "@millrace/engine";
import { failureOf } from "../../failure.ts";
import { Pulse } from "../../processes/pulse.ts";
import { systemCodeOf } from "../../system-error.ts";
import { STANDARD_STREAM, type RunFlags } from "./flags/flags.ts";
import type { Interruption } from "./interruption.ts";
import type { FromJobThread, JobThreadData, Outcome } from "./job-thread.ts";
import type { Terminal } from "./terminal.ts";

/** A thread that is reading a silent device can't exit, and the summary shouldn't wait for that. */
const EXIT_WAIT_MS = 500;
/** Ctrl-C ends the program that feeds standard input too, and that mustn't be taken for the end of a durable job. */
const SIGNAL_WAIT_MS = 100;

export interface Attempt {
  readonly outcome: Outcome;
  /** Rises as long as the job gets on. */
  readonly progress: number;
}

export function readsStandardInput(flags: RunFlags): boolean {
  return [...(flags.input?.values() ?? [])].includes(STANDARD_STREAM);
}

/** Runs the job on a thread of its own, which leaves this one free to hear Ctrl-C and to end a job that loops. */
export async function attemptJob(
  compiled: CompiledJob,
  flags: RunFlags,
  terminal: Terminal,
  interruption: Interruption,
): Promise<Attempt> {
  const pulse = new Pulse();
  const workerData: JobThreadData = { compiled, flags, pulseCells: pulse.cells };
  const worker = new Worker(new URL("./job-thread.js", import.meta.url), {
    workerData,
    stdin: readsStandardInput(flags),
    stdout: true,
    stderr: true,
  });
  interruption.worker = worker;
  const isDurable = flags.dataDir !== undefined;
  if (worker.stdin) process.stdin.pipe(worker.stdin, { end: !isDurable });
  if (worker.stdin && isDurable)
    process.stdin.once("end", () => setTimeout(() => interruption.signal ?? worker.stdin?.end(), SIGNAL_WAIT_MS));
  const attempt = await follow(worker, pulse, terminal, interruption);
  if (worker.stdin) process.stdin.destroy();
  return attempt;
}

/** Resolves when the thread has ended. */
async function follow(worker: Worker, pulse: Pulse, terminal: Terminal, interruption: Interruption): Promise<Attempt> {
  let outcome: Outcome | undefined;
  let progress = 0;
  let stopWaiting = (): void => {};
  const waitedEnough = new Promise<void>((resolve) => (stopWaiting = resolve));
  // The thread writes output straight to the descriptor, so whatever comes this way is the job's own printing.
  const printed = [worker.stdout, worker.stderr].map((stream) =>
    finished(stream.on("data", (bytes: Buffer) => terminal.print(bytes))),
  );
  worker.on("message", (message: FromJobThread) => {
    switch (message.kind) {
      case "progress": {
        const { batches, committed, aborted, outputRows } = message.totals;
        progress = committed + aborted + outputRows;
        interruption.noteProgress(batches + outputRows, message.isWaiting);
        return terminal.showProgress(message.totals, message.progress);
      }
      case "line":
        return terminal.print(`${message.text}\n`);
      case "saving":
        return interruption.allowSaving();
      default:
        outcome ??= message;
        interruption.expectExit();
        setTimeout(stopWaiting, EXIT_WAIT_MS).unref();
    }
  });
  worker.on("error", (error) => {
    const isOutOfMemory = systemCodeOf(error) === "ERR_WORKER_OUT_OF_MEMORY";
    outcome ??= isOutOfMemory
      ? { kind: "died", cause: "The job ran out of memory" }
      : { kind: "failed", failure: failureOf(error) };
  });
  const watch = pulse.watch((cause) => {
    outcome ??= { kind: "died", cause };
    void worker.terminate();
  });
  const gone = Promise.all([new Promise((resolve) => worker.once("exit", resolve)), ...printed]);
  await Promise.race([gone, waitedEnough]);
  clearInterval(watch);
  return {
    outcome: outcome ?? { kind: "died", cause: "The job called process.exit before its input had ended" },
    progress,
  };
}

import { finished } from "node:stream/promises";
import { isatty } from "node:tty";
import { Worker } from "node:worker_threads";
import { errorOf, failureOf } from "../../failure.ts";
import { codeOf } from "../../system-error.ts";
import { EXIT } from "../exit-status.ts";
import { loadJob } from "../load-job.ts";
import { checkFiles } from "./check-files.ts";
import { STANDARD_STREAM, type RunFlags } from "./flags.ts";
import { Interruption } from "./interruption.ts";
import { DATABASE_VARIABLE } from "./invoke-flags.ts";
import type { FromJobThread, JobThreadData, Outcome } from "./job-thread.ts";
import { sinkLine } from "./sinks.ts";
import { invocationLine, summaryOf, Terminal } from "./terminal.ts";

/** A thread that is reading a silent device can't exit, and the summary shouldn't wait for that. */
const EXIT_WAIT_MS = 500;
/** Ctrl-C ends the program that feeds standard input too, and that mustn't be taken for the end of a durable job. */
const SIGNAL_WAIT_MS = 100;

/** Runs the job on a thread of its own, which leaves this one free to hear Ctrl-C even if the job loops. */
export async function runJob(path: string, flags: RunFlags): Promise<void> {
  delete process.env.MILLRACE_TOKEN;
  delete process.env[DATABASE_VARIABLE];
  checkFiles(path, flags);
  const workerData: JobThreadData = { compiled: await loadJob(path, flags.check), flags };
  const readsStandardInput = [...(flags.input?.values() ?? [])].includes(STANDARD_STREAM);
  const worker = new Worker(new URL("./job-thread.js", import.meta.url), {
    workerData,
    stdin: readsStandardInput,
    stdout: true,
    stderr: true,
  });
  const isDurable = flags.dataDir !== undefined;

  const outputIsOnScreen = (flags.output ?? STANDARD_STREAM) === STANDARD_STREAM && isatty(1);
  const terminal = new Terminal(isatty(2) && !outputIsOnScreen);
  const interruption = new Interruption(worker, terminal, isDurable);
  if (worker.stdin) process.stdin.pipe(worker.stdin, { end: !isDurable });
  if (worker.stdin && isDurable)
    process.stdin.once("end", () => setTimeout(() => interruption.signal ?? worker.stdin?.end(), SIGNAL_WAIT_MS));
  const outcome = await follow(worker, terminal, interruption);
  interruption.dispose();
  terminal.clearBar();
  if (worker.stdin) process.stdin.destroy();

  if (outcome?.kind === "failed") throw errorOf(outcome.failure);
  if (outcome?.kind === "finished")
    terminal.print(
      `${summaryOf(outcome.totals)}\n${[...outcome.invocations.map(invocationLine), ...outcome.sinks.map(sinkLine)].join("")}`,
    );
  if (interruption.signal) process.exitCode = EXIT[interruption.signal];
  else if (!outcome) throw new Error("The job called process.exit before its input had ended");
  else if (outcome.kind === "reader-gone") process.exitCode = EXIT.SIGPIPE;
  else {
    const { rejected, late, errors } = outcome.totals;
    const hasLetters = outcome.sinks.some(({ deadLetters }) => deadLetters > 0);
    process.exitCode = rejected + late + errors > 0 || hasLetters ? EXIT.problems : EXIT.ok;
  }
}

/** Resolves when the thread has ended; with null if it didn't get to say how. */
async function follow(worker: Worker, terminal: Terminal, interruption: Interruption): Promise<Outcome | null> {
  let outcome: Outcome | null = null;
  let stopWaiting = (): void => {};
  const waitedEnough = new Promise<void>((resolve) => (stopWaiting = resolve));
  // The thread writes output straight to the descriptor, so whatever comes this way is the job's own printing.
  const printed = [worker.stdout, worker.stderr].map((stream) =>
    finished(stream.on("data", (bytes: Buffer) => terminal.print(bytes))),
  );
  worker.on("message", (message: FromJobThread) => {
    switch (message.kind) {
      case "progress":
        interruption.noteProgress(message.totals.batches + message.totals.outputRows, message.isWaiting);
        return terminal.showProgress(message.totals, message.progress);
      case "line":
        return terminal.print(`${message.text}\n`);
      case "saving":
        return interruption.allowSaving();
      default:
        outcome = message;
        interruption.expectExit();
        setTimeout(stopWaiting, EXIT_WAIT_MS).unref();
    }
  });
  worker.on("error", (error) => {
    const failure = failureOf(codeOf(error) === "ERR_WORKER_OUT_OF_MEMORY" ? "The job ran out of memory" : error);
    outcome ??= { kind: "failed", failure };
  });
  const gone = Promise.all([new Promise((resolve) => worker.once("exit", resolve)), ...printed]);
  await Promise.race([gone, waitedEnough]);
  return outcome;
}

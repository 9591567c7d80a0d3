import { isatty } from "node:tty";
import type { CompiledJob } from "@millrace/engine";
import { errorOf } from "../../failure.ts";
import { EXIT } from "../exit-status.ts";
import { loadJob } from "../load-job.ts";
import { attemptJob, readsStandardInput } from "./attempt.ts";
import { checkFiles } from "./check-files.ts";
import { STANDARD_STREAM, type RunFlags } from "./flags/flags.ts";
import { DATABASE_VARIABLE } from "./flags/invoke-flags.ts";
import { Interruption } from "./interruption.ts";
import type { Outcome } from "./job-thread.ts";
import { sinkLine } from "./sinks.ts";
import { abortsLine, invocationLine, summaryOf, Terminal } from "./terminal.ts";

/** Enough for the engine to name the event that the job dies on. */
export const DEATHS_WITHOUT_PROGRESS = 4;

export async function runJob(path: string, flags: RunFlags): Promise<void> {
  delete process.env.MILLRACE_TOKEN;
  delete process.env[DATABASE_VARIABLE];
  checkFiles(path, flags);
  const compiled = await loadJob(path, flags.check);
  const outputIsOnScreen = (flags.output ?? STANDARD_STREAM) === STANDARD_STREAM && isatty(1);
  const terminal = new Terminal(isatty(2) && !outputIsOnScreen);
  const interruption = new Interruption(terminal, flags.dataDir !== undefined);
  const outcome = await runToEnd(compiled, flags, terminal, interruption);
  interruption.dispose();
  terminal.clearBar();

  if (outcome.kind === "failed") throw errorOf(outcome.failure);
  if (outcome.kind === "finished")
    terminal.print(
      `${summaryOf(outcome.totals)}\n${[...outcome.aborts.map(abortsLine), ...outcome.invocations.map(invocationLine), ...outcome.sinks.map(sinkLine)].join("")}`,
    );
  if (interruption.signal) process.exitCode = EXIT[interruption.signal];
  else if (outcome.kind === "died") throw new Error(`${outcome.cause}. ${adviceFor(flags)}`);
  else if (outcome.kind === "reader-gone") process.exitCode = EXIT.SIGPIPE;
  else {
    const { rejected, late, errors } = outcome.totals;
    const hasLetters = outcome.sinks.some(({ deadLetters }) => deadLetters > 0);
    process.exitCode = rejected + late + errors > 0 || hasLetters ? EXIT.problems : EXIT.ok;
  }
}

/** A durable job that dies starts again, unless what it had read of standard input died with it. */
async function runToEnd(
  compiled: CompiledJob,
  flags: RunFlags,
  terminal: Terminal,
  interruption: Interruption,
): Promise<Outcome> {
  const canRestart = flags.dataDir !== undefined && !readsStandardInput(flags);
  for (let deaths = 0, furthest = 0; ;) {
    const { outcome, progress } = await attemptJob(compiled, flags, terminal, interruption);
    deaths = progress > furthest ? 1 : deaths + 1;
    furthest = Math.max(furthest, progress);
    if (outcome.kind !== "died" || !canRestart || interruption.signal || deaths > DEATHS_WITHOUT_PROGRESS)
      return outcome;
    terminal.print(`${outcome.cause}. Starting again, to run that batch an event at a time.\n`);
  }
}

function adviceFor(flags: RunFlags): string {
  if (flags.dataDir === undefined) return "With --data-dir, Millrace looks for the event that causes it";
  return readsStandardInput(flags) ? "The same command resumes the job" : "No single event causes it";
}

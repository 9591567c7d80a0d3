import { UsageError } from "@millrace/engine";
import { existsSync, rmSync } from "node:fs";
import { isatty } from "node:tty";
import { FlinkCluster } from "../../flink/cluster.ts";
import { follow } from "../../flink/follow.ts";
import { resultsOf } from "../../flink/results.ts";
import { runFolderIn } from "../../flink/shared-folder.ts";
import { flinkLibraries, submit } from "../../flink/submit.ts";
import { ReaderGone, type ResultFile } from "../../result-file.ts";
import { EXIT } from "../exit-status.ts";
import { loadJob } from "../load-job.ts";
import { checkFiles } from "../run/check-files.ts";
import { STANDARD_STREAM } from "../run/flags/flags.ts";
import { openResult } from "../run/open-result.ts";
import type { FlinkFlags } from "./flink-flags.ts";
import { flinkPlanOf, stageInputs } from "./flink-setup.ts";
import { StatusLine } from "./status-line.ts";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

export async function runOnFlink(path: string, address: string, flags: FlinkFlags): Promise<void> {
  checkFiles(path, flags);
  if (flags.output?.endsWith(".csv")) throw new UsageError("On Flink, --output is JSON Lines");
  const cluster = new FlinkCluster(address);
  const plan = flinkPlanOf(await loadJob(path, false), runFolderIn(flags.sharedDir, cluster), flags);
  const libraries = flinkLibraries((await cluster.check(flags.parallelism)).version);
  const output = openResult(flags.output ?? STANDARD_STREAM);
  const [problems, stats] = [flags.problems, flags.stats].map((file) => (file === undefined ? null : openResult(file)));
  const interruption = cancelOnSignal();
  const isInterrupted = (): boolean => interruption.aborted;
  // The folder stays while a job may be using it, or has results that nobody has read.
  let isNeeded = false;
  try {
    const staged = await stageInputs(plan, flags, problems, interruption);
    problems?.finish();
    if (isInterrupted()) return;
    const jobId = await submit(plan.translate(staged.lastTs), cluster, libraries);
    isNeeded = true;
    process.stderr.write(`Submitted: ${cluster.pageOf(jobId)}\n`);
    if (flags.detach && !isInterrupted()) return;

    const line = new StatusLine(isatty(2));
    const status = await follow(cluster, jobId, {
      onStatus: (each) => line.show(each),
      onSilence: (error) => line.showSilence(error),
      cancellation: interruption,
    });
    isNeeded = status.state !== "FAILED";
    if (status.state === "FAILED") throw new Error(`The job failed on Flink: ${status.lastFailure}`);
    const outputRows = await write(resultsOf(plan, status, staged.lastTs ?? 0), output);
    isNeeded = false;
    const { events, rejected, late } = staged.totals;
    line.end(status, events, outputRows);
    stats?.append(
      `${JSON.stringify({ version: 1, events, rejected, late, outputRows, seconds: status.durationMs / 1000, flink: status }, null, 2)}\n`,
    );
    stats?.finish();
    if (status.state === "CANCELED" && !isInterrupted())
      throw new Error("The job was cancelled on Flink, so its results are incomplete");
    process.exitCode ??= rejected + late > 0 ? EXIT.problems : EXIT.ok;
  } catch (error) {
    for (const file of [output, problems, stats]) if (file?.length === 0) file.abandon();
    if (!(error instanceof ReaderGone)) throw error;
    [isNeeded, process.exitCode] = [false, EXIT.SIGPIPE];
  } finally {
    if (isNeeded) process.stderr.write(`The job's files are in ${plan.folder}\n`);
    else if (existsSync(plan.folder)) rmSync(plan.folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function write(lines: AsyncIterable<string>, output: ResultFile): Promise<number> {
  let count = 0;
  for await (const line of lines) {
    output.append(line);
    count++;
  }
  output.finish();
  return count;
}

/** A second signal ends this process as usual. */
function cancelOnSignal(): AbortSignal {
  const controller = new AbortController();
  for (const signal of SIGNALS) {
    process.once(signal, () => {
      process.stderr.write("Cancelling. Press Ctrl-C again to leave the job as it is.\n");
      process.exitCode = EXIT[signal];
      controller.abort();
    });
  }
  return controller.signal;
}

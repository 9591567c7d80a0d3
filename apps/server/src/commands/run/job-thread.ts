import { InputError, startRun, ThreadDeath, type CompiledJob, type Run } from "@millrace/engine";
import {
  formatStateDiff,
  type InvocationRecord,
  type OperatorAborts,
  type RunTotals,
  type SinkStatus,
} from "@millrace/shared";
import { parentPort, workerData } from "node:worker_threads";
import { failureOf, type Failure } from "../../failure.ts";
import { Pulse } from "../../processes/pulse.ts";
import { ReaderGone, writeState, type ResultFile } from "../../result-file.ts";
import { STANDARD_STREAM, type RunFlags } from "./flags/flags.ts";
import { keepResult } from "./kept-results.ts";
import { openResult } from "./open-result.ts";
import { outputEncodingOf } from "./output-encoding.ts";
import { ProblemReport } from "./problem-report.ts";
import { resumptionLines, suspensionLines } from "./resumption.ts";
import { batchDeadlineOf, runOptionsOf } from "./run-options.ts";
import { sinkOptionsOf, startErrands } from "./sinks.ts";

export interface JobThreadData {
  compiled: CompiledJob;
  flags: RunFlags;
  pulseCells: Pulse["cells"];
}

export type Outcome =
  | {
      kind: "finished";
      totals: RunTotals;
      aborts: OperatorAborts[];
      invocations: InvocationRecord[];
      sinks: SinkStatus[];
    }
  | { kind: "failed"; failure: Failure }
  /** The job's code has hung or crashed a thread. */
  | { kind: "died"; cause: string }
  | { kind: "reader-gone" };

export type FromJobThread =
  | { kind: "progress"; totals: RunTotals; progress: number | null; isWaiting: boolean }
  | { kind: "line"; text: string }
  /** No more job code will run. What is left is to write the results. */
  | { kind: "saving" }
  | Outcome;

const STATS_FORMAT = 1;
const PROGRESS_INTERVAL_MS = 200;

const { compiled, flags, pulseCells } = workerData as JobThreadData;
// The job's code can import workerData, and the flags may hold a password.
delete workerData.flags;
const pulse = new Pulse(pulseCells);
const opened: ResultFile[] = [];
const report = new ProblemReport();
let run: Run | undefined;

function post(message: FromJobThread): void {
  parentPort?.postMessage(message);
}

function open(path: string): ResultFile {
  const file = openResult(path);
  opened.push(file);
  return file;
}

async function execute(): Promise<RunTotals> {
  const options = runOptionsOf(compiled, flags);
  // All are opened now, so that a bad path is known before the work and not after it.
  const output = open(flags.output ?? STANDARD_STREAM);
  const [state, problems, stats, letters] = [flags.dumpState, flags.problems, flags.stats, flags.deadLetters].map(
    (path) => (path === undefined ? null : open(path)),
  );
  const encode = outputEncodingOf(compiled, flags, options);
  const print = (text: string): void => post({ kind: "line", text });
  pulse.start(batchDeadlineOf(flags));
  const started: Run = startRun(compiled, {
    ...options,
    ...sinkOptionsOf(flags, letters, print),
    redeploy: { dropData: flags.dropData, onDiff: (diff) => print(`The job has changed:\n${formatStateDiff(diff)}`) },
    onOpen(durability) {
      const tell = { print, fail: (error: Error): void => started.abort(error) };
      keepResult(durability, "output", output, tell);
      keepResult(durability, "problems", problems, tell);
    },
    onSourceTrouble: (label, trouble) =>
      print(`${label} ${trouble === null ? "works again" : `is being retried: ${trouble}`}`),
    onOutput: (slices) => pulse.resting(() => output.write(encode(slices, output.length === 0))),
    onPulse: pulse.beat,
    onProblem(problem) {
      problems?.append(`${JSON.stringify(problem)}\n`);
      const text = report.add(problem);
      if (text !== null) post({ kind: "line", text });
    },
  });
  run = started;
  const errands = startErrands(started, flags, print);
  parentPort?.once("message", () => started.stop());
  setInterval(() => {
    problems?.flush();
    const isWaiting =
      started.invocations().some(({ inFlight }) => inFlight > 0) || started.durability()?.isSnapshotting === true;
    post({ kind: "progress", totals: started.totals(), progress: started.progress(), isWaiting });
  }, PROGRESS_INTERVAL_MS);

  started.started.then(
    () => resumptionLines(started, flags).forEach(print),
    () => {},
  );
  const totals = await started.finished;
  suspensionLines(started, flags).forEach(print);
  await errands;
  pulse.stop();
  post({ kind: "saving" });
  output.write(encode([], output.length === 0));
  letters?.finish();
  output.finish();
  problems?.finish();
  if (state) writeState(state, started.tables());
  const summary = {
    version: STATS_FORMAT,
    ...totals,
    ...started.settings,
    invocations: started.invocations(),
    operators: started.queries.operators(),
    sinks: started.sinks.status(),
  };
  stats?.append(`${JSON.stringify(summary, null, 2)}\n`);
  stats?.finish();
  return totals;
}

function end(outcome: Outcome): void {
  if (outcome.kind !== "reader-gone") for (const text of report.remainder()) post({ kind: "line", text });
  post(outcome);
  // Ends this thread only, whatever timers the job has left.
  process.exit();
}

function fail(error: unknown): void {
  for (const file of opened.splice(0)) file.abandon();
  if (error instanceof ReaderGone) return end({ kind: "reader-gone" });
  if (error instanceof ThreadDeath) return end({ kind: "died", cause: error.message });
  const failure = failureOf(error);
  // An input that is of no use from its start is a wrong call; one that breaks off later fails the job.
  const brokeOff = error instanceof InputError && (run?.totals().events ?? 0) > 0;
  end({ kind: "failed", failure: brokeOff ? { ...failure, kind: "other" } : failure });
}

process.on("uncaughtException", fail);
execute().then(
  (totals) =>
    end({
      kind: "finished",
      totals,
      aborts: run?.aborts() ?? [],
      invocations: run?.invocations() ?? [],
      sinks: run?.sinks.status() ?? [],
    }),
  fail,
);

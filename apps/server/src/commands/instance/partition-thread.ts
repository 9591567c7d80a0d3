import { parentPort, workerData } from "node:worker_threads";
import { Epoch, startPartition, ThreadDeath, type CompiledJob, type Run } from "@millrace/engine";
import { formatStateDiff, type PartitionStatus } from "@millrace/shared";
import { inBlocks } from "../../downloads/in-blocks.ts";
import { failureOf, type Failure } from "../../failure.ts";
import { Pulse } from "../../processes/pulse.ts";
import { stateLines } from "../../result-file.ts";
import type { RunFlags } from "../run/flags/flags.ts";
import { outputEncodingOf } from "../run/output-encoding.ts";
import { ProblemReport } from "../run/problem-report.ts";
import { batchDeadlineOf, runOptionsOf } from "../run/run-options.ts";
import { sinkOptionsOf, startErrands } from "../run/sinks.ts";
import type { Destination } from "./instance-files.ts";

export interface PartitionThreadData {
  compiled: CompiledJob;
  flags: RunFlags & { dataDir: string };
  partition: number;
  epoch: number;
  pulseCells: Pulse["cells"];
}

export type Report = Omit<PartitionStatus, "partition" | "epoch" | "rates">;
export type Ending = { kind: "stopped" } | { kind: "failed"; failure: Failure } | { kind: "died"; cause: string };
/** Each is answered, once it is done. */
export type FileRequest = { kind: "add"; to: Destination; lines: Uint8Array } | { kind: "sync" };
export type FromPartition =
  { kind: "report"; report: Report } | { kind: "line"; text: string } | (FileRequest & { id: number }) | Ending;
export type ToPartition = { kind: "stop"; dumpsState: boolean } | { kind: "done"; id: number };

const REPORT_EVERY_MS = 250;

const { compiled, flags, partition, epoch, pulseCells } = workerData as PartitionThreadData;
// The job's code can import workerData, and the flags may hold a password.
delete workerData.flags;
const pulse = new Pulse(pulseCells);
const problems = new ProblemReport();
const waiting = new Map<number, () => void>();
let requests = 0;
let problemLines = "";

function post(message: FromPartition): void {
  parentPort?.postMessage(message);
}

function print(text: string): void {
  post({ kind: "line", text });
}

function ask(request: FileRequest): Promise<void> {
  post({ ...request, id: ++requests });
  return new Promise((resolve) => waiting.set(requests, resolve));
}

/** The copy keeps a view from taking its whole buffer along. */
async function add(to: Destination, lines: Uint8Array | string): Promise<void> {
  if (lines.length === 0) return;
  await ask({ kind: "add", to, lines: new Uint8Array(typeof lines === "string" ? Buffer.from(lines) : lines) });
}

function flushProblems(): void {
  void add("problems", problemLines);
  problemLines = "";
}

function syncFiles(): Promise<void> {
  flushProblems();
  return ask({ kind: "sync" });
}

function start(): Run {
  const options = runOptionsOf(compiled, flags);
  const encode = outputEncodingOf(compiled, flags, options);
  const letters = flags.deadLetters === undefined ? null : { append: (text: string) => void add("deadLetters", text) };
  pulse.start(batchDeadlineOf(flags));
  return startPartition(compiled, new Epoch(flags.dataDir, partition, epoch), {
    ...options,
    ...sinkOptionsOf(flags, letters, print),
    redeploy: { dropData: flags.dropData, onDiff: (diff) => print(`The job has changed:\n${formatStateDiff(diff)}`) },
    onOpen: (durability) => durability.beforeSnapshot(syncFiles),
    onSourceTrouble: (label, trouble) =>
      print(`${label} ${trouble === null ? "works again" : `is being retried: ${trouble}`}`),
    onOutput: (slices) => add("output", encode(slices, false)),
    onPulse: pulse.beat,
    onProblem(problem) {
      if (flags.problems !== undefined) problemLines += `${JSON.stringify({ ...problem, partition })}\n`;
      const text = problems.add(problem);
      if (text !== null) print(text);
    },
  });
}

function report(run: Run): void {
  const { state = "opening", snapshotAgeMs = null } = run.durability() ?? {};
  const sources = run.sources();
  const lag = sources.reduce((sum, { backlog, waiting }) => sum + (backlog ?? NaN) + waiting, 0);
  const trouble = sources.find((source) => source.trouble !== null)?.trouble ?? null;
  post({
    kind: "report",
    report: {
      state: state === "opening" || state === "replaying" || state === "running" ? state : "stopping",
      totals: run.totals(),
      aborts: run.aborts(),
      lag: sources.length === 0 || trouble !== null || Number.isNaN(lag) ? null : lag,
      snapshotAgeMs,
      sinks: run.sinks.status(),
      trouble,
    },
  });
}

async function dumpState(run: Run): Promise<void> {
  for (const block of inBlocks(stateLines(run.tables()))) await add("dumpState", block);
}

async function execute(): Promise<void> {
  const run = start();
  let dumpsState = false;
  parentPort?.on("message", (message: ToPartition) => {
    if (message.kind === "stop") {
      dumpsState = message.dumpsState;
      return run.stop();
    }
    waiting.get(message.id)?.();
    waiting.delete(message.id);
  });
  const errands = startErrands(run, flags, print);
  setInterval(flushProblems, REPORT_EVERY_MS);
  await run.started;
  for (const warning of run.durability()?.warnings ?? []) print(`warning: ${warning}`);
  report(run);
  setInterval(report, REPORT_EVERY_MS, run);
  await run.finished;
  await errands;
  pulse.stop();
  report(run);
  if (dumpsState && flags.dumpState !== undefined) await dumpState(run);
  await syncFiles();
}

function end(ending: Ending): void {
  problems.remainder().forEach(print);
  post(ending);
  // Ends this thread only, whatever timers the job has left.
  process.exit();
}

function fail(error: unknown): void {
  end(
    error instanceof ThreadDeath
      ? { kind: "died", cause: error.message }
      : { kind: "failed", failure: failureOf(error) },
  );
}

process.on("uncaughtException", fail);
execute().then(() => end({ kind: "stopped" }), fail);

import type { Diagnostic, Problem } from "@millrace/shared";
import { PREVIEW_LIMITS, type PreviewOutcome } from "@millrace/shared/preview";
import type { CompiledJob } from "../../compiler/compile-job.ts";
import { JobModule } from "../../compiler/job-module.ts";
import { formatDiagnostic, JobError, messageOf } from "../../errors.ts";
import { sliceChanges } from "../../query/changes.ts";
import { startRun } from "../start-run.ts";
import { KeptRows, shortened } from "./kept-rows.ts";
import { partsOf } from "./parts.ts";
import { sampleInputs, type SampleInput } from "./sample-inputs.ts";
import { standInsOf } from "./stand-ins.ts";

/** Small batches, so that a slow job has something to show when its time is up. */
const SETTINGS = { strategy: "serial", threads: 1, batchSize: 256 } as const;
const MAX_MEMORY_BYTES = 512 * 2 ** 20;

export interface PreviewOptions {
  params?: Readonly<Record<string, string>>;
  /** By stream or table. Names that the job doesn't declare are ignored. Default: each one's first generator. */
  inputs?: Readonly<Record<string, SampleInput>>;
  /** The most that each stream gets. */
  events?: number;
  /** It can end a slow job, but not code that never returns: that takes a process of its own. */
  timeLimitMs?: number;
}

/**
 * Runs a job on a sample with no sink, archive or database of the user's, and keeps the first rows of every operator.
 * Throws a JobError or a UsageError if it can't start.
 */
export async function previewJob(compiled: CompiledJob, options: PreviewOptions = {}): Promise<PreviewOutcome> {
  const { params, events = PREVIEW_LIMITS.defaultEvents, timeLimitMs = PREVIEW_LIMITS.defaultTimeMs } = options;
  const startMs = performance.now();
  const kept = new KeptRows();
  const noted: Pick<PreviewOutcome, "inputs" | "standIns" | "problems"> = { inputs: [], standIns: [], problems: [] };
  const run = startRun(compiled, {
    params,
    settings: SETTINGS,
    maxMemoryBytes: MAX_MEMORY_BYTES,
    preview: {
      inputsFor(plan) {
        noted.standIns = standInsOf(plan);
        const { inputs, described } = sampleInputs(plan, options.inputs ?? {}, events);
        noted.inputs = described;
        return inputs;
      },
      onRows: (id, fields, rows, isRelation) => kept.add(id, fields, rows, isRelation),
    },
    onOutput(slices) {
      for (const { output, fields, rows, from, to } of slices) {
        const { id, isRelation } = outputs.get(output) as { id: string; isRelation: boolean };
        kept.add(id, fields, sliceChanges(rows, from, to), isRelation);
      }
    },
    onProblem(problem) {
      if (noted.problems.length < PREVIEW_LIMITS.shownProblems) noted.problems.push(cut(problem));
    },
  });
  const { topology, outputs: declared } = run.describe();
  const idOf = (output: string): string | undefined =>
    topology.nodes.find(({ kind, label }) => kind === "output" && label === output)?.id;
  const outputs = new Map(declared.map(({ name, isRelation }) => [name, { id: idOf(name), isRelation }]));

  const overtime = new Error(`The preview was stopped after ${timeLimitMs / 1000} s. Try it on fewer events`);
  const timer = setTimeout(() => run.abort(overtime), Math.max(0, startMs + timeLimitMs - performance.now()));
  const failure = await run.finished.then(
    () => null,
    (error: unknown) => diagnosticOf(error, new JobModule(compiled)),
  );
  clearTimeout(timer);
  return { ...noted, parts: partsOf(run, topology, kept), totals: run.totals(), failure };
}

function cut(problem: Problem): Problem {
  const entries = Object.entries(problem) as [string, unknown][];
  const short = entries.map(([name, value]) => [name, typeof value === "string" ? shortened(value) : value]);
  return Object.fromEntries(short) as Problem;
}

/** A generator's failure has its place at the start of its message, and the job's own stack in its cause. */
function diagnosticOf(error: unknown, module: JobModule): Diagnostic {
  if (error instanceof JobError) return error.diagnostics[0];
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : null;
  const location = module.locate(cause?.stack);
  return { message: messageOf(error).replace(formatDiagnostic({ message: "", location }), ""), location };
}

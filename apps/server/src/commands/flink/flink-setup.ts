import type { CompiledJob } from "@millrace/engine";
import { FlinkPlan } from "../../flink/flink-plan.ts";
import { stage, stagingJob, type Staged } from "../../flink/staging.ts";
import { topicOf } from "../../flink/topics.ts";
import type { ResultFile } from "../../result-file.ts";
import { ProblemReport } from "../run/problem-report.ts";
import { durationMs, runOptionsOf } from "../run/run-options.ts";
import { sinkSpecsOf } from "../run/sinks.ts";
import { sourceSpecOf } from "../run/sources.ts";
import type { FlinkFlags } from "./flink-flags.ts";

export function flinkPlanOf(compiled: CompiledJob, folder: string, flags: FlinkFlags): FlinkPlan {
  const inputs = [...(flags.input ?? [])].flatMap(([name, text]) =>
    sourceSpecOf(name, text) ? [[name, topicOf(text, `--input ${name}`)] as const] : [],
  );
  const outputs = sinkSpecsOf(flags).map(({ output }, at) => {
    const url = flags.sink?.[at].slice(output.length + 1) ?? "";
    return [output, topicOf(url, `--sink ${output}`)] as const;
  });
  const settings = {
    parallelism: flags.parallelism,
    checkpointEveryMs: durationMs("--snapshot-every", flags.snapshotEvery),
  };
  return new FlinkPlan(compiled, folder, { inputs: new Map(inputs), outputs: new Map(outputs) }, settings);
}

/** Writes the files and generated inputs to the plan's folder, and tells of records that were left out. */
export async function stageInputs(
  plan: FlinkPlan,
  flags: FlinkFlags,
  problems: ResultFile | null,
  signal?: AbortSignal,
): Promise<Staged> {
  const job = await stagingJob(plan);
  const input = new Map([...(flags.input ?? [])].filter(([name]) => !plan.readsTopic(name)));
  const options = runOptionsOf(job, { ...flags, input, snapshotEvery: undefined });
  const report = new ProblemReport();
  const print = (line: string | null): void => void (line === null || process.stderr.write(`${line}\n`));
  options.onProblem = (problem) => {
    problems?.append(`${JSON.stringify(problem)}\n`);
    print(report.add(problem));
  };
  const staged = await stage(plan, job, options, signal);
  report.remainder().forEach(print);
  return staged;
}

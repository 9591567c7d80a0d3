import type { CompiledJob, RunOptions } from "@millrace/engine";
import { answerOf } from "../failure.ts";
import { followServer } from "../processes/follow-server.ts";
import { sendToServer } from "../processes/job-process.ts";
import { ResultFile } from "../result-file.ts";
import { FlinkPlan } from "./flink-plan.ts";
import { stage, stagingJob } from "./staging.ts";
import type { Topics } from "./topics.ts";

export interface StagingOrder {
  compiled: CompiledJob;
  folder: string;
  topics: Topics;
  inputs: RunOptions["inputs"];
  problemsPath: string;
}

async function carryOut({ compiled, folder, topics, inputs, problemsPath }: StagingOrder): ReturnType<typeof stage> {
  const plan = new FlinkPlan(compiled, folder, topics);
  const problems = ResultFile.open(problemsPath);
  const onProblem: RunOptions["onProblem"] = (problem) => problems.append(`${JSON.stringify(problem)}\n`);
  return stage(plan, await stagingJob(plan), { inputs, onProblem }).finally(() => problems.finish());
}

followServer();
process.once("message", (order: StagingOrder) => void answerOf(() => carryOut(order)).then(sendToServer));

import type { CompiledJob } from "@millrace/engine";
import type { CaseVerdict, JobDescription, StateDiff, TestCase } from "@millrace/shared";
import { errorOf, type Answer } from "../failure.ts";
import { JobProcess } from "./job-process.ts";
import { Turnstile } from "./turnstile.ts";

const START_LIMIT_MS = 60_000;
const DESCRIBE_LIMIT_MS = 10_000;
const INSPECT_LIMIT_MS = 60_000;

type Params = Record<string, string>;

export type Question =
  | { kind: "describe"; compiled: CompiledJob; params: Params }
  | { kind: "makeCase"; compiled: CompiledJob; params: Params; batch: Uint8Array; name: string }
  | { kind: "runCase" | "acceptCase"; compiled: CompiledJob; testCase: TestCase }
  | { kind: "diff"; compiled: CompiledJob; params: Params; dataDir: string };

export type Reply = { hasBegun: true } | Answer;

const turnstile = new Turnstile(4);

export function describeInProcess(
  compiled: CompiledJob,
  params: Params,
  signal?: AbortSignal,
): Promise<JobDescription> {
  return ask({ kind: "describe", compiled, params }, "Building the job", DESCRIBE_LIMIT_MS, signal);
}

export function diffInProcess(compiled: CompiledJob, params: Params, dataDir: string): Promise<StateDiff> {
  return ask({ kind: "diff", compiled, params, dataDir }, "Comparing the job with its state", INSPECT_LIMIT_MS);
}

export function makeCaseInProcess(
  compiled: CompiledJob,
  params: Params,
  batch: Uint8Array,
  name: string,
): Promise<TestCase> {
  return ask({ kind: "makeCase", compiled, params, batch, name }, "Replaying the batch", INSPECT_LIMIT_MS);
}

export function runCaseInProcess(
  compiled: CompiledJob,
  testCase: TestCase,
  signal?: AbortSignal,
): Promise<CaseVerdict> {
  return ask({ kind: "runCase", compiled, testCase }, "Running the test case", INSPECT_LIMIT_MS, signal);
}

export function acceptCaseInProcess(compiled: CompiledJob, testCase: TestCase): Promise<TestCase> {
  return ask({ kind: "acceptCase", compiled, testCase }, "Running the test case", INSPECT_LIMIT_MS);
}

/** Each question gets a new process, so that nothing one job does is seen by the next. */
function ask<Value>(question: Question, activity: string, limitMs: number, signal?: AbortSignal): Promise<Value> {
  return turnstile.pass(async () => {
    let answer = null as Answer | null;
    let timedOut = false as boolean;
    const kill = (): void => child.kill();
    const giveUpAfter = (delayMs: number): NodeJS.Timeout =>
      setTimeout(() => {
        timedOut = true;
        kill();
      }, delayMs);
    let timer = giveUpAfter(START_LIMIT_MS + limitMs);
    const child = new JobProcess<Question, Reply>(new URL("./answer-process.js", import.meta.url), (reply) => {
      clearTimeout(timer);
      // A busy machine is slow to load the engine, which is no fault of the job.
      if ("hasBegun" in reply) timer = giveUpAfter(limitMs);
      else {
        answer = reply;
        kill();
      }
    });
    signal?.addEventListener("abort", kill);
    child.send(question);

    const ending = await child.ended;
    clearTimeout(timer);
    signal?.removeEventListener("abort", kill);
    if (!answer) throw new Error(timedOut ? `${activity} took more than ${limitMs / 1000} s. Does it loop?` : ending);
    if ("failure" in answer) throw errorOf(answer.failure);
    return answer.value as Value;
  }, signal);
}

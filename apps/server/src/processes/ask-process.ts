import type { CompiledJob } from "@millrace/engine";
import type { BatchGraph, JobDescription, StateDiff } from "@millrace/shared";
import { errorOf, type Answer } from "../failure.ts";
import { JobProcess } from "./job-process.ts";
import { Turnstile } from "./turnstile.ts";

const DESCRIBE_LIMIT_MS = 10_000;
const INSPECT_LIMIT_MS = 60_000;

type Params = Record<string, string>;

export type Question =
  | { kind: "describe"; compiled: CompiledJob; params: Params }
  | { kind: "diff"; compiled: CompiledJob; params: Params; dataDir: string }
  | { kind: "inspect"; compiled: CompiledJob; params: Params; batch: Uint8Array };

const turnstile = new Turnstile(4);

export function describeInProcess(
  compiled: CompiledJob,
  params: Params,
  signal?: AbortSignal,
): Promise<JobDescription> {
  return ask({ kind: "describe", compiled, params }, "Building the job", DESCRIBE_LIMIT_MS, signal);
}

export function inspectInProcess(compiled: CompiledJob, params: Params, batch: Uint8Array): Promise<BatchGraph> {
  return ask({ kind: "inspect", compiled, params, batch }, "Replaying the batch", INSPECT_LIMIT_MS);
}

export function diffInProcess(compiled: CompiledJob, params: Params, dataDir: string): Promise<StateDiff> {
  return ask({ kind: "diff", compiled, params, dataDir }, "Comparing the job with its state", INSPECT_LIMIT_MS);
}

/** Each question gets a new process, so that nothing one job does is seen by the next. */
function ask<Value>(question: Question, activity: string, limitMs: number, signal?: AbortSignal): Promise<Value> {
  return turnstile.pass(async () => {
    let answer = null as Answer | null;
    let timedOut = false as boolean;
    const kill = (): void => child.kill();
    const child = new JobProcess<Question, Answer>(new URL("./answer-process.js", import.meta.url), (message) => {
      answer = message;
      kill();
    });
    const timer = setTimeout(() => {
      timedOut = true;
      kill();
    }, limitMs);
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

import { UsageError, type CompiledJob, type Evidence, type WhyQuestion } from "@millrace/engine";
import type { Explanation, TableDescription, TablePage, TableQuery } from "@millrace/shared";
import { errorOf, failureOf, type Answer } from "../failure.ts";
import { JobProcess } from "./job-process.ts";
import { Turnstile } from "./turnstile.ts";

const LIMIT_MS = 180_000;

interface Why extends Pick<Evidence, "replay" | "log"> {
  compiled: CompiledJob;
  params: Record<string, string>;
  about: WhyQuestion;
  isBesideRun: boolean;
}

interface Browse {
  state: { dataDir: string } | { cutFile: string };
  table: TableDescription;
  query: TableQuery;
}

export type DataQuestion = ({ kind: "why" } & Why) | ({ kind: "browse" } & Browse);
/** `wanted` is the id of a batch that it needs next. */
export type FromDataProcess = Answer | { wanted: number };

/** A slow replay must not hold up the pages of a table. */
const turnstiles = { why: new Turnstile(2), browse: new Turnstile(2) };

export function explainInProcess(
  why: Why,
  readBatch: Evidence["readBatch"],
  signal?: AbortSignal,
): Promise<Explanation> {
  return ask({ kind: "why", ...why }, signal, readBatch);
}

/** The state of a run that has ended may be larger than the server should hold. */
export function browseInProcess(browse: Browse, signal?: AbortSignal): Promise<TablePage> {
  return ask({ kind: "browse", ...browse }, signal);
}

function ask<Value>(question: DataQuestion, signal?: AbortSignal, readBatch?: Evidence["readBatch"]): Promise<Value> {
  return turnstiles[question.kind].pass(async () => {
    let answer = null as Answer | null;
    const end = (given: Answer): void => {
      answer ??= given;
      child.kill();
    };
    const fail = (error: unknown): void => end({ failure: failureOf(error) });
    const cancel = (): void => fail(new UsageError("The question was withdrawn"));
    const child = new JobProcess<object, FromDataProcess>(new URL("./data-process.js", import.meta.url), (message) => {
      if ("wanted" in message) readBatch?.(message.wanted).then((batch) => child.send({ batch }), fail);
      else end(message);
    });
    const timer = setTimeout(() => fail(new UsageError(`There was no answer in ${LIMIT_MS / 1000} s`)), LIMIT_MS);
    signal?.addEventListener("abort", cancel);
    child.send(question);

    const ending = await child.ended;
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);
    if (!answer) throw new Error(ending);
    if ("failure" in answer) throw errorOf(answer.failure);
    return answer.value as Value;
  }, signal);
}

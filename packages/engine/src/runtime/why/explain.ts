import { isDeepStrictEqual } from "node:util";
import type { ExplainedTransaction, Explanation } from "@millrace/shared";
import type { CompiledJob } from "../../compiler/compile-job.ts";
import { messageOf } from "../../errors.ts";
import { buildJob } from "../load-job.ts";
import type { TypedValues } from "../parameters.ts";
import { copyLog } from "./copy-log.ts";
import { fromReplay, fromRetained, type Findings, type ReadBatch, type WhyQuestion } from "./findings.ts";
import { Replay, type ReplayOptions } from "./replay.ts";

export type { WhyQuestion };

const DEFAULT_REPLAY_LIMIT_MS = 60_000;

/** What is left of a run's past. */
export interface Evidence {
  readBatch: ReadBatch;
  /** What the run read, if that can be read again from the start; otherwise a clause that says why not. */
  replay: ReplayOptions | string;
  /** A durable run's data directory, which is only read, and a new folder for a copy, which the caller removes. */
  log?: { dataDir: string; copy: string; options: ReplayOptions };
  /** For both of a replay's passes together. Default: a minute. */
  replayLimitMs?: number;
}

/**
 * Answers "Why?". Retained batches are what really ran, so they come first: it goes back through them until one is
 * missing. What is still open then is found by a replay, since the same input always gives the same transactions:
 * first of the log, which starts at a snapshot, and then of the whole input.
 */
export async function explain(
  compiled: CompiledJob,
  params: TypedValues | undefined,
  question: WhyQuestion,
  { readBatch, replay, log, replayLimitMs = DEFAULT_REPLAY_LIMIT_MS }: Evidence,
): Promise<Explanation> {
  const job = { compiled, params, plan: buildJob(compiled, params).plan };
  const { answer, missing } = await fromRetained(job, question, readBatch);
  if (missing === null) return answer;
  const known = answer.transaction;
  const subject = known ?? question;
  if ("index" in subject) return { ...answer, gap: `${missing}.` };
  let best = answer;

  /** Null once the answer is whole, and else a sentence that says what went wrong. */
  const attempt = async (foundIn: "log" | "replay", open: () => Promise<Replay> | Replay): Promise<string | null> => {
    const name = foundIn === "log" ? "the run's log" : "the input";
    try {
      const found = await fromReplay(job, subject, await open());
      if (found && known && !isSame(known, found.transaction))
        return `A replay of ${name} gives another result than the run did: is the job's code pure?`;
      const isWhole = found?.rows.every(({ end }) => end !== "unknown");
      if (found && (isWhole || worthOf(found) > worthOf(best)))
        best = { ...found, transaction: known ?? found.transaction, foundIn, gap: null };
      if (isWhole) return null;
      return foundIn === "log"
        ? "The run's log doesn't go back that far."
        : "A replay of the input doesn't lead to this transaction.";
    } catch (error) {
      return `A replay of ${name} failed. ${messageOf(error)}.`;
    }
  };

  const causes = [`${missing}.`];
  if (log) {
    const cause = await attempt("log", async () => {
      await copyLog(log.dataDir, log.copy);
      return new Replay(job, { ...log.options, dataDir: log.copy }, replayLimitMs);
    });
    if (cause === null) return best;
    causes.push(cause);
  }
  const cause =
    typeof replay === "string"
      ? `The run can't be replayed from its start: ${replay}.`
      : await attempt("replay", () => new Replay(job, replay, replayLimitMs));
  return cause === null ? best : { ...best, gap: [...causes, cause].join(" ") };
}

function worthOf({ transaction, rows }: Findings): number {
  return rows.reduce(
    (sum, { writes, end }) => sum + writes.length + Number(end !== "unknown"),
    Number(transaction !== null),
  );
}

function isSame(known: ExplainedTransaction, replayed: ExplainedTransaction | null): boolean {
  return isDeepStrictEqual({ ...known, batch: null }, replayed);
}

import type { WhyQuestion } from "@millrace/engine";
import { randomUUID } from "node:crypto";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { WhyAnswer } from "../api/data-types.ts";
import { compileProgram } from "../checking/job-checker.ts";
import { explainInProcess } from "../processes/ask-data-process.ts";
import { BatchOrigins, type BatchOrigin } from "../runs/records/batch-origins.ts";
import { replayableOf } from "./replayable.ts";
import type { Runs } from "./runs/runs.ts";
import type { Workspace } from "./workspace.ts";

/** Up to so many events, a replay is quick, and spares a running job from handing over more than one batch. */
const QUICK_REPLAY_EVENTS = 5_000_000;
/** A quick replay beats running more batches than this again, one by one. */
const NEAR_BATCHES = 16;

/** Gathers what is left of a run's past, and has another process answer from it. */
export async function answerWhy(
  workspace: Workspace,
  runs: Runs,
  runId: number,
  about: WhyQuestion,
  signal?: AbortSignal,
): Promise<WhyAnswer> {
  const { jobVersion, totals } = workspace.runs.get(runId);
  const { language, source, setup } = workspace.runs.definition(runId);
  const folder = workspace.runFolder(runId);
  const origins = new BatchOrigins(folder);
  const current = { jobVersion, source, params: setup.params };
  const origin = (about.batch ? origins.of(about.batch) : null) ?? current;
  const { fromStart, fromLog } = replayableOf(workspace, runId, about);
  const isQuick = typeof fromStart !== "string" && totals.events <= QUICK_REPLAY_EVENTS;

  async function readBatch(id: number): Promise<Uint8Array | string> {
    const live = runs.activeRun(runId);
    if (isQuick && (about.batch ?? id) - id > (live ? 0 : NEAR_BATCHES)) return `Batch ${id} was left to a replay`;
    const saved = (): Promise<Uint8Array | null> => readFile(folder.batchPath(id)).catch(() => null);
    const bytes = (await saved()) ?? (await live?.requester.ask("batchBytes", id).catch(saved));
    if (!bytes) return `Batch ${id} is not retained`;
    return isSameCode(origins.of(id) ?? current, origin) ? bytes : `Batch ${id} ran under other code or parameters`;
  }

  const copy = join(folder.dir, `log-copy-${randomUUID()}`);
  const usesLog = fromLog !== null && !isQuick && isSameCode(origin, current);
  const question = {
    compiled: await compileProgram({ language, source: origin.source }),
    params: origin.params,
    about,
    replay: fromStart,
    log: usesLog ? { dataDir: folder.stateDir, copy, options: fromLog } : undefined,
    isBesideRun: Boolean(runs.activeRun(runId)),
  };
  try {
    const explanation = await explainInProcess(question, readBatch, signal);
    return { ...explanation, jobVersion: origin.jobVersion, source: origin.source };
  } finally {
    await rm(copy, { recursive: true, force: true });
  }
}

function isSameCode(a: BatchOrigin, b: BatchOrigin): boolean {
  return a.source === b.source && JSON.stringify(a.params) === JSON.stringify(b.params);
}

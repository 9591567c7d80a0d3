import type { AbortedTransaction, Problem, TablePage, TableQuery } from "@millrace/shared";
import { existsSync } from "node:fs";
import type { AbortPage, DataService, LatestProblems, WhyAnswer, WhySubject } from "../api/data-types.ts";
import type { OutputRow } from "../api/result-types.ts";
import { notFound } from "../catalog/not-found.ts";
import { browseInProcess } from "../processes/ask-data-process.ts";
import { MAX_LISTED, readAbortLines } from "../runs/records/abort-log.ts";
import { readLatest, type Latest, type TailName } from "../runs/records/latest-records.ts";
import { Unanswered } from "../runs/requester.ts";
import { conflict, refuse } from "./refusal.ts";
import type { Runs } from "./runs/runs.ts";
import { answerWhy } from "./why.ts";
import type { Workspace } from "./workspace.ts";

/** How long a question waits for a run's process to start. */
const HANDOVER_MS = 10_000;

/** What the Data page shows: from the run's process while it has one, and else from its folder. */
export class Data implements DataService {
  constructor(
    private readonly workspace: Workspace,
    private readonly runs: Runs,
  ) {}

  async latestRows(runId: number, output: string, after: number): Promise<OutputRow[]> {
    const outputs = this.workspace.runs.definition(runId).description?.outputs ?? [];
    const position = outputs.findLastIndex(({ name }) => name === output);
    if (position < 0) notFound(`output "${output}" in this run`);
    const { items } = await this.tail<OutputRow>(runId, `output:${position}`);
    // After a crash the run goes back to its snapshot, and so may be behind the reader.
    return (items.at(-1)?.index ?? -1) < after ? items : items.filter(({ index }) => index > after);
  }

  async latestProblems(runId: number, kind?: Problem["kind"]): Promise<LatestProblems> {
    const { items, downloadHolds } = await this.tail<Problem>(runId, `problems:${kind ?? "all"}`);
    return { problems: items.toReversed(), downloadHolds };
  }

  async aborts(runId: number, query: Parameters<DataService["aborts"]>[1]): Promise<AbortPage> {
    const { abortsPath } = this.workspace.runFolder(this.workspace.runs.get(runId).id);
    const listed = query.isLatest
      ? (await this.tail<AbortedTransaction>(runId, "aborts")).items.toReversed()
      : (await readAbortLines(abortsPath)).map((line) => JSON.parse(line) as AbortedTransaction);
    const words = query.search.toLowerCase().split(/\s+/);
    const matching = listed.filter(({ operator, failed, reason, data, event }) => {
      const text = [operator, failed, reason, data, event].join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    });
    const aborts = matching.slice(query.offset, query.offset + query.limit);
    return { aborts, matches: matching.length, listed: listed.length, isFull: listed.length >= MAX_LISTED };
  }

  async table(runId: number, name: string, query: TableQuery, signal?: AbortSignal): Promise<TablePage> {
    const { description, setup } = this.workspace.runs.definition(runId);
    const table = description?.tables.find((each) => each.name === name) ?? notFound(`table "${name}" in this run`);
    await this.runs.activeRun(runId)?.linked(HANDOVER_MS);
    const run = this.runs.activeRun(runId);
    try {
      if (run) return await run.requester.ask("browse", { table: name, query });
    } catch (error) {
      // A process that has ended has left its state.
      if (!(error instanceof Unanswered) || run?.hasProcess) refuse(error);
    }
    const { stateDir, cutPath } = this.workspace.runFolder(runId);
    if (!setup.durable && !existsSync(cutPath))
      conflict("This run wasn't durable and didn't end in good order, so its tables ended with it");
    const state = setup.durable ? { dataDir: stateDir } : { cutFile: cutPath };
    return browseInProcess({ state, table, query }, signal).catch(refuse);
  }

  async why(runId: number, about: WhySubject, signal?: AbortSignal): Promise<WhyAnswer> {
    const { workspace, runs } = this;
    if (!("table" in about)) return answerWhy(workspace, runs, runId, about, signal).catch(refuse);
    const { marks } = await this.latest(runId, []);
    const mark = new Map(marks).get(about.table) ?? {
      batch: workspace.runs.get(runId).totals.batches,
      transactions: 0,
    };
    const isKnown = workspace.runs.definition(runId).description?.tables.some(({ name }) => name === about.table);
    if (!isKnown) notFound(`table "${about.table}" in this run`);
    return answerWhy(workspace, runs, runId, { ...about, ...mark }, signal).catch(refuse);
  }

  private async tail<Item>(runId: number, name: TailName): Promise<Latest & { items: Item[] }> {
    const latest = await this.latest(runId, [name]);
    return { ...latest, items: (latest.tails[name] ?? []) as Item[] };
  }

  private async latest(runId: number, names: TailName[]): Promise<Latest> {
    const folder = this.workspace.runFolder(this.workspace.runs.get(runId).id);
    const asked = this.runs.activeRun(runId)?.requester.ask("latest", names);
    return (await asked?.catch(() => null)) ?? readLatest(folder);
  }
}

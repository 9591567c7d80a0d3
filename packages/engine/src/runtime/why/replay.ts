import { performance } from "node:perf_hooks";
import type { NamedTransaction } from "@millrace/shared";
import type { GroupPlan } from "../../plan/plan.ts";
import type { BeforeImages } from "../../transactions/retention/before-images.ts";
import { serializeBatch } from "../../transactions/retention/retained-batch.ts";
import { timeOf } from "../../transactions/transaction-batch.ts";
import type { RunOptions } from "../run-options.ts";
import { startRun } from "../start-run.ts";
import { OpenedBatch, type BuiltJob } from "./opened-batch.ts";
import type { RowSearch, WantedRow } from "./row-search.ts";
import { watchRows } from "./row-watch.ts";
import { idOf, type Transacted } from "./transacted.ts";

/** Results don't depend on the size of batches, and small ones are quick to open. */
const SETTINGS = { strategy: "serial", threads: 1, batchSize: 2048 } as const;

export type ReplayOptions = Pick<RunOptions, "inputs" | "slackMs" | "maxOperations" | "maxMemoryBytes">;

/** Runs a job again with nothing put out, as far as a question needs: from the start of its input, or through a `dataDir`'s log. */
export class Replay {
  private readonly deadlineMs: number;

  constructor(
    private readonly job: BuiltJob,
    private readonly options: ReplayOptions & Pick<RunOptions, "dataDir">,
    private readonly limitMs: number,
  ) {
    this.deadlineMs = performance.now() + limitMs;
  }

  /** Null if the input doesn't lead to such a transaction. */
  async find(
    group: GroupPlan,
    name: Pick<NamedTransaction, "id" | "ts">,
  ): Promise<{ batch: OpenedBatch; index: number; first: number } | null> {
    let found = null as { batch: OpenedBatch; index: number; first: number } | null;
    await this.run(group, (replayed) => {
      if (!mayHold(replayed, name)) return timeOf(replayed.batch, 0) > name.ts;
      const batch = this.open(replayed);
      const index = batch.indexOf(name);
      if (index >= 0) found = { batch, index, first: replayed.first };
      return index >= 0;
    });
    return found;
  }

  /** Finishes a search among the group's first `transactions`. */
  async search(group: GroupPlan, transactions: number, search: RowSearch): Promise<void> {
    const wanted: WantedRow[] = search.open;
    if (wanted.length === 0) return;
    const isFromStart = this.options.dataDir === undefined;
    const writers = transactions > 0 ? await this.writers(group, transactions, wanted) : [];
    for (const replayed of writers) {
      if (search.open.length === 0) break;
      const batch = this.open(replayed);
      search.take(
        batch,
        replayed.transactions > transactions ? batch.indexAfter(transactions - replayed.first) : batch.length,
      );
    }
    if (isFromStart || writers.at(-1)?.first === 0) search.reachStart();
  }

  /** The last batches that wrote each row, newest first. The group's first batch is always among them. */
  private async writers(group: GroupPlan, transactions: number, wanted: readonly WantedRow[]): Promise<Transacted[]> {
    const written = new Set<WantedRow>();
    const lastOf = new Map(wanted.map((row): [WantedRow, Transacted[]] => [row, []]));
    const opening: Transacted[] = [];
    const hasReached = await this.run(group, (replayed) => {
      // The tables are at hand only once a batch has run.
      if (opening.length === 0) {
        opening.push(replayed);
        for (const table of replayed.group.tables) watchRows(table, wanted, transactions, written);
      }
      for (const row of written) lastOf.set(row, [...(lastOf.get(row) ?? []), replayed].slice(-row.limit));
      written.clear();
      return replayed.transactions >= transactions;
    });
    // A log is empty if the job has been idle since its snapshot.
    if (!hasReached && this.options.dataDir !== undefined) return [];
    if (!hasReached) throw new Error("The input ends sooner than it did in the run");
    return [...new Set([...opening, ...[...lastOf.values()].flat()])].sort((a, b) => b.id - a.id);
  }

  /** Shows `isEnough` each of the group's batches until it says yes. False if the input ends first. */
  private async run(group: GroupPlan, isEnough: (replayed: Transacted) => boolean): Promise<boolean> {
    const index = this.job.plan.groups.indexOf(group);
    let hasEnough = false as boolean;
    const onTransacted = (batch: Transacted): void => {
      if (performance.now() > this.deadlineMs) throw new Error(`It did not get that far in ${this.limitMs / 1000} s`);
      if (batch.group.index !== index || hasEnough) return;
      hasEnough = isEnough(batch);
      if (hasEnough) run.abort(new Error("The replay has gone far enough"));
    };
    const run = startRun(this.job.compiled, {
      ...this.options,
      params: this.job.params,
      settings: SETTINGS,
      // Any room at all has before-images taken.
      retainBytes: 1,
      onTransacted,
    });
    // A durable run that is stopped still works through its log, but reads no new input.
    if (this.options.dataDir !== undefined) run.stop();
    await run.finished.catch((error: unknown) => {
      if (!hasEnough) throw error;
    });
    return hasEnough;
  }

  private open({ id, group, maxOperations, batch, images }: Transacted): OpenedBatch {
    const retained = { id, group: group.index, maxOperations, batch, images: (images as BeforeImages).decode() };
    return new OpenedBatch(this.job, serializeBatch(retained, group.plan), null);
  }
}

function mayHold({ group, batch }: Transacted, { id, ts }: Pick<NamedTransaction, "id" | "ts">): boolean {
  if (timeOf(batch, batch.length - 1) < ts) return false;
  for (let at = 0; at < batch.length; at++)
    if (timeOf(batch, at) === ts && idOf(group.plan, batch, at) === id) return true;
  return false;
}

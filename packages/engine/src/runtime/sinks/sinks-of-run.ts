/**
 *                      ┌─▶ outbox of output A ─▶ SinkRunner ─▶ sink
 *     SinkOperator ─▶ numbers                └─▶ SinkRunner ─▶ sink, or its dead letters
 *                      └─▶ (an output without sinks is only counted)
 *
 * A snapshot holds the numbering, and counts only once the outboxes are synced. Sinks' positions are stored apart from
 * snapshots, since sinks go at their own pace.
 */
import type { JobDescription } from "@millrace/shared";
import { Numberings } from "../../connectors/outbox/numbering.ts";
import type { Outbox } from "../../connectors/outbox/outbox.ts";
import { readRecords, type SinkRecord } from "../../connectors/outbox/records.ts";
import { Signal } from "../../connectors/outbox/signal.ts";
import { SinkRunner } from "../../connectors/outbox/sink-runner.ts";
import type { Store } from "../durability/store.ts";
import type { Outboxes, SinkOperator } from "../operators/sink-operator.ts";
import type { RunContext } from "../run-context.ts";
import type { OutputSlice } from "../run-options.ts";
import { bindSinks, checkSinks, outputsOf } from "./bind-sinks.ts";
import { checkDeploy } from "./check-deploy.ts";
import { drain } from "./drain.ts";
import { outboxFolderOf } from "./outbox-folder.ts";
import { deadLettersOf } from "./sink-control.ts";
import { SinkStore } from "./sink-store.ts";

/** After a crash, a sink that keeps no position gets the rows of about this long again. */
const TIDY_EVERY_MS = 250;

export class SinksOfRun implements Outboxes {
  readonly runners: SinkRunner[] = [];
  private readonly numberings = new Numberings();
  private readonly progress = new Signal();
  private store: SinkStore | null = null;
  private outboxes: Outbox[] = [];
  private isReplaying = true;
  private tidyTimer: NodeJS.Timeout | undefined;
  private tidying: Promise<void> = Promise.resolve();
  private isClosed = false;
  private failure: { error: unknown } | null = null;

  constructor(private readonly context: RunContext) {
    checkSinks(context.options.sinks ?? []);
  }

  /** A replay and a stop go past the bound: they have only what the job's queues held left to emit. */
  get hasRoom(): boolean {
    if (!this.outboxes.every(({ hasRoom }) => hasRoom)) return false;
    return this.isReplaying || this.context.control.isStopping || !this.runners.some(({ isBlocking }) => isBlocking);
  }

  /** Changes nothing that is stored, since the run may yet fail to start. */
  async open(operator: SinkOperator, describe: () => JobDescription): Promise<void> {
    const { durability, options, control, deployment } = this.context;
    const { sinks = [], dropSinks = false, onSinkTrouble = () => {} } = options;
    durability.keep("row-numbers", this.numberings);
    if (!durability.isDurable && sinks.length === 0) return;
    operator.outboxes = this;
    // A run that only replays its log, as before a redeploy, fills the outboxes and leaves the sinks alone.
    const onlyReplays = durability.isDurable && control.isStopping;
    const bindings =
      onlyReplays || sinks.length === 0
        ? []
        : await bindSinks(sinks, outputsOf(operator, describe(), this.idOf), durability.jobId);
    const folder = await outboxFolderOf(durability);
    const records = await readRecords(folder.disk, folder.path);
    if (bindings.length + records.sinks.length === 0) return;
    const store = (this.store = new SinkStore(folder, records));
    if (!onlyReplays) store.keepOnly(bindings, dropSinks);

    for (const id of new Set([
      ...records.outboxes.map(({ outputId }) => outputId),
      ...bindings.map(({ output }) => output.id),
    ])) {
      const readers = bindings.filter(({ output }) => output.id === id);
      this.follow(await store.openOutbox(this.numberings.of(id), readers));
    }
    const events = {
      onProgress: () => this.noteProgress(),
      onTrouble: onSinkTrouble,
      onFailure: (error: unknown) => this.fail(error),
    };
    for (const binding of bindings)
      this.runners.push(new SinkRunner(await store.openRoute(binding, durability.jobId), events));
    if (deployment.isTakingOver)
      await Promise.all(bindings.map((binding, at) => checkDeploy(deployment, binding, this.runners[at])));
    durability.beforeSnapshot(async () => {
      await Promise.all(this.outboxes.map(({ rows }) => rows.log.sync()));
      // A backup follows a snapshot, and should know how far the sinks are.
      if (this.tidyTimer) await store.file.save();
    });
  }

  /** Called once the run owns the data directory, before its first step. */
  async start(jobStore: Store): Promise<void> {
    const { wasRestored, replayed } = jobStore;
    const records = this.store?.records.sinks ?? [];
    const countOf = ({ outputId }: SinkRecord): number => this.numberings.of(outputId).count;
    for (const record of records) {
      record.ceiling ??= Math.max(countOf(record), record.next);
      record.isRestored ||= wasRestored;
    }
    await this.store?.settle();
    if (!wasRestored) for (const runner of this.runners) runner.start();
    void replayed.then(() => {
      this.isReplaying = false;
      if (!wasRestored || records.length === 0 || this.isClosed) return;
      // What the backup's own log leads to is no future of the job.
      for (const record of records) record.ceiling = Math.max(record.ceiling ?? 0, countOf(record));
      for (const runner of this.runners) runner.start();
      this.noteProgress();
      // The records now remember the restore, and a snapshot keeps the next run from taking it for a new one.
      jobStore.snapshot().catch(() => undefined);
    });
  }

  add(slices: readonly OutputSlice[]): void {
    for (const { output, fields, rows, from, to } of slices) {
      const id = this.idOf(output);
      const skipped = this.numberings.of(id).admit(to - from);
      this.store?.outboxes.get(id)?.add(fields, rows, from + skipped, to);
    }
    for (const outbox of this.outboxes) outbox.flush();
  }

  /** Once the job emits no more. False if a stop has left rows for the next run. */
  async finish(): Promise<boolean> {
    const { durability, control, options } = this.context;
    const check = (): void => {
      if (this.failure) throw this.failure.error;
    };
    const ending = {
      isDurable: durability.isDurable,
      progress: this.progress,
      isStopping: () => control.isStopping,
      check,
    };
    const outcomes = await Promise.allSettled(this.runners.map((runner) => drain(runner, ending)));
    check();
    for (const { route } of options.onDeadLetters ? this.runners : [])
      for await (const letters of deadLettersOf(route.record, route.letters)) options.onDeadLetters?.(letters);
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    if (this.runners.length > 0) await this.store?.file.save();
    // A run that only replays has sinks but no runners.
    const sinks = this.store?.records.sinks ?? [];
    return sinks.every(({ next, outputId }) => next >= this.numberings.of(outputId).count);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.tidyTimer);
    await Promise.all([...this.runners.map((runner) => runner.halt()), this.tidying]);
    // If this fails, the positions are as after a crash.
    if (this.tidyTimer) await this.store?.tidy(this.runners).catch(() => undefined);
    await this.store?.close();
  }

  private readonly idOf = (output: string): string => this.context.deployment.outputId(output);

  private follow(outbox: Outbox): void {
    this.outboxes.push(outbox);
    outbox.rows.log.onFailure = (error) => this.fail(error);
    outbox.rows.log.onDurable = () => {
      for (const { route, signal } of this.runners) if (route.outbox === outbox.rows) signal.notify();
      this.context.wakeups.now();
    };
  }

  private noteProgress(): void {
    this.progress.notify();
    this.context.wakeups.now();
    if (this.tidyTimer || this.isClosed) return;
    this.tidyTimer = setTimeout(() => {
      this.tidying = this.tidying.then(async () => {
        if (this.isClosed) return;
        this.tidyTimer = undefined;
        await this.store?.tidy(this.runners).catch((error: unknown) => this.fail(error));
      });
    }, TIDY_EVERY_MS);
  }

  private fail(error: unknown): void {
    this.failure ??= { error };
    this.context.wakeups.fail(error);
  }
}

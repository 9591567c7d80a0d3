/**
 *                      ┌─▶ outbox of output A ─▶ SinkRunner ─▶ sink
 *     SinkOperator ─▶ numbers                └─▶ SinkRunner ─▶ sink, or its dead letters
 *                      └─▶ (an output without sinks is only counted)
 *
 * A snapshot holds the numbering, and counts only once the outboxes are synced. Sinks' positions are stored apart from
 * snapshots, since sinks go at their own pace.
 */
import type { JobDescription } from "@millrace/shared";
import { Numbering, type SavedNumbering } from "../../connectors/outbox/numbering.ts";
import type { Outbox } from "../../connectors/outbox/outbox.ts";
import { readRecords } from "../../connectors/outbox/records.ts";
import { Signal } from "../../connectors/outbox/signal.ts";
import { SinkRunner } from "../../connectors/outbox/sink-runner.ts";
import type { Outboxes, SinkOperator } from "../operators/sink-operator.ts";
import type { RunContext } from "../run-context.ts";
import type { OutputSlice } from "../run-options.ts";
import { bindSinks, checkSinks, outputsOf } from "./bind-sinks.ts";
import { drain } from "./drain.ts";
import { outboxFolderOf } from "./outbox-folder.ts";
import { deadLettersOf } from "./sink-control.ts";
import { SinkStore } from "./sink-store.ts";

/** After a crash, a sink that keeps no position gets the rows of about this long again. */
const TIDY_EVERY_MS = 250;

export class SinksOfRun implements Outboxes {
  readonly runners: SinkRunner[] = [];
  private readonly numberings = new Map<string, Numbering>();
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

  async open(operator: SinkOperator, describe: () => JobDescription): Promise<void> {
    const { durability, options, control } = this.context;
    this.keepNumberings();
    if (!durability.isDurable && !options.sinks?.length) return;
    operator.outboxes = this;
    const outputs = options.sinks?.length ? outputsOf(operator, describe()) : [];
    // A run that only replays its log, as before a redeploy, fills the outboxes and leaves the sinks alone.
    const onlyReplays = durability.isDurable && control.isStopping;
    const bindings = onlyReplays ? [] : await bindSinks(options.sinks ?? [], outputs, durability.jobId);
    const folder = await outboxFolderOf(durability);
    const store = (this.store = new SinkStore(folder, await readRecords(folder.disk, folder.path)));
    const { records } = store;
    if (bindings.length + records.sinks.length === 0) return;
    if (!onlyReplays) store.keepOnly(bindings, options.dropSinks === true);
    if (durability.wasRestored) for (const record of records.sinks) record.isRestored = true;

    for (const name of new Set([...records.outboxes.map(({ output }) => output), ...bindings.map(({ output }) => output.name)])) {
      const isOrdered = !operator.declared.get(name)?.followsInvoke;
      const readers = bindings.filter(({ output }) => output.name === name);
      this.follow(await store.openOutbox(name, this.numberingOf(name), isOrdered, readers));
    }
    for (const binding of bindings) {
      const runner = new SinkRunner(await store.openRoute(binding, durability.jobId), {
        onProgress: () => this.noteProgress(),
        onTrouble: (status) => options.onSinkTrouble?.(status),
        onFailure: (error) => this.fail(error),
      });
      this.runners.push(runner);
    }
    for (const record of records.sinks) record.ceiling ??= Math.max(this.numberingOf(record.output).count, record.next);
    await store.settle();
    durability.beforeSnapshot(async () => void (await Promise.all(this.outboxes.map(({ rows }) => rows.log.sync()))));
  }

  /** Called once the job's state is safe, so that a run which fails to start has touched no destination. */
  start(): void {
    const { durability } = this.context;
    if (!durability.wasRestored) for (const runner of this.runners) runner.start();
    void durability.replayed.then(() => {
      this.isReplaying = false;
      if (!durability.wasRestored || this.isClosed) return;
      // What the backup's own log leads to is no future of the job.
      for (const record of this.store?.records.sinks ?? [])
        record.ceiling = Math.max(record.ceiling ?? 0, this.numberingOf(record.output).count);
      for (const runner of this.runners) runner.start();
      this.noteProgress();
    });
  }

  add(slices: readonly OutputSlice[]): void {
    for (const { output, fields, rows, from, to } of slices) {
      const outbox = this.store?.outboxes.get(output);
      if (outbox) outbox.add(fields, rows, from, to);
      else this.numberingOf(output).pass(to - from);
    }
    for (const outbox of this.outboxes) outbox.flush();
  }

  /** Once the job emits no more. False if a stop has left rows for the next run. */
  async finish(): Promise<boolean> {
    const { durability, control, options } = this.context;
    const check = (): void => {
      if (this.failure) throw this.failure.error;
    };
    const ending = { isDurable: durability.isDurable, progress: this.progress, isStopping: () => control.isStopping, check };
    const outcomes = await Promise.allSettled(this.runners.map((runner) => drain(runner, ending)));
    check();
    for (const { route } of options.onDeadLetters ? this.runners : [])
      for await (const letters of deadLettersOf(route.record, route.letters)) options.onDeadLetters?.(letters);
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    if (this.runners.length > 0) await this.store?.file.save();
    return this.runners.every(({ lag }) => lag === 0);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.tidyTimer);
    await Promise.all([...this.runners.map((runner) => runner.halt()), this.tidying]);
    // If this fails, the positions are as after a crash.
    if (this.tidyTimer) await this.store?.tidy(this.runners).catch(() => undefined);
    await this.store?.close();
  }

  private keepNumberings(): void {
    const { numberings } = this;
    this.context.durability.keep<[output: string, SavedNumbering][]>("row-numbers", {
      save: () => [...numberings].map(([output, numbering]) => [output, numbering.save()]),
      restore(saved) {
        for (const [output, numbering] of saved) numberings.set(output, new Numbering(numbering));
      },
    });
  }

  private numberingOf(output: string): Numbering {
    let numbering = this.numberings.get(output);
    if (!numbering) this.numberings.set(output, (numbering = new Numbering()));
    return numbering;
  }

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

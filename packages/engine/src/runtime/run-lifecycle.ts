import { DEFAULT_QUERY_SETTINGS, type ExecutionSettings, type JobDescription, type RunTotals } from "@millrace/shared";
import type { CompiledJob } from "../compiler/compile-job.ts";
import { UsageError } from "../errors.ts";
import { Table } from "../state/table.ts";
import { Pool } from "../threads/pool.ts";
import { RetentionRing } from "../transactions/retention/retention-ring.ts";
import { ArchivesOfRun } from "./archives/archives-of-run.ts";
import { withInvocationSettings } from "./calls/invocation-options.ts";
import { Invocations } from "./calls/invocations.ts";
import { RunCuts } from "./cuts/run-cuts.ts";
import { describePlan } from "./description/describe-job.ts";
import { DurableStore } from "./durability/durable-store.ts";
import type { Store } from "./durability/store.ts";
import { VolatileStore } from "./durability/volatile.ts";
import { FlowWatch } from "./flow/flow-watch.ts";
import { RowCounts } from "./flow/row-counts.ts";
import { holdAtMemoryLimit } from "./hold-at-limit.ts";
import { JobClock } from "./job-clock.ts";
import { loadJob, type LoadedJob } from "./load-job.ts";
import { MemoryLimit } from "./memory-limit.ts";
import type { Operator } from "./operator.ts";
import { keepPartition, OwnPartition } from "./own-partition.ts";
import { Posts } from "./posts/posts.ts";
import { tapOperators } from "./preview/hooks.ts";
import { QueriesOfRun } from "./queries/queries-of-run.ts";
import { Deployment } from "./redeploy/deployment.ts";
import { RunAborts } from "./run-aborts.ts";
import type { RunContext } from "./run-context.ts";
import { RunControl } from "./run-control.ts";
import type { RunOptions } from "./run-options.ts";
import { DEFAULT_MAX_OPERATIONS, firstSettings } from "./run-settings.ts";
import { Totals } from "./run-totals.ts";
import type { Run } from "./run.ts";
import { Scheduler } from "./scheduler.ts";
import { SinkControl } from "./sinks/sink-control.ts";
import { SinksOfRun } from "./sinks/sinks-of-run.ts";
import { SourceOperator } from "./sources/source-operator.ts";
import { StuckEvents } from "./stuck-events/stuck-events.ts";
import { bindInputs, type Feeds } from "./wiring/bind-inputs.ts";
import { openTables } from "./wiring/open-tables.ts";
import { wireOperators } from "./wiring/wire-operators.ts";
import type { WorkerJob } from "./worker-main.ts";

/** Workers can't load TypeScript, so this names the built file whether it runs from `src` or from `dist`. */
export const WORKER_SCRIPT = new URL("../../dist/runtime/worker-main.js", import.meta.url);

/** Puts the parts of a run together, opens them in order, runs them and closes them. */
export abstract class RunLifecycle {
  readonly started: Promise<void>;
  readonly finished: Promise<RunTotals>;
  readonly retained: RetentionRing;
  readonly queries: QueriesOfRun;
  readonly sinks: SinkControl;
  readonly archives: ArchivesOfRun;
  /** What was last asked for. The operators follow between batches. */
  settings: ExecutionSettings;
  protected readonly job: LoadedJob;
  protected readonly context: RunContext;
  protected readonly invoking: Invocations;
  private readonly delivering: SinksOfRun;
  protected readonly posts: Posts;
  protected readonly scheduler = new Scheduler();
  protected readonly allTables: Table[];
  protected readonly control = new RunControl(this.scheduler);
  protected readonly store: Store;
  private readonly tally = new Totals();
  private flow: FlowWatch | null = null;
  protected cuts!: RunCuts;
  protected streams: SourceOperator[] = [];

  constructor(compiled: CompiledJob, options: RunOptions, isDraining = false) {
    const { params = {}, maxOperations = DEFAULT_MAX_OPERATIONS, shakeSeed } = options;
    if (!Number.isSafeInteger(maxOperations) || maxOperations < 1)
      throw new UsageError("The limit on operations must be a whole number");
    this.settings = firstSettings(options.settings);
    this.job = loadJob(compiled, params);
    this.settings = withInvocationSettings(this.job.plan, this.settings);
    this.allTables = this.job.plan.tables.map((plan) => new Table(plan));
    this.retained = new RetentionRing(options.retainBytes ?? 0, this.job.plan.groups);
    const { dataDir } = options;
    this.store =
      dataDir === undefined ? new VolatileStore(this.scheduler) : new DurableStore(dataDir, options, this.scheduler);
    const memory = new MemoryLimit(options.maxMemoryBytes);
    memory.count("tables", () =>
      [...this.allTables, ...this.queries.tables].reduce((sum, each) => sum + each.sizeBytes, 0),
    );
    memory.count("queries", () => this.queries.sizeBytes);
    this.context = {
      options,
      module: this.job.module,
      partition: OwnPartition.of(this.job.plan, options.partition),
      pool: new Pool(WORKER_SCRIPT, { compiled, params, maxOperations, shakeSeed } satisfies WorkerJob),
      clock: new JobClock(),
      durability: this.store,
      control: this.control,
      deployment: new Deployment({ compiled, params, maxOperations, job: this.job }, options, isDraining),
      stuckEvents: new StuckEvents(this.store),
      wakeups: this.scheduler,
      retention: this.retained,
      totals: this.tally.counts,
      aborts: new RunAborts(),
      maxOperations,
      settings: this.settings,
      startedAtMs: 0,
      memory,
      checkMemory: () => memory.check(),
      onFailedEvent: (event, cause) => this.posts.failed(event, cause),
    };
    this.posts = new Posts(this.job.plan, this.context);
    this.queries = new QueriesOfRun(this.job, this.context, () => {
      this.settings = { ...DEFAULT_QUERY_SETTINGS, ...this.settings };
    });
    const inputs = options.preview?.inputsFor(this.job.plan) ?? options.inputs ?? {};
    const feeds = bindInputs(this.job, this.posts.bind(inputs), (stream) => ({
      // Rows that wait in a snapshot may be read by other code later.
      unread: this.store.isDurable || options.archives?.length ? [] : this.queries.unreadFields(stream),
      threads: this.settings.threads,
      isDurable: this.store.isDurable,
    }));
    this.invoking = new Invocations(this.context, this.job.plan);
    this.archives = new ArchivesOfRun(this.context);
    this.delivering = new SinksOfRun(this.context);
    this.sinks = new SinkControl(this.delivering.runners, () => this.started);
    const opened = this.open(feeds);
    this.started = opened.then(() => {});
    // Whoever doesn't ask hears of it from `finished`.
    this.started.catch(() => {});
    this.finished = this.run(opened);
  }

  describe(): JobDescription {
    return describePlan(this.job.plan, this.queries.planned);
  }

  totals(): RunTotals {
    return this.tally.current;
  }

  /** Runs the code that wrote the log until it has replayed it, ahead of a redeploy. */
  protected abstract startDraining(compiled: CompiledJob, options: RunOptions): Run;

  /** Everything before the first step. No part may ask to be kept until the store is open. */
  private async open(feeds: Feeds): Promise<Operator[]> {
    const { context, allTables, store } = this;
    await store.open();
    await context.deployment.open(store, (compiled, options) => this.startDraining(compiled, options));
    if (this.job.plan.partitions !== undefined) keepPartition(store, context.partition);
    await context.stuckEvents.open(context.options.setAside);
    await context.options.onOpen?.(store);
    store.keep("totals", this.tally);
    store.keep("aborts", context.aborts);
    store.keep("clock", context.clock);
    const rowCounts = new RowCounts();
    if (context.options.onFlow) store.keep("row-counts", rowCounts);
    await this.applySettings();
    await this.invoking.open();
    await this.queries.open();
    context.startedAtMs = this.tally.start(store.recovered?.isFinished);
    await openTables(context, allTables, feeds);
    await this.queries.fillTables(feeds);
    const state = { tables: allTables, declaredTables: this.queries.tables };
    const wiring = wireOperators(context, this.job.plan, state, feeds, this.invoking);
    this.streams = wiring.operators.filter((operator) => operator instanceof SourceOperator);
    if (context.options.preview) tapOperators(wiring, context.options.preview);
    this.queries.attach(wiring);
    this.posts.attach(wiring);
    this.cuts = new RunCuts(context, wiring, this.queries, this.archives);
    for (const stream of this.streams) await stream.open();
    await this.delivering.open(wiring.sink, () => this.describe());
    await this.archives.open(wiring, () => this.describe());
    await store.begin();
    this.archives.start(store);
    await this.delivering.start(store);
    holdAtMemoryLimit(context, store);
    const { onFlow } = context.options;
    if (onFlow) this.flow = new FlowWatch(context, wiring, this.queries, this.delivering.runners, rowCounts, onFlow);
    this.scheduler.steps = this.flow?.steps ?? null;
    return wiring.operators;
  }

  private async run(opened: Promise<Operator[]>): Promise<RunTotals> {
    const { context, control, store } = this;
    try {
      const operators = await opened;
      if (control.isStopping) this.invoking.stop();
      const hasFinished = await control.run(operators, store, () =>
        context.settings === this.settings ? undefined : this.applySettings(),
      );
      control.barrier.end(hasFinished);
      this.queries.record();
      this.queries.end();
      await this.archives.flush();
      await store.end((await this.delivering.finish()) && hasFinished);
      await this.invoking.prune();
      const { refusal } = context.memory;
      if (refusal !== null && !hasFinished && !context.options.onMemoryLimit) throw new Error(refusal);
      return this.totals();
    } catch (error) {
      control.barrier.fail(error);
      await context.stuckEvents.noteFailure(error);
      throw error;
    } finally {
      this.posts.end();
      context.stuckEvents.close();
      this.queries.end();
      this.tally.stop();
      await Promise.all([
        this.flow?.end(),
        context.pool.close(),
        this.invoking.close(),
        this.delivering.close(),
        this.archives.close(),
        ...this.streams.map((stream) => stream.close()),
      ]).finally(() => store.close());
    }
  }

  private async applySettings(): Promise<void> {
    const { settings, context } = this;
    const needsWorkers = this.job.plan.groups.length > 0 && settings.strategy !== "serial";
    // Resting workers cost nothing, so a spell of `serial` leaves them be.
    if (needsWorkers) await context.pool.resize(settings.threads);
    context.settings = settings;
  }
}

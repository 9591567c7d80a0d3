import { availableParallelism, totalmem } from "node:os";
import { performance } from "node:perf_hooks";
import {
  DEFAULT_QUERY_SETTINGS,
  executionSettingsSchema,
  type ExecutionSettings,
  type InvocationRecord,
  type JobDescription,
  type RunTotals,
} from "@millrace/shared";
import type { CompiledJob } from "../compiler/compile-job.ts";
import { UsageError } from "../errors.ts";
import { Table } from "../state/table.ts";
import { Pool } from "../threads/pool.ts";
import { RetentionRing } from "../transactions/retention/retention-ring.ts";
import { bindInputs, type Feeds } from "./bind-inputs.ts";
import { describePlan } from "./describe-job.ts";
import { VOLATILE } from "./durability/volatile.ts";
import { withInvocationSettings } from "./invocation-options.ts";
import { Invocations } from "./invocations.ts";
import { JobClock } from "./job-clock.ts";
import { loadJob, type LoadedJob } from "./load-job.ts";
import { checkMemory } from "./memory-limit.ts";
import { QueriesOfRun } from "./queries/run-queries.ts";
import type { RunContext } from "./run-context.ts";
import type { Run, RunOptions, TableContents } from "./run-options.ts";
import { Scheduler } from "./scheduler.ts";
import { loadTable } from "./sources/load-table.ts";
import { SourceOperator } from "./sources/source-operator.ts";
import { contentsOf, reportChanges } from "./table-views.ts";
import { wireOperators } from "./wire-operators.ts";
import type { WorkerJob } from "./worker-main.ts";

const DEFAULT_BATCH_SIZE = 10_240;
const DEFAULT_MAX_OPERATIONS = 100_000;
/** Workers can't load TypeScript, so this names the built file whether it runs from `src` or from `dist`. */
const WORKER_SCRIPT = new URL("../../dist/runtime/worker-main.js", import.meta.url);

/** Builds a job and starts it. Throws a JobError or a UsageError before anything is read. */
export function startRun(compiled: CompiledJob, options: RunOptions = {}): Run {
  return new JobRun(compiled, options);
}

class JobRun implements Run {
  readonly finished: Promise<RunTotals>;
  readonly retained: RetentionRing;
  readonly queries: QueriesOfRun;
  /** What was last asked for. The operators follow between batches. */
  settings: ExecutionSettings;
  private readonly job: LoadedJob;
  private readonly context: RunContext;
  private readonly invoking: Invocations;
  private readonly scheduler = new Scheduler();
  private readonly allTables: Table[];
  private sources: SourceOperator[] = [];
  private isStopping = false;
  private seconds: () => number = () => 0;

  constructor(compiled: CompiledJob, options: RunOptions) {
    const { params = {}, maxOperations = DEFAULT_MAX_OPERATIONS, shakeSeed, maxMemoryBytes = totalmem() / 2 } = options;
    if (!Number.isSafeInteger(maxOperations) || maxOperations < 1)
      throw new UsageError("The limit on operations must be a whole number");
    this.settings = checkSettings(
      { strategy: "adaptive", threads: availableParallelism(), batchSize: DEFAULT_BATCH_SIZE },
      options.settings,
    );
    this.job = loadJob(compiled, params);
    this.settings = withInvocationSettings(this.job.plan, this.settings);
    this.allTables = this.job.plan.tables.map((plan) => new Table(plan));
    this.retained = new RetentionRing(options.retainBytes ?? 0, this.job.plan.groups);
    this.context = {
      options,
      module: this.job.module,
      pool: new Pool(WORKER_SCRIPT, { compiled, params, maxOperations, shakeSeed } satisfies WorkerJob),
      clock: new JobClock(),
      durability: VOLATILE,
      wakeups: this.scheduler,
      retention: this.retained,
      totals: {
        events: 0,
        rejected: 0,
        late: 0,
        committed: 0,
        aborted: 0,
        duplicates: 0,
        errors: 0,
        outputRows: 0,
        batches: 0,
      },
      maxOperations,
      settings: this.settings,
      startedAtMs: 0,
      checkMemory: () =>
        checkMemory([...this.allTables, ...this.queries.tables], this.queries.sizeBytes, maxMemoryBytes),
    };
    this.queries = new QueriesOfRun(this.job, this.context, () => {
      this.settings = { ...DEFAULT_QUERY_SETTINGS, ...this.settings };
    });
    const feeds = bindInputs(this.job, options.inputs ?? {}, (stream) => ({
      unread: this.queries.unreadFields(stream),
      threads: this.settings.threads,
    }));
    this.invoking = new Invocations(this.context, this.job.plan);
    this.finished = this.run(feeds);
  }

  describe(): JobDescription {
    return describePlan(this.job.plan, this.queries.planned);
  }

  totals(): RunTotals {
    return { ...this.context.totals, seconds: this.seconds() };
  }

  invocations(): InvocationRecord[] {
    return this.invoking.records;
  }

  progress(): number | null {
    const shares = this.sources.map(({ isFinished, progress }) => (isFinished ? 1 : (progress ?? NaN)));
    const mean = shares.reduce((sum, share) => sum + share, 0) / shares.length;
    return Number.isNaN(mean) ? null : mean;
  }

  tables(): TableContents[] {
    const all = [...this.allTables.map(contentsOf), ...this.queries.tables.map((table) => table.contents())];
    return all.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  reconfigure(settings: Partial<ExecutionSettings>): void {
    const checked = withInvocationSettings(this.job.plan, checkSettings(this.settings, settings));
    this.queries.checkSettings(checked);
    this.settings = checked;
    this.scheduler.now();
  }

  stop(): void {
    this.isStopping = true;
    this.context.clock.wasCutShort ||= this.sources.some(({ reader }) => !reader.hasEnded);
    for (const { reader } of this.sources) void reader.close();
    this.invoking.stop();
    this.scheduler.now();
  }

  private async run(feeds: Feeds): Promise<RunTotals> {
    const { context, allTables } = this;
    try {
      await this.applySettings();
      await this.invoking.open();
      if (this.queries.planned) await this.queries.load();
      const startedAtMs = (context.startedAtMs = performance.now());
      this.seconds = () => (performance.now() - startedAtMs) / 1000;
      for (const table of allTables) {
        const feed = feeds.get(table.plan);
        if (feed) await loadTable(table, feed, context.checkMemory);
        if (context.options.onChange) reportChanges(table, context.options.onChange);
      }
      await this.queries.fillTables(feeds);
      const state = { tables: allTables, declaredTables: this.queries.tables };
      const wiring = wireOperators(context, this.job.plan, state, feeds, this.invoking);
      const { operators } = wiring;
      this.queries.attach(wiring);
      this.sources = operators.filter((operator) => operator instanceof SourceOperator);
      if (this.isStopping) this.stop();
      await this.scheduler.run(operators, () =>
        context.settings === this.settings ? undefined : this.applySettings(),
      );
      this.queries.record();
      return this.totals();
    } finally {
      this.queries.hasEnded = true;
      const seconds = this.seconds();
      this.seconds = () => seconds;
      await Promise.all([
        context.pool.close(),
        this.invoking.close(),
        ...this.sources.map(({ reader }) => reader.close()),
      ]);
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

function checkSettings(current: ExecutionSettings, changes: Partial<ExecutionSettings> = {}): ExecutionSettings {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const checked = executionSettingsSchema.safeParse({ ...current, ...Object.fromEntries(given) });
  if (!checked.success) throw new UsageError(`The ${checked.error.issues[0].message}`);
  return checked.data;
}

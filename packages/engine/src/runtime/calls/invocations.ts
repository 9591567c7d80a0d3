import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { performance } from "node:perf_hooks";
import type { InvocationRecord, InvocationSettings } from "@millrace/shared";
import type { StampedRows } from "../../columns/batch.ts";
import { UsageError } from "../../errors.ts";
import { CallError } from "../../invocation/call-error.ts";
import { functionCaller, sqlCaller } from "../../invocation/caller.ts";
import { DatabaseSession, type DatabaseOptions } from "../../invocation/database-session.ts";
import { OWN_FILE } from "../../invocation/database.ts";
import { Invoker } from "../../invocation/invoker.ts";
import { Patience } from "../../invocation/patience.ts";
import { preparationNames } from "../../invocation/preparation-names.ts";
import { meanOf } from "../../invocation/simulated-round-trip.ts";
import type { InvokeNode, JobPlan } from "../../plan/plan.ts";
import { DATABASE_FOLDER } from "../durability/backup.ts";
import type { Operator } from "../operator.ts";
import { InvokeOperator } from "../operators/invoke-operator.ts";
import { LoggedCalls } from "../operators/logged-calls.ts";
import { ReceiptKeeping } from "../operators/receipt-keeping.ts";
import type { Port } from "../port.ts";
import { uncalled } from "../preview/hooks.ts";
import type { Queue, QueueOptions } from "../queue.ts";
import type { RunContext } from "../run-context.ts";
import { databaseOptionsOf } from "./invocation-options.ts";
import type { LatencyCounter } from "./latency-counter.ts";

const RECORD_EVERY_MS = 250;

/** What the invoke operators of one run have in common: its id, its database, and their records. */
export class Invocations {
  records: InvocationRecord[] = [];
  private readonly databaseOptions: DatabaseOptions;
  private runId: string;
  private readonly keepings: ReceiptKeeping[] = [];
  private readonly databasePatience = new Patience();
  /** The database's and each function's, since one that is silent says nothing of the others. */
  private readonly patiences = [this.databasePatience];
  private readonly invokers: { name: string; invoker: Invoker; latencies: LatencyCounter }[] = [];
  private session: DatabaseSession | undefined;
  private recordTimer: NodeJS.Timeout | undefined;
  /** A job with an invoke operator has all of them: see `withInvocationSettings`. */
  private readonly settings = (): InvocationSettings => this.context.settings as InvocationSettings;

  /** Throws a UsageError for bad options. */
  constructor(
    private readonly context: RunContext,
    private readonly plan: JobPlan,
  ) {
    this.databaseOptions = databaseOptionsOf(context.options);
    this.runId = context.options.runId ?? randomUUID();
  }

  /** Connects, if the job has any SQL, and runs its preparations. */
  async open(): Promise<void> {
    const { plan, databasePatience: patience } = this;
    const { givingUp } = patience;
    const { folder, jobId, disk } = this.context.durability;
    if (folder !== null) this.runId = jobId;
    const targets = plan.nodes.flatMap((node) => (node.kind === "invoke" ? [node.invocation.target] : []));
    const transactions = [...targets.filter((target) => target.kind === "sql"), ...plan.preparations];
    if (transactions.length === 0) return;
    const durableFolder = folder === null ? undefined : join(folder, DATABASE_FOLDER);
    if (durableFolder) await disk.makeFolder(durableFolder);
    const options = { ...this.databaseOptions, durableFolder };
    const session = (this.session = await DatabaseSession.create(options, this.settings, givingUp));
    this.keepDatabase(session);
    if (session.isOwn) this.context.durability.aroundBackup((to, copyTheRest) => this.backUp(session, to, copyTheRest));
    givingUp.listeners.add(() => void session.database.close());
    let step = "Can't use the database";
    patience.noteStart(0);
    try {
      await session.open(transactions.some(({ sql }) => sql.writes));
      step = "Can't prepare the database";
      for (const [at, name] of preparationNames(plan.preparations).entries())
        await session.prepare(plan.preparations[at], `${this.runId}/${name}`);
    } catch (error) {
      if (!givingUp.isRaised) throw error instanceof CallError ? new Error(`${step}: ${error.message}`) : error;
    }
    patience.noteEnd(0);
  }

  operator(node: InvokeNode, listen: (options: QueueOptions) => Queue, output: Port): Operator {
    const { context, settings } = this;
    const { target, result } = node.invocation;
    const patience = target.kind === "sql" ? this.databasePatience : new Patience();
    if (target.kind === "function") this.patiences.push(patience);
    const caller =
      target.kind === "sql"
        ? sqlCaller(target, result, node.inputs[0].fields, this.session as DatabaseSession)
        : functionCaller(
            context.options.preview ? uncalled(node.invocation) : target,
            result,
            settings,
            patience.givingUp,
          );
    const idPrefix = `${this.runId}:${context.deployment.callerId(node.name)}:`;
    const { wakeups } = context;
    const onStep = context.options.onCall?.bind(null, node.name);
    const invoker = new Invoker({ plan: node.invocation, idPrefix, caller, patience, settings, wakeups, onStep });
    this.recordTimer ??= setInterval(() => this.record(), RECORD_EVERY_MS);
    const prepare = (rows: StampedRows): StampedRows => {
      for (let row = 0; row < rows.length; row++) invoker.noteArrival(rows.arrivedMs[row]);
      return rows;
    };
    // Enough to fill every place in flight. More would only make a stop take longer.
    const capacity = (): number => settings().maxInFlight;
    const logged = context.durability.isDurable ? new LoggedCalls(context.durability, node, invoker) : null;
    if (logged && target.kind === "sql" && target.sql.writes) {
      this.keepings.push(new ReceiptKeeping(context, this.session as DatabaseSession, logged, node.name, idPrefix));
    }
    const operator = new InvokeOperator(context, node, invoker, logged, listen({ prepare, capacity }), output);
    this.invokers.push({ name: node.name, invoker, latencies: operator.latencies });
    return operator;
  }

  stop(): void {
    for (const patience of this.patiences) patience.startCounting();
  }

  /** For a run that has ended well. What isn't pruned now is pruned when it resumes. */
  async prune(): Promise<void> {
    if (this.keepings.length === 0) return;
    // The run won't wait for a database that has fallen silent.
    this.stop();
    this.databasePatience.noteStart(0);
    await Promise.allSettled(this.keepings.map((keeping) => keeping.prune()));
  }

  async close(): Promise<void> {
    clearInterval(this.recordTimer);
    this.record();
    for (const { givingUp } of this.patiences) givingUp.raise();
    await this.session?.database.close();
  }

  /** A URL that is left out by mistake would send reads and writes to a new, empty database. */
  private keepDatabase({ isOwn }: DatabaseSession): void {
    const restore = (saved: { isOwn: boolean }): void => {
      if (saved.isOwn || !isOwn) return;
      throw new UsageError(
        "The job has used a database of yours, and this run names none. Give it again, with --database",
      );
    };
    this.context.durability.keep("database", { save: () => ({ isOwn }), restore });
  }

  /** No write starts in between, so the database holds all that the copied log has replies to, and none that it doesn't allow. */
  private async backUp(session: DatabaseSession, folder: string, copyTheRest: () => Promise<void>): Promise<void> {
    const { durability, wakeups } = this.context;
    const writers = this.keepings.map(({ calls }) => calls);
    for (const calls of writers) calls.holds++;
    try {
      await copyTheRest();
      await durability.disk.makeFolder(join(folder, DATABASE_FOLDER));
      await session.copyTo(join(folder, DATABASE_FOLDER, OWN_FILE));
    } finally {
      for (const calls of writers) calls.holds--;
      wakeups.now();
    }
  }

  private record(): void {
    const { startedAtMs, options, wakeups } = this.context;
    const atMs = performance.now() - startedAtMs;
    this.records = this.invokers.map(({ name, invoker }, at) => {
      const measured = invoker.measurements();
      const before = this.records.at(at) ?? { calls: 0, atMs: 0 };
      return {
        operator: name,
        atMs,
        ...measured,
        simulatedRoundTripMs: measured.target === "sqlite" ? meanOf(this.databaseOptions.simulatedRoundTrip) : 0,
        throughput: (1000 * (measured.calls - before.calls)) / (atMs - before.atMs),
      };
    });
    try {
      this.records.forEach((record, at) => options.onInvocation?.(record, this.invokers[at].latencies.take()));
    } catch (error) {
      wakeups.fail(error);
    }
  }
}

import { performance } from "node:perf_hooks";
import type { ExecutionSettings } from "@millrace/shared";
import { noRows, type Position } from "../../columns/batch.ts";
import type { GroupPlan, PlanNode } from "../../plan/plan.ts";
import type { Table } from "../../state/table.ts";
import { AbortNotes } from "../../transactions/abort-notes.ts";
import { Adaptive, type Choice } from "../../transactions/adaptive/adaptive.ts";
import type { ExpiryGate } from "../../transactions/expiry-gate.ts";
import { GroupExecutor, type BatchResult } from "../../transactions/group-executor.ts";
import { MemberCosts } from "../../transactions/member-costs.ts";
import type { Progress } from "../../transactions/progress.ts";
import { BeforeImages } from "../../transactions/retention/before-images.ts";
import { timeOf, type TransactionBatch } from "../../transactions/transaction-batch.ts";
import type { Operator } from "../operator.ts";
import type { Port } from "../port.ts";
import type { Queue } from "../queue.ts";
import { reportError, type RunContext } from "../run-context.ts";
import { EventWatch } from "../stuck-events/event-watch.ts";
import { setsTransactionAside } from "../stuck-events/set-transaction-aside.ts";
import { BatchPlanner } from "./batch-planner.ts";
import { measureBatch } from "./batch-record.ts";

export interface GroupWiring {
  readonly index: number;
  readonly plan: GroupPlan;
  readonly tables: readonly Table[];
  readonly gates: readonly ExpiryGate[];
  /** One for each member after those with a gate. */
  readonly queues: readonly Queue[];
  /** The ports of the members' transact and expired nodes. */
  readonly ports: ReadonlyMap<PlanNode, Port>;
}

/** The transact operators that share tables, run as one. */
export class TransactOperator implements Operator {
  /** Null unless it has several members, and the run's flow is watched. */
  readonly costs: MemberCosts | null;
  private readonly planner: BatchPlanner;
  private readonly executor: GroupExecutor;
  private readonly watch: EventWatch;
  private adaptive: Adaptive | null = null;
  /** After an expiry cut a batch short the next is at most twice as long, so that what is thrown away stays linear. */
  private lengthLimit = Infinity;
  /** What `adaptive` left of a batch. It runs by itself, or every later batch would straddle two inputs and be copied. */
  private leftOver = 0;
  private previousEndMs: number | null = null;

  constructor(
    private readonly context: RunContext,
    private readonly group: GroupWiring,
  ) {
    this.planner = new BatchPlanner(context, group.gates, group.queues);
    this.watch = new EventWatch(context, `transact:${group.plan.members[0].name}`);
    const { members } = group.plan;
    this.costs = context.options.onFlow && members.length > 1 ? new MemberCosts(members.length) : null;
    this.executor = new GroupExecutor({
      ...group,
      costs: this.costs,
      pool: context.pool,
      maxOperations: context.maxOperations,
      shakeSeed: context.options.shakeSeed,
      onError: ({ member, batch, transaction, failure, declaredAt }) => {
        const [rows, row] = [batch.inputs[batch.member[transaction]], batch.row[transaction]];
        reportError(context, { operator: member.name, fields: member.eventFields, rows, row, declaredAt }, failure);
      },
    });
    this.executor.committer.aborts = members.map(({ name }) => context.aborts.of(name));
  }

  get progress(): Progress {
    return this.executor.committer.progress;
  }

  get isFinished(): boolean {
    return [...this.group.ports.values()].every(({ isClosed }) => isClosed);
  }

  step(): boolean {
    const ports = [...this.group.ports];
    if (ports.every(([, port]) => port.hasRoom) && this.planner.isDue()) {
      this.runBatch();
      return true;
    }
    const { frontier } = this.planner;
    if (!ports.some(([, port]) => port.isBehind(frontier))) return false;
    for (const [node, port] of ports) port.emit(noRows(node.fields), frontier);
    if (frontier.time < Infinity) this.releaseMemory(frontier);
    return true;
  }

  private runBatch(): void {
    const { context, planner, group, watch } = this;
    const number = this.progress.transactions;
    const isSuspect = watch.isSuspect(number);
    const choice = this.choose(isSuspect ? "serial" : context.settings.strategy);
    const whole = Math.min(this.leftOver || planner.waiting, context.settings.batchSize);
    const limit = this.adaptive && group.gates.length === 0 ? whole : context.settings.batchSize;
    const batch = planner.plan(Math.min(limit, this.lengthLimit, choice.maxTransactions, watch.limitAt(number)));
    if (batch.length === 0) throw new Error("A batch was due, but no transaction could be ordered");
    if (isSuspect && setsTransactionAside(context, watch, group, batch, this.progress))
      return void planner.consume(batch, 1);
    const images =
      context.retention.capacityBytes > 0 ? new BeforeImages(group.tables, timeOf(batch, 0), batch.length) : null;
    const abortsWanted = context.options.abortsWanted?.();
    this.executor.committer.abortNotes = abortsWanted ? new AbortNotes(abortsWanted) : null;
    const cpuBefore = choice.isMeasured ? process.cpuUsage() : null;
    const result = watch.during(number, batch.length, () =>
      this.executor.execute(batch, choice.strategy, images, choice),
    );
    this.adaptive?.observe(result, cpuBefore ? cpuMsSince(cpuBefore) : Infinity);
    this.leftOver = Math.max(0, whole - result.length);
    if (group.gates.length > 0)
      this.lengthLimit = 2 * (result.length < batch.length ? result.length : this.lengthLimit);

    const expired = planner.consume(batch, result.length);
    const { frontier } = planner;
    group.plan.members.forEach((member, at) => {
      if (member.node) group.ports.get(member.node)?.emit(result.outputs[at], frontier);
      if (member.expired) group.ports.get(member.expired)?.emit(expired[at], frontier);
    });
    this.releaseMemory(frontier.time < Infinity ? frontier : { time: timeOf(batch, result.length - 1) });
    this.account(batch, result, choice.decision, images);
  }

  private choose(
    strategy: ExecutionSettings["strategy"],
  ): Omit<Choice, "decision"> & { decision: Choice["decision"] | null } {
    const { threads } = this.context.settings;
    if (strategy !== "adaptive") {
      this.adaptive = null;
      return { strategy, maxTransactions: Infinity, limitMs: Infinity, isMeasured: false, decision: null };
    }
    if (this.adaptive?.threads !== threads) this.adaptive = new Adaptive(threads);
    return this.adaptive.choose();
  }

  private releaseMemory({ time }: Pick<Position, "time">): void {
    for (const table of this.group.tables) table.endBatch(time);
    this.context.checkMemory();
  }

  private account(
    batch: TransactionBatch,
    result: BatchResult,
    decision: Choice["decision"] | null,
    images: BeforeImages | null,
  ): void {
    const { totals, retention, options, startedAtMs, maxOperations } = this.context;
    const { length, durationMs, errors } = result;
    const id = ++totals.batches;
    totals.committed += result.committed;
    totals.aborted += result.aborted;
    totals.duplicates += result.duplicates;
    if (images)
      retention.add({
        id,
        group: this.group.index,
        maxOperations,
        batch: { ...batch, length },
        images,
        durationMs,
        errors,
      });
    options.onTransacted?.({
      id,
      group: this.group,
      batch: { ...batch, length },
      first: this.progress.transactions - result.transactions,
      transactions: this.progress.transactions,
      aborts: this.executor.committer.abortNotes,
      images,
      maxOperations,
    });
    const endMs = performance.now();
    const operators = this.group.plan.members.map(({ name }) => name);
    const previousEndMs = this.previousEndMs ?? startedAtMs;
    this.previousEndMs = endMs;
    options.onBatch?.(
      ...measureBatch({ id, operators, batch, result, decision, runStartMs: startedAtMs, previousEndMs, endMs }),
    );
  }
}

function cpuMsSince(before: NodeJS.CpuUsage): number {
  const { user, system } = process.cpuUsage(before);
  // Where the system counts in coarse steps a short batch reads as zero, which says nothing.
  return (user + system) / 1000 || Infinity;
}

import { performance } from "node:perf_hooks";
import { DEFAULT_QUERY_SETTINGS, type ExecutionSettings } from "@millrace/shared";
import { OperatorScheduler } from "../../query/scheduling/operator-scheduler.ts";
import type { Operator } from "../operator.ts";
import type { RunContext } from "../run-context.ts";
import type { Amendments } from "./amendments.ts";
import type { KernelOperator } from "./kernel-operator.ts";
import { OperatorGraph, type JobSide } from "./operator-graph.ts";
import type { PlannedQueries } from "./planning/describe-queries.ts";
import type { Border, QueryContext } from "./query-context.ts";
import { QueryMeter } from "./query-meter.ts";
import { closeUnread, settleEnds } from "./run-on.ts";
import type { Resumption } from "./saving/restore-plan.ts";
import { saveGraph } from "./saving/save-network.ts";
import type { SavedQueries } from "./saving/saved-queries.ts";

/*
 * All of a job's queries, as one operator of the job.
 *
 *   streams, tables ─▶ Inlet ═▶ KernelOperator ═▶ KernelOperator ═▶ Outlet ─▶ the sink, or other operators
 *                                            ╚══▶ KernelOperator ═▶ Outlet ─▶
 *
 * Each step lets in what has arrived, and then runs the operators that the scheduler chooses for about one quantum. An
 * operator is looked at only when one of its queues has changed or the clock has moved.
 */

const RECORD_MS = 250;

export class QueryNetwork implements Operator, QueryContext {
  settings: QueryContext["settings"];
  readonly meter: QueryMeter;
  readonly graph: OperatorGraph;
  start: number | null = null;
  latest = -Infinity;
  private readonly scheduler = new OperatorScheduler<KernelOperator>();
  private readonly primed = new Set<Border>();
  private running: KernelOperator | null = null;
  private followed: ExecutionSettings;
  private hasClosed = false;
  /** The plan has changed, and the operators have yet to follow. */
  private isStale = true;

  constructor(
    private readonly run: RunContext,
    private readonly planned: PlannedQueries,
    private readonly job: JobSide,
    private readonly amendments: Amendments,
    resumed?: Resumption,
  ) {
    this.followed = run.settings;
    this.settings = { ...DEFAULT_QUERY_SETTINGS, ...run.settings };
    this.meter = new QueryMeter(performance.now() - run.startedAtMs);
    this.graph = new OperatorGraph(this, run, planned, job);
    this.graph.follow(resumed);
    this.start = resumed?.start ?? null;
    this.followPlan();
  }

  get isFinished(): boolean {
    return !this.isStale && this.graph.outlets.every(({ isClosed }) => isClosed);
  }

  get preview(): QueryContext["preview"] {
    return this.run.options.preview;
  }

  get wasCutShort(): boolean {
    return this.run.clock.wasCutShort;
  }

  /** Makes and removes operators to match the plan. From within an operator's callback, it waits for the next step. */
  followPlan(): void {
    this.isStale = this.running !== null;
    this.run.wakeups.now();
    if (this.isStale) return;
    if (this.amendments.settle()) this.graph.removeLeavers();
    this.graph.follow();
    this.scheduler.setOperators(this.graph.operators);
    this.offerAll();
  }

  offer(operator: KernelOperator): void {
    if (operator !== this.running && !this.scheduler.has(operator) && operator.isReady) this.scheduler.offer(operator);
  }

  prime(border: Border): void {
    this.primed.add(border);
  }

  noteClosed(): void {
    this.hasClosed = true;
  }

  step(): boolean {
    const { graph, scheduler, run } = this;
    if (!this.amendments.settle()) return false;
    if (this.isStale) this.followPlan();
    this.followJob();
    for (const border of [...graph.inlets, ...graph.outlets]) this.prime(border);
    let hasWorked = this.pump();
    if (graph.mergeSettled() || graph.removeLeavers()) this.followPlan();
    let nowMs = performance.now();
    if (run.clock.hasStopped) this.approachEnd(nowMs);

    const { quantumMs } = this.settings;
    scheduler.review(nowMs, this.settings);
    for (const endMs = nowMs + quantumMs; nowMs < endMs && (this.running = scheduler.take());) {
      const operator = this.running;
      nowMs = operator.run(nowMs, nowMs + quantumMs);
      this.running = null;
      this.offer(operator);
      this.pump();
      hasWorked = true;
    }
    if (hasWorked) run.checkMemory();
    if (nowMs - run.startedAtMs >= this.meter.sinceMs + RECORD_MS) this.record();
    if (run.options.onQueries) run.wakeups.at(run.startedAtMs + this.meter.sinceMs + RECORD_MS);
    hasWorked ||= this.hasClosed;
    this.hasClosed = false;
    return hasWorked;
  }

  save(): Pick<SavedQueries, "start" | "operators" | "queries" | "outputs"> {
    if (this.isStale || this.planned.plan.leaving.size > 0) this.followPlan();
    return { start: this.start, ...saveGraph(this.graph, this.planned), outputs: this.job.outputs.save() };
  }

  record(): void {
    const measured = this.meter.takeRecord(performance.now() - this.run.startedAtMs, this.settings.scheduler);
    if (this.graph.outlets.length > 0) this.run.options.onQueries?.(...measured);
  }

  private followJob(): void {
    const { clock, settings } = this.run;
    const [start, latest] = [this.start ?? clock.start, clock.latest];
    if (start === this.start && latest === this.latest && settings === this.followed) return;
    if (settings !== this.followed) this.settings = { ...DEFAULT_QUERY_SETTINGS, ...settings };
    [this.start, this.latest, this.followed] = [start, latest, settings];
    this.offerAll();
  }

  private offerAll(): void {
    for (const operator of this.graph.operators) this.offer(operator);
  }

  private pump(): boolean {
    let hasWorked = false;
    for (const border of this.primed) {
      this.primed.delete(border);
      hasWorked = border.pump() || hasWorked;
    }
    return hasWorked;
  }

  private approachEnd(nowMs: number): void {
    const { producers, operators, outlets } = this.graph;
    // Without a single element the clock never started, and there is no instant to report.
    if (this.start === null) for (const outlet of outlets) outlet.close();
    else {
      settleEnds(producers, this.latest, !this.wasCutShort);
      for (const operator of operators) operator.closeIfDone(nowMs);
    }
    closeUnread(producers, nowMs);
    for (const inlet of this.graph.inlets) this.prime(inlet);
    this.pump();
    this.offerAll();
  }
}

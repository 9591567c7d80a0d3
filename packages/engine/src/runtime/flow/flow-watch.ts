import { performance } from "node:perf_hooks";
import { ON_TIME_MS, type Flow } from "@millrace/shared";
import type { SinkRunner } from "../../connectors/outbox/sink-runner.ts";
import type { KernelOperator } from "../queries/kernel-operator.ts";
import type { QueriesOfRun } from "../queries/queries-of-run.ts";
import type { RunContext } from "../run-context.ts";
import { SourceOperator } from "../sources/source-operator.ts";
import type { Wiring } from "../wiring/wire-operators.ts";
import { flowBetween } from "./flow-between.ts";
import { jobMeters } from "./job-meters.ts";
import type { Meter, NodeReading, Reading, StateTimes } from "./meter.ts";
import { OutputMeters } from "./output-meters.ts";
import { queryMeter } from "./query-meters.ts";
import type { RowCounts } from "./row-counts.ts";
import { StepClock } from "./step-clock.ts";

const LOOK_EVERY_MS = 25;
const READ_EVERY_MS = 250;
const SPAN_MS = 3000;

/** Measures a run's flow. Who is blocked or waiting is sampled on a timer, so that no row and no queue pays for it. */
export class FlowWatch {
  readonly steps = new StepClock();
  private readonly ownMeters: Meter[];
  private readonly outputs: OutputMeters;
  private readonly sources: SourceOperator[];
  private metered: { plan: readonly KernelOperator[] | null; all: (Meter & StateTimes)[] } = { plan: null, all: [] };
  private lookedAtMs = performance.now();
  private keptUpMs = 0;
  private readonly first: Reading;
  private readonly recent: Reading[];
  private readonly timer = setInterval(() => this.tick(), LOOK_EVERY_MS).unref();

  constructor(
    private readonly context: RunContext,
    wiring: Wiring,
    private readonly queries: QueriesOfRun,
    runners: readonly SinkRunner[],
    private readonly rowCounts: RowCounts,
    private readonly onFlow: (flow: Flow) => void,
  ) {
    this.ownMeters = jobMeters(wiring, this.steps);
    this.outputs = new OutputMeters(wiring, this.steps, runners);
    this.sources = wiring.operators.filter((operator) => operator instanceof SourceOperator);
    rowCounts.follow(() => this.meters);
    this.first = this.read();
    this.recent = [this.first];
  }

  /** Reports the whole run. A listener that throws makes it reject, so that the rest of the run is still closed. */
  end(): Promise<void> {
    clearInterval(this.timer);
    this.look();
    return Promise.resolve(flowBetween(this.first, this.read(), true)).then(this.onFlow);
  }

  private tick(): void {
    const { recent } = this;
    this.look();
    if (this.lookedAtMs < recent[recent.length - 1].atMs + READ_EVERY_MS) return;
    const reading = this.read();
    recent.push(reading);
    while (recent[1].atMs <= reading.atMs - SPAN_MS) recent.shift();
    try {
      this.onFlow(flowBetween(recent[0], reading, false));
    } catch (error) {
      this.context.wakeups.fail(error);
    }
  }

  /** They follow the queries that come and go. */
  private get meters(): (Meter & StateTimes)[] {
    const { metered, queries } = this;
    const plan = queries.kernelOperators;
    if (plan === metered.plan) return metered.all;
    const names = queries.list().map(({ name }) => name);
    const all = [...this.ownMeters, ...plan.map(queryMeter), ...this.outputs.meters(names)].map((meter) => {
      const { blockedMs = 0, waitingMs = 0, fullMs = 0 } = metered.all.find(({ id }) => id === meter.id) ?? {};
      return { ...meter, blockedMs, waitingMs, fullMs };
    });
    this.metered = { plan, all };
    this.rowCounts.keepOnly(all);
    return all;
  }

  private look(): void {
    const passedMs = performance.now() - this.lookedAtMs;
    this.lookedAtMs += passedMs;
    if (this.isKeepingUp) this.keptUpMs += passedMs;
    for (const meter of this.meters) {
      if (meter.isBlocked?.()) meter.blockedMs += passedMs;
      if (!meter.isWaiting?.()) continue;
      meter.waitingMs += passedMs;
      if (meter.isFull?.()) meter.fullMs += passedMs;
    }
  }

  private get isKeepingUp(): boolean {
    if (this.context.control.isPaused) return true;
    const open = this.sources.filter(({ isFinished }) => !isFinished);
    if (open.length === 0 || open.some(({ delayMs }) => delayMs === null || delayMs > ON_TIME_MS)) return false;
    // The queries' queues can take in many seconds of a slow input before its source feels it.
    const isLate = ({ oldestArrivalMs }: KernelOperator): boolean =>
      oldestArrivalMs > 0 && oldestArrivalMs < this.lookedAtMs - ON_TIME_MS;
    return !this.queries.kernelOperators.some((operator) => operator.isReady && isLate(operator));
  }

  private read(): Reading {
    this.outputs.shareOutTime();
    const nodes = this.meters.map((meter) => {
      const { id, setsTime = false, blockedMs, waitingMs, fullMs } = meter;
      const node: NodeReading = { ...this.rowCounts.countsOf(meter), setsTime, blockedMs, waitingMs, fullMs };
      return [id, node] as const;
    });
    return {
      atMs: this.lookedAtMs,
      idleMs: performance.eventLoopUtilization().idle,
      operatorsMs: this.steps.totalMs,
      keptUpMs: this.keptUpMs,
      latest: this.context.clock.latest,
      nodes: new Map(nodes),
    };
  }
}

/*
 * Rows wait in queues between operators, so at most moments a table is ahead of the queries and archives that follow
 * it. A cut therefore holds the inputs at the end of the current instant, and lets the job work off what it has:
 *
 *   inputs ──┤ held from time T ├──▶ tables ──▶ queries ──▶ archives       all come to rest at T − 1
 *
 * The job is at work for all of that time. An instant that doesn't end is cut where it stands.
 */
import { performance } from "node:perf_hooks";
import type { Operator, Wakeups } from "../operator.ts";
import type { Port } from "../port.ts";
import { PortHold } from "./port-hold.ts";

/** Longer than an operator lingers over a batch that isn't full. */
const SETTLING_MS = 2;
/** How long a job may be idle before the cut gives up on the end of the instant, if no input is known to be coming. */
const SILENCE_MS = 50;
/** How long the cut waits for inputs to reach the end of the instant, and then for a stalled database or sink. */
const PATIENCE_MS = 2000;

/** Where rows enter a job. */
export interface Entrances {
  readonly sources: readonly Port[];
  readonly ticks: readonly Port[];
  /** More input is on its way, as from a file. */
  expectsInput(): boolean;
  /** Some operator waits for an archive to take its rows. */
  isBackedUp(): boolean;
}

export interface CutRequest {
  /** Whether it is worth waiting for the instant to end. */
  readonly wantsInstant: boolean;
  /** Called between two rounds. */
  take(isAligned: boolean): void;
  fail(error: unknown): void;
}

interface Barrier {
  readonly requests: readonly CutRequest[];
  readonly time: number;
  readonly sinceMs: number;
  workedAtMs: number;
  /** Null while the inputs are still on their way to `time`. */
  hasReached: boolean | null;
}

export class CutBarrier {
  private waiting: CutRequest[] = [];
  private barrier: Barrier | null = null;
  private entrances: Entrances = { sources: [], ticks: [], expectsInput: () => false, isBackedUp: () => false };
  /** Once the run has ended, it answers each request at once. */
  private answer: ((request: CutRequest) => void) | null = null;

  constructor(private readonly wakeups: Wakeups) {}

  /** Rows are in no queue then, so no snapshot may be cut. */
  get isHolding(): boolean {
    return this.barrier !== null;
  }

  private get ports(): Port[] {
    return [...this.entrances.sources, ...this.entrances.ticks];
  }

  attach(entrances: Entrances): void {
    this.entrances = entrances;
  }

  request(request: CutRequest): void {
    if (this.answer) return this.answer(request);
    this.waiting.push(request);
    this.wakeups.now();
  }

  beforeRound(): void {
    if (this.barrier || this.waiting.length === 0) return;
    const open = this.ports.filter(({ isClosed }) => !isClosed);
    const time = Math.max(...open.map(({ frontier }) => Math.floor(frontier.time))) + 1;
    for (const port of open) port.hold = new PortHold(port, { time, order: -Infinity });
    const nowMs = performance.now();
    this.barrier = { requests: this.waiting.splice(0), time, sinceMs: nowMs, workedAtMs: nowMs, hasReached: null };
  }

  afterRound(worked: boolean, startedAtMs: number, operators: readonly Operator[]): void {
    const { barrier } = this;
    if (!barrier) return;
    if (worked) barrier.workedAtMs = performance.now();
    if (barrier.hasReached === null) this.awaitInstant(barrier, startedAtMs);
    if (worked || barrier.hasReached === null) return;
    const isBusy = operators.some((operator) => operator.isBusy) || this.entrances.isBackedUp();
    const dueMs = barrier.workedAtMs + (isBusy ? PATIENCE_MS : SETTLING_MS);
    if (startedAtMs < dueMs) return this.wakeups.at(dueMs);
    for (const request of barrier.requests) request.take(barrier.hasReached && !isBusy);
    this.lift();
  }

  /** The run takes no more steps. */
  end(hasFinished: boolean): void {
    this.close((request) => request.take(hasFinished));
  }

  /** It may have failed in mid-batch, so its state is no cut. */
  fail(error: unknown): void {
    this.close((request) => request.fail(error));
  }

  private close(answer: (request: CutRequest) => void): void {
    this.answer = answer;
    for (const request of [...(this.barrier?.requests ?? []), ...this.waiting.splice(0)]) answer(request);
    this.lift();
  }

  private awaitInstant(barrier: Barrier, nowMs: number): void {
    const { entrances } = this;
    const hasReached = entrances.sources.every(({ frontier }) => frontier.time >= barrier.time);
    const silentAtMs = entrances.expectsInput() || entrances.isBackedUp() ? Infinity : barrier.workedAtMs + SILENCE_MS;
    const dueMs = Math.min(barrier.sinceMs + PATIENCE_MS, silentAtMs);
    if (!hasReached && nowMs < dueMs && barrier.requests.some(({ wantsInstant }) => wantsInstant))
      return this.wakeups.at(dueMs);
    barrier.hasReached = hasReached;
    if (!hasReached) for (const port of this.ports) port.hold?.shut();
  }

  private lift(): void {
    this.barrier = null;
    for (const port of this.ports) {
      port.hold?.release();
      port.hold = null;
    }
    this.wakeups.now();
  }
}

import { predictInvocation } from "@millrace/shared";
import type { FixedScheme, InvocationRecord, InvocationSettings, InvocationTimes } from "@millrace/shared";
import type { InvocationPlan } from "../plan/invocation-plan.ts";
import { AdaptiveScheme } from "./adaptive-scheme.ts";
import { MovingMean } from "./averages.ts";
import { CallError } from "./call-error.ts";
import { orderingKey, type Caller } from "./caller.ts";
import { Dispatcher, type OrderingKey, type Ticket } from "./dispatcher.ts";
import type { Patience } from "./patience.ts";
import { failedResult, type ResultValues } from "./results.ts";

/** An event on its way through an invoke operator. */
export interface Call {
  /** Counts the operator's events from 0. */
  readonly number: number;
  readonly event: Readonly<Record<string, unknown>>;
  readonly time: number;
  readonly order: number;
  readonly arrivedMs: number;
  /** Set when the call has ended, in success or failure. */
  result: ResultValues | null;
  failure: CallError | null;
}

export type CallStep = "started" | "answered" | "released";

/** Stands between the dispatcher and the calls of a durable run. */
export interface CallGate {
  /** The gate will `call` this ticket, or `finish` it with an answer that it knows. */
  start(ticket: Ticket<Call>): void;
  /** The gate will `finish` this ticket. */
  answer(ticket: Ticket<Call>, result: ResultValues, failure: CallError | null): void;
}

export interface InvokerSetup {
  readonly plan: InvocationPlan;
  /** With the event's number after it, this is a call's id. */
  readonly idPrefix: string;
  readonly caller: Caller;
  readonly patience: Patience;
  readonly settings: () => InvocationSettings;
  readonly wakeups: { now(): void; fail(error: unknown): void };
  readonly onStep?: (step: CallStep, call: Call) => void;
}

/** The calls of one invoke operator: it runs them under the scheme in force, and measures i and t. */
export class Invoker {
  readonly dispatcher = new Dispatcher<Call>((ticket) => (this.gate ? this.gate.start(ticket) : this.call(ticket)));
  gate: CallGate | null = null;
  private readonly adaptive = new AdaptiveScheme();
  private readonly interval = new MovingMean();
  private readonly transaction = new MovingMean();
  private lastArrivalMs = -Infinity;
  private calls = 0;
  private failed = 0;

  constructor(readonly setup: InvokerSetup) {}

  noteArrival(arrivedMs: number): void {
    // A row that the end of the input has caused never arrived.
    if (arrivedMs === Infinity) return;
    // Merged streams don't come in the order of their arrival.
    const gapMs = Math.max(0, arrivedMs - this.lastArrivalMs);
    this.lastArrivalMs = Math.max(arrivedMs, this.lastArrivalMs);
    if (gapMs === Infinity) return;
    this.interval.add(gapMs);
    this.adaptive.noteGap(gapMs);
  }

  /** Whether the first of this many waiting events may be admitted. */
  hasRoom(waiting: number): boolean {
    const settings = this.setup.settings();
    if (settings.scheme === "adaptive") this.adaptive.noteBacklog(waiting);
    return this.dispatcher.hasRoom(this.schemeUnder(settings), settings);
  }

  admit(call: Call): void {
    const { plan, idPrefix } = this.setup;
    let key: OrderingKey | null = null;
    try {
      if (plan.key && !call.result && !call.failure)
        key = orderingKey(plan.key, call.event, { id: idPrefix + call.number, time: call.time });
    } catch (error) {
      call.failure = error as CallError;
    }
    this.dispatcher.admit(call, key);
  }

  call(ticket: Ticket<Call>): void {
    const { plan, idPrefix, caller, patience, settings, wakeups } = this.setup;
    const { call, number } = ticket;
    const end = (result: ResultValues, failure: CallError | null): void => {
      if (this.gate) this.gate.answer(ticket, result, failure);
      else this.finish(ticket, result, failure);
      wakeups.now();
    };
    this.setup.onStep?.("started", call);
    patience.noteStart(caller.roundTripMs());
    const answer = call.failure
      ? Promise.reject(call.failure)
      : caller.call(call.event, { id: idPrefix + number, time: call.time }, number);
    answer.then(
      ({ value, transactionMs }) => {
        patience.noteEnd(transactionMs + caller.roundTripMs());
        this.transaction.add(transactionMs);
        if (settings().scheme === "adaptive") this.adaptive.noteCall(this.transaction.value + caller.roundTripMs());
        end(value, null);
      },
      (error: unknown) => {
        if (!(error instanceof CallError)) return wakeups.fail(error);
        patience.noteEnd(error.kind === "permanent" ? 0 : null);
        end(failedResult(plan.result, error.message), error);
      },
    );
  }

  finish(ticket: Ticket<Call>, result: ResultValues, failure: CallError | null): void {
    ticket.call.result = result;
    ticket.call.failure = failure;
    this.setup.onStep?.("answered", ticket.call);
    this.calls++;
    if (failure) this.failed++;
    this.dispatcher.finish(ticket);
  }

  measurements(): Omit<InvocationRecord, "operator" | "atMs" | "throughput" | "simulatedRoundTripMs"> {
    const { adaptive, calls, failed } = this;
    const { inFlight, queueDepth, peakInFlight, peakQueueDepth, outOfOrder } = this.dispatcher;
    const { target, retrier } = this.setup.caller;
    const settings = this.setup.settings();
    const times = this.times();
    return {
      target,
      scheme: this.schemeUnder(settings),
      reason: settings.scheme === "adaptive" ? adaptive.reason : null,
      switches: adaptive.switches,
      times,
      prediction: times && predictInvocation(calls, times),
      inFlight,
      queueDepth,
      peakInFlight,
      peakQueueDepth,
      calls,
      failed,
      retries: retrier.retries,
      outOfOrder,
      breaker: retrier.breaker.state,
    };
  }

  private schemeUnder({ scheme }: InvocationSettings): FixedScheme {
    return scheme === "adaptive" ? this.adaptive.scheme : scheme;
  }

  private times(): InvocationTimes | null {
    const { interval, transaction } = this;
    if (interval.count === 0 || transaction.count === 0) return null;
    return {
      intervalMs: interval.value,
      transactionMs: transaction.value,
      roundTripMs: this.setup.caller.roundTripMs(),
    };
  }
}

import { performance } from "node:perf_hooks";
import type { StampedRows } from "../../columns/batch.ts";
import { isPacked, pack, valueAt, type Column } from "../../columns/rows.ts";
import { CallError } from "../../invocation/call-error.ts";
import type { Call, Invoker } from "../../invocation/invoker.ts";
import type { InvokeNode } from "../../plan/plan.ts";
import { LatencyCounter } from "../calls/latency-counter.ts";
import type { Operator } from "../operator.ts";
import type { Port } from "../port.ts";
import type { Queue } from "../queue.ts";
import { reportError, type FailedEvent, type RunContext } from "../run-context.ts";
import { EventWatch, SET_ASIDE } from "../stuck-events/event-watch.ts";
import type { LoggedCalls } from "./logged-calls.ts";

/** Calls get under way, and replies are read, before more than this many are started. */
const CALLS_PER_STEP = 1024;

/**
 * Hands events to an Invoker, and emits those whose results it has released. Time doesn't pass the oldest call that
 * is unanswered. Results are emitted even without room, since only a bounded number can be under way.
 */
export class InvokeOperator implements Operator {
  readonly latencies = new LatencyCounter();
  private readonly watch: EventWatch;

  /** @param logged null unless the run is durable. */
  constructor(
    private readonly context: RunContext,
    private readonly node: InvokeNode,
    private readonly invoker: Invoker,
    private readonly logged: LoggedCalls | null,
    private readonly input: Queue,
    private readonly output: Port,
  ) {
    this.watch = new EventWatch(context, `invoke:${node.name}`);
  }

  get isBusy(): boolean {
    return this.invoker.dispatcher.inFlight > 0 && !this.invoker.setup.patience.givingUp.isRaised;
  }

  get isFinished(): boolean {
    return this.output.isClosed;
  }

  step(): boolean {
    const { invoker, input, output, logged } = this;
    const replied = logged?.takeReplies(CALLS_PER_STEP, () => output.hasRoom && this.admitOne()) ?? false;
    const admitted = output.hasRoom && !logged?.isReplaying && this.admit();
    for (const ticket of logged?.takeSendable(invoker.dispatcher.admitted + input.length) ?? []) {
      this.underWatch(ticket.call, this.hasCode, () => invoker.call(ticket));
    }
    const calls = invoker.dispatcher.takeReleased();
    logged?.noteReleased(calls);
    if (invoker.setup.onStep) for (const call of calls) invoker.setup.onStep("released", call);
    const { time, order } = invoker.dispatcher.oldestUnfinished ?? input.head;
    if (calls.length === 0 && !output.isBehind({ time, order })) return admitted || replied;
    const rows = this.rowsOf(calls);
    this.reportFailures(calls, rows);
    if (this.context.options.onInvocation) this.latencies.add(rows.arrivedMs, performance.now());
    output.emit(rows, { time, order });
    return true;
  }

  private get hasCode(): boolean {
    const { target } = this.node.invocation;
    return target.kind === "function" || target.values !== null;
  }

  private admit(): boolean {
    const { invoker, input } = this;
    let count = 0;
    for (; count < CALLS_PER_STEP && input.length > 0 && invoker.hasRoom(input.length); count++) this.admitOne();
    return count > 0;
  }

  private admitOne(): boolean {
    const { invoker, input, node } = this;
    if (input.length === 0) return false;
    const { rows, from } = input.firstPart;
    const event: Record<string, unknown> = {};
    node.inputs[0].fields.forEach(({ name, type }, at) => (event[name] = valueAt(type, rows.columns[at], from)));
    input.drop(1);
    const call: Call = {
      number: invoker.dispatcher.admitted,
      event: Object.freeze(event),
      time: rows.time[from],
      order: rows.order[from],
      arrivedMs: rows.arrivedMs[from],
      result: null,
      failure: null,
    };
    this.logged?.noteAdmitted(call);
    if (this.logged) this.underWatch(call, node.invocation.key !== null, () => invoker.admit(call));
    else invoker.admit(call);
    return true;
  }

  private underWatch(call: Call, runsCode: boolean, work: () => void): void {
    const { watch } = this;
    if (!runsCode) return work();
    if (watch.isSuspect(call.number) && watch.setsAside(call.number, this.failedEvent(this.rowsOf([call]), 0))) {
      call.failure = new CallError("permanent", SET_ASIDE.reason);
    }
    watch.during(call.number, 1, work);
  }

  private rowsOf(calls: readonly Call[]): StampedRows {
    const width = this.node.inputs[0].fields.length;
    const numbers = (numberOf: (call: Call) => number): Float64Array => {
      const column = new Float64Array(calls.length);
      for (let row = 0; row < calls.length; row++) column[row] = numberOf(calls[row]);
      return column;
    };
    const columns = this.node.fields.map(({ name, type }, at): Column => {
      const valueOf = (call: Call): unknown => (at < width ? call.event[name] : call.result?.[at - width]);
      return isPacked(type) ? numbers((call) => pack(type, valueOf(call))) : calls.map(valueOf);
    });
    return {
      length: calls.length,
      columns,
      time: numbers((call) => call.time),
      order: numbers((call) => call.order),
      arrivedMs: numbers((call) => call.arrivedMs),
    };
  }

  private reportFailures(calls: readonly Call[], rows: StampedRows): void {
    calls.forEach(({ failure }, row) => {
      if (!failure) return;
      const { message, details } = failure;
      reportError(this.context, this.failedEvent(rows, row), {
        reason: message,
        data: undefined,
        stack: details.stack ?? null,
      });
    });
  }

  private failedEvent(rows: StampedRows, row: number): FailedEvent {
    const { name, inputs, location } = this.node;
    return { operator: name, fields: inputs[0].fields, rows, row, declaredAt: location };
  }
}

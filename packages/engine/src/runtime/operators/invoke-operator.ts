import type { StampedRows } from "../../columns/batch.ts";
import { isPacked, pack, valueAt, type Column } from "../../columns/rows.ts";
import type { Call, Invoker } from "../../invocation/invoker.ts";
import type { InvokeNode } from "../../plan/plan.ts";
import type { Operator } from "../operator.ts";
import type { Port, Queue } from "../queue.ts";
import { reportError, type RunContext } from "../run-context.ts";

/** Calls get under way, and replies are read, before more than this many are started. */
const CALLS_PER_STEP = 1024;

/**
 * Hands events to an Invoker, and emits those whose results it has released. Time doesn't pass the oldest call that
 * is unanswered. Results are emitted even without room, since only a bounded number can be under way.
 */
export class InvokeOperator implements Operator {
  constructor(
    private readonly context: RunContext,
    private readonly node: InvokeNode,
    private readonly invoker: Invoker,
    private readonly input: Queue,
    private readonly output: Port,
  ) {}

  get isFinished(): boolean {
    return this.output.isClosed;
  }

  step(): boolean {
    const { invoker, input, output } = this;
    const admitted = output.hasRoom && this.admit();
    const calls = invoker.dispatcher.takeReleased();
    const { time, order } = invoker.dispatcher.oldestUnfinished ?? input.head;
    if (calls.length === 0 && !output.isBehind({ time, order })) return admitted;
    const rows = this.rowsOf(calls);
    this.reportFailures(calls, rows);
    output.emit(rows, { time, order });
    return true;
  }

  private admit(): boolean {
    const { invoker, input } = this;
    const { fields } = this.node.inputs[0];
    let count = 0;
    for (; count < CALLS_PER_STEP && input.length > 0 && invoker.hasRoom(input.length); count++) {
      const { rows, from } = input.firstPart;
      const event: Record<string, unknown> = {};
      fields.forEach(({ name, type }, at) => (event[name] = valueAt(type, rows.columns[at], from)));
      input.drop(1);
      invoker.admit({
        event: Object.freeze(event),
        time: rows.time[from],
        order: rows.order[from],
        arrivedMs: rows.arrivedMs[from],
        result: null,
        failure: null,
      });
    }
    return count > 0;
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
    const { name, inputs, location } = this.node;
    calls.forEach(({ failure }, row) => {
      if (!failure) return;
      reportError(
        this.context,
        { operator: name, fields: inputs[0].fields, rows, row, declaredAt: location },
        { reason: failure.message, data: undefined, stack: failure.details.stack ?? null },
      );
    });
  }
}

import type { OutputNode } from "../../plan/plan.ts";
import type { Operator } from "../operator.ts";
import type { Queue } from "../queue.ts";
import type { RunContext } from "../run-context.ts";
import type { OutputSlice } from "../run-options.ts";

const ROWS_PER_STEP = 16_384;

/** Hands over the rows of all outputs, ordered by timestamp, then by the outputs' declaration. */
export class SinkOperator implements Operator {
  private isDelivering = false;

  constructor(
    private readonly context: RunContext,
    private readonly nodes: readonly OutputNode[],
    private readonly inputs: readonly Queue[],
  ) {}

  get isFinished(): boolean {
    return !this.isDelivering && this.inputs.every((queue) => queue.isClosed && queue.length === 0);
  }

  step(): boolean {
    const slices = this.isDelivering ? [] : this.takeSlices();
    if (slices.length === 0) return false;
    const { totals, options, wakeups } = this.context;
    for (const { from, to } of slices) totals.outputRows += to - from;
    const delivery = options.onOutput?.(slices);
    if (delivery instanceof Promise) {
      this.isDelivering = true;
      delivery.then(
        () => {
          this.isDelivering = false;
          wakeups.now();
        },
        (error: unknown) => wakeups.fail(error),
      );
    }
    return true;
  }

  private takeSlices(): OutputSlice[] {
    const { inputs, nodes } = this;
    const times = inputs.map(({ head }) => head.time);
    const slices: OutputSlice[] = [];
    for (
      let at = indexOfLeast(times), count = 0;
      count < ROWS_PER_STEP && inputs[at]?.length > 0;
      at = indexOfLeast(times)
    ) {
      // Timestamps are whole, so this is the last time at which the output still goes ahead of all others.
      const until = times.reduce(
        (least, time, other) => (other === at ? least : Math.min(least, other < at ? time - 1 : time)),
        Infinity,
      );
      const { rows, from } = inputs[at].firstPart;
      let to = until === Infinity ? rows.length : from + 1;
      while (to < rows.length && rows.time[to] <= until) to++;
      slices.push({ output: nodes[at].name, fields: nodes[at].fields, rows, from, to });
      count += to - from;
      inputs[at].drop(to - from);
      times[at] = inputs[at].head.time;
    }
    return slices;
  }
}

function indexOfLeast(times: readonly number[]): number {
  return times.reduce((least, time, at) => (time < times[least] ? at : least), 0);
}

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
    const first = indexOfLeast(inputs.map(({ head }) => head.time));
    if (inputs.length === 0 || inputs[first].length === 0) return [];
    const atHand = inputs.map((queue) => queue.peek(ROWS_PER_STEP));
    const taken = inputs.map(() => 0);
    const nextTime = (at: number): number =>
      taken[at] < atHand[at].length ? atHand[at].time[taken[at]] : inputs[at].positionAfter(taken[at]).time;
    const times = inputs.map((_, at) => nextTime(at));
    const slices: OutputSlice[] = [];
    for (let at = first; taken[at] < atHand[at].length; at = indexOfLeast(times)) {
      // Timestamps are whole, so this is the last time at which the output still goes ahead of all others.
      const until = times.reduce(
        (least, time, other) => (other === at ? least : Math.min(least, other < at ? time - 1 : time)),
        Infinity,
      );
      const rows = atHand[at];
      const from = taken[at];
      let to = until === Infinity ? rows.length : from + 1;
      while (to < rows.length && rows.time[to] <= until) to++;
      slices.push({ output: nodes[at].name, fields: nodes[at].fields, rows, from, to });
      taken[at] = to;
      times[at] = nextTime(at);
    }
    inputs.forEach((queue, at) => queue.drop(taken[at]));
    return slices;
  }
}

function indexOfLeast(times: readonly number[]): number {
  return times.reduce((least, time, at) => (time < times[least] ? at : least), 0);
}

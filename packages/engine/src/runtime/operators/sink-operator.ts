import type { OutputNode } from "../../plan/plan.ts";
import { invokeBefore } from "../../plan/unordered.ts";
import type { Operator } from "../operator.ts";
import type { Queue } from "../queue.ts";
import type { RunContext } from "../run-context.ts";
import type { OutputSlice } from "../run-options.ts";

const ROWS_PER_STEP = 16_384;

/**
 * Hands over the rows of all outputs, ordered by timestamp, then by the outputs' declaration. Under `atsi`, the rows
 * that stem from an invoke operator go as they come, and hold up no others.
 */
export class SinkOperator implements Operator {
  private isDelivering = false;
  private readonly followsInvoke: readonly boolean[];

  constructor(
    private readonly context: RunContext,
    private readonly nodes: readonly OutputNode[],
    private readonly inputs: readonly Queue[],
  ) {
    this.followsInvoke = nodes.map((node) => invokeBefore(node) !== undefined);
  }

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
    const isUnordered = (at: number): boolean => this.context.settings.scheme === "atsi" && this.followsInvoke[at];
    // Unordered rows go even before an output whose time has not begun.
    const timeOf = ({ length, head }: Queue, at: number): number =>
      isUnordered(at) ? (length > 0 ? -Infinity : Infinity) : Math.max(head.time, -Number.MAX_VALUE);
    const times = inputs.map(timeOf);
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
      let to = until === Infinity || isUnordered(at) ? rows.length : from + 1;
      while (to < rows.length && rows.time[to] <= until) to++;
      slices.push({ output: nodes[at].name, fields: nodes[at].fields, rows, from, to });
      count += to - from;
      inputs[at].drop(to - from);
      times[at] = timeOf(inputs[at], at);
    }
    return slices;
  }
}

function indexOfLeast(times: readonly number[]): number {
  return times.reduce((least, time, at) => (time < times[least] ? at : least), 0);
}

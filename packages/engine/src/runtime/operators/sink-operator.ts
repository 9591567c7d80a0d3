import type { Field } from "../../columns/field.ts";
import { Heap } from "../../columns/heap.ts";
import type { Operator } from "../operator.ts";
import type { Queue } from "../queue.ts";
import type { RunContext } from "../run-context.ts";
import type { OutputSlice } from "../run-options.ts";

const ROWS_PER_STEP = 16_384;

interface Output {
  readonly name: string;
  readonly fields: readonly Field[];
  readonly queue: Queue;
  readonly followsInvoke: boolean;
}

/** Where rows wait for sinks. It wakes the scheduler when it has room again. */
export interface Outboxes {
  readonly hasRoom: boolean;
  add(slices: readonly OutputSlice[]): void;
}

/** An output in the merge: the time of its next row, and its place in the order of declaration. */
interface Head {
  time: number;
  readonly place: number;
}

/**
 * Hands over the rows of all outputs, ordered by timestamp, then by the outputs' declaration. Under `atsi`, the rows
 * that stem from an invoke operator go as they come, and hold up no others.
 */
export class SinkOperator implements Operator {
  /** The fields of every output that it has had, by name. */
  readonly declared = new Map<string, readonly Field[]>();
  /** And the latest queue of each. */
  readonly queues = new Map<string, Queue>();
  outboxes: Outboxes | null = null;
  archives: Outboxes | null = null;
  private isDelivering = false;
  private outputs: Output[] = [];

  constructor(private readonly context: RunContext) {}

  get isFinished(): boolean {
    return !this.isDelivering && this.outputs.every(isSpent);
  }

  get isBusy(): boolean {
    return this.isDelivering || this.outboxes?.hasRoom === false || this.archives?.hasRoom === false;
  }

  /** None of its rows may be earlier than those that have been handed over. */
  add({ name, fields }: Pick<Output, "name" | "fields">, queue: Queue, followsInvoke = false): void {
    this.declared.set(name, fields);
    this.queues.set(name, queue);
    this.outputs = [...this.outputs.filter((output) => !isSpent(output)), { name, fields, queue, followsInvoke }];
  }

  step(): boolean {
    const slices = this.isBusy ? [] : this.takeSlices();
    if (slices.length === 0) return false;
    const { totals, options, wakeups } = this.context;
    for (const { from, to } of slices) totals.outputRows += to - from;
    this.outboxes?.add(slices);
    this.archives?.add(slices);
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
    const { outputs } = this;
    const slices: OutputSlice[] = [];
    if (outputs.every(({ queue }) => queue.length === 0)) return slices;
    const heads = new Heap<Head>((a, b) => a.time < b.time || (a.time === b.time && a.place < b.place));
    outputs.forEach((output, place) => heads.push({ time: this.timeOf(output), place }));
    for (let count = 0; count < ROWS_PER_STEP;) {
      const head = heads.first as Head;
      const output = outputs[head.place];
      if (output.queue.length === 0) break;
      heads.removeFirst();
      const next = heads.first;
      // Timestamps are whole, so this is the last time at which the output still goes ahead of all others.
      const until = !next || this.isUnordered(output) ? Infinity : next.time - (next.place < head.place ? 1 : 0);
      const { rows, from } = output.queue.firstPart;
      let to = until === Infinity ? rows.length : from + 1;
      while (to < rows.length && rows.time[to] <= until) to++;
      slices.push({ output: output.name, fields: output.fields, rows, from, to });
      count += to - from;
      output.queue.drop(to - from);
      head.time = this.timeOf(output);
      heads.push(head);
    }
    return slices;
  }

  private isUnordered({ followsInvoke }: Output): boolean {
    return followsInvoke && this.context.settings.scheme === "atsi";
  }

  /** Unordered rows go even before an output whose time has not begun. */
  private timeOf(output: Output): number {
    const { length, head } = output.queue;
    if (this.isUnordered(output)) return length > 0 ? -Infinity : Infinity;
    return Math.max(head.time, -Number.MAX_VALUE);
  }
}

function isSpent({ queue }: Output): boolean {
  return queue.isClosed && queue.length === 0;
}

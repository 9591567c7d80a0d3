import { performance } from "node:perf_hooks";
import { END, ORDERS_PER_SOURCE } from "../../columns/batch.ts";
import type { TicksNode } from "../../plan/plan.ts";
import type { Stateful } from "../../storage/saved.ts";
import type { Operator } from "../operator.ts";
import type { Port } from "../port.ts";
import type { RunContext } from "../run-context.ts";

interface SavedTicks {
  readonly nextTime: number | null;
  readonly emitted: number;
}

/** An event at each multiple of a period that the job's clock reaches. */
export class TicksOperator implements Operator, Stateful<SavedTicks> {
  private nextTime: number | null = null;
  private nextOrder: number;

  constructor(
    private readonly context: RunContext,
    private readonly node: TicksNode,
    private readonly source: number,
    private readonly output: Port,
  ) {
    this.nextOrder = source * ORDERS_PER_SOURCE;
    // Ticks that an edit adds to a running job start after the time that it has reached.
    const { resumedAt } = context.clock;
    if (resumedAt > -Infinity) this.nextTime = (Math.floor(resumedAt / node.everyMs) + 1) * node.everyMs;
  }

  save(): SavedTicks {
    return { nextTime: this.nextTime, emitted: this.nextOrder - this.source * ORDERS_PER_SOURCE };
  }

  restore({ nextTime, emitted }: SavedTicks): void {
    this.nextTime = nextTime;
    this.nextOrder += emitted;
  }

  get isFinished(): boolean {
    return this.output.isClosed;
  }

  step(): boolean {
    const { context, output, nextOrder } = this;
    const { clock } = context;
    const { everyMs } = this.node;
    // Adding zero turns −0 into 0.
    const first = this.nextTime ?? Math.ceil(clock.startBound / everyMs) * everyMs + 0;
    const hasStarted = this.nextTime !== null || clock.start !== null;
    const due = hasStarted && output.hasRoom ? Math.floor((clock.latest - first) / everyMs) + 1 : 0;
    const length = Math.max(0, Math.min(due, context.settings.batchSize));
    const next = first + length * everyMs;
    if (hasStarted) this.nextTime = next;
    this.nextOrder += length;
    const frontier = clock.hasStopped && next > clock.latest ? END : { time: next, order: this.nextOrder };
    if (length === 0 && !output.isBehind(frontier)) return false;
    const time = new Float64Array(length).map((_, tick) => first + tick * everyMs);
    const order = new Float64Array(length).map((_, tick) => nextOrder + tick);
    output.emit(
      { length, columns: [time], time, order, arrivedMs: new Float64Array(length).fill(performance.now()) },
      frontier,
    );
    return true;
  }
}

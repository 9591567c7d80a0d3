import { SINK_DEFAULTS, sinkNodeId } from "@millrace/shared";
import type { SinkRunner } from "../../connectors/outbox/sink-runner.ts";
import { nodeIdOf } from "../description/describe-topology.ts";
import { queryOutputId } from "../queries/planning/describe-queries.ts";
import type { Queue } from "../queue.ts";
import type { Wiring } from "../wiring/wire-operators.ts";
import { queueCounts, type Meter } from "./meter.ts";
import type { StepClock } from "./step-clock.ts";
import { TimeShares } from "./time-shares.ts";

/** The meters of outputs and sinks. One operator serves all outputs, and its time is shared out by their rows. */
export class OutputMeters {
  private readonly shares = new TimeShares<Queue>();

  constructor(
    private readonly wiring: Wiring,
    private readonly steps: StepClock,
    private readonly runners: readonly SinkRunner[],
  ) {}

  /** `queries` names those that the job has now. */
  meters(queries: readonly string[]): Meter[] {
    const { plan, sink } = this.wiring;
    const outputs = [...sink.queues].flatMap(([name, queue]) => {
      const node = plan.nodes.find((each) => each.kind === "output" && each.name === name);
      if (!node && !queries.includes(name)) return [];
      const id = node ? nodeIdOf(plan, node) : queryOutputId(name);
      return { ...this.outputMeter(id, queue), storedAs: `output:${name}` };
    });
    return [...outputs, ...this.runners.map((runner) => this.sinkMeter(runner))];
  }

  /** Called before each reading. */
  shareOutTime(): void {
    const { sink } = this.wiring;
    const rows = [...sink.queues.values()].map((queue) => [queue, queue.takenRows] as const);
    this.shares.shareOut(this.steps.busyMsOf(sink), rows);
  }

  private outputMeter(id: string, queue: Queue): Meter {
    const { sink } = this.wiring;
    const isBlocked = (): boolean => sink.isBusy && this.runners.some(({ isBlocking }) => isBlocking);
    return {
      id,
      counts: () => ({
        rowsOut: queue.takenRows,
        busyMs: this.shares.busyMsOf(queue),
        watermark: queue.head.time,
        ...queueCounts([queue]),
      }),
      isBlocked,
      isWaiting: () => queue.length > 0 && sink.isBusy && !isBlocked(),
      isFull: () => !queue.hasRoom,
    };
  }

  private sinkMeter(runner: SinkRunner): Meter {
    const { name } = runner.status();
    // Once the input has ended, the run lasts only for its sinks.
    const holdsUp = (): boolean => runner.isBlocking || (runner.lag > 0 && this.wiring.sink.isFinished);
    return {
      id: sinkNodeId(name),
      counts() {
        const { position, lag, waitingBytes } = runner.status();
        const queueFill = waitingBytes / (runner.route.settings.maxBytes ?? SINK_DEFAULTS.maxBytes);
        return { rowsOut: position, queuedRows: lag, queueFill };
      },
      isWaiting: holdsUp,
      isFull: holdsUp,
    };
  }
}

import type { Run } from "@millrace/engine";
import { MANY_NODES, type Flow, type JobDescription } from "@millrace/shared";
import type { GrowthPoint, RunFlow, StateSize } from "../../api/flow-types.ts";

const FLOWS_PER_LARGE_REPORT = 4;

export interface FlowReport extends Omit<RunFlow, "growth"> {
  state: GrowthPoint;
}

/** Holds a run's latest flow until a report takes it. */
export class FlowReporter {
  private latest: Flow | null = null;
  private flows = 0;

  constructor(private readonly topology: JobDescription["topology"]) {}

  note(flow: Flow): void {
    const isDue = flow.nodes.length <= MANY_NODES || this.flows++ % FLOWS_PER_LARGE_REPORT === 0;
    if (isDue || flow.isFinal) this.latest = flow;
  }

  /** Null if there is no news. */
  take(run: Run): FlowReport | null {
    const flow = this.latest;
    this.latest = null;
    if (!flow) return null;
    return { flow, aborts: run.aborts(), state: { atMs: 1000 * run.totals().seconds, sizes: this.sizesOf(flow) } };
  }

  private sizesOf({ nodes }: Flow): StateSize[] {
    const tables = new Map(this.topology.nodes.filter(({ kind }) => kind === "table").map((node) => [node.id, node]));
    const sizes = new Map<string | null, StateSize>();
    for (const { id, stateRows, stateBytes } of nodes) {
      if (stateRows === null || stateBytes === null) continue;
      const table = tables.get(id)?.label ?? null;
      const { rows = 0, sizeBytes = 0 } = sizes.get(table) ?? {};
      sizes.set(table, { table, rows: rows + stateRows, sizeBytes: sizeBytes + stateBytes });
    }
    return [...sizes.values()];
  }
}

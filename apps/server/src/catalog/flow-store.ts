import type { FlowService, RunFlow } from "../api/flow-types.ts";
import type { FlowReport } from "../runs/hosted/flow-reporter.ts";
import type { Database } from "./database.ts";
import { withPoint } from "./growth.ts";

/** Each run's latest flow and aborts, and the growth of its state. */
export class FlowStore implements FlowService {
  constructor(private readonly database: Database) {}

  add(runId: number, { flow, aborts, state }: FlowReport): void {
    const stored: RunFlow = { flow, aborts, growth: withPoint(this.of(runId)?.growth ?? [], state) };
    this.database.run("INSERT OR REPLACE INTO flows VALUES (?, ?)", runId, JSON.stringify(stored));
  }

  of(runId: number): RunFlow | null {
    return this.database.first<{ flow: RunFlow }>("SELECT flow_json FROM flows WHERE run_id = ?", runId)?.flow ?? null;
  }
}

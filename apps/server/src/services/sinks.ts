import { readDeadLetters } from "@millrace/engine";
import type { SinkService } from "../api/services.ts";
import { writeDeadLetters } from "../runs/records/result-copies.ts";
import { conflict, refuse } from "./refusal.ts";
import type { Runs } from "./runs/runs.ts";
import type { Workspace } from "./workspace.ts";

/** What a user can ask of a run's sinks. */
export class Sinks implements SinkService {
  constructor(
    private readonly workspace: Workspace,
    private readonly runs: Runs,
  ) {}

  async resend(runId: number, range: { sink: string; from: number; to: number }): Promise<void> {
    await (await this.runs.toChange(runId, "sinks")).ask("resend", range).catch(refuse);
  }

  async resendDeadLetters(runId: number, sink: string): Promise<number> {
    return (await this.runs.toChange(runId, "sinks")).ask("resendDeadLetters", sink).catch(refuse);
  }

  async refreshDeadLetters(runId: number, sink: string): Promise<void> {
    if (this.runs.activeRun(runId))
      return (await this.runs.toChange(runId, "sinks")).ask("saveDeadLetters", sink).catch(refuse);
    if (!this.workspace.runs.get(runId).isDurable)
      conflict("This run wasn't durable, so its dead letters ended with it");
    const folder = this.workspace.runFolder(runId);
    const copy = (): Promise<void> =>
      writeDeadLetters(folder.deadLettersPath(sink), readDeadLetters(folder.stateDir, sink));
    await this.runs.reserve(runId, "This run's dead letters are being read", copy).catch(refuse);
  }

  async discardDeadLetters(runId: number, sink: string): Promise<number> {
    return (await this.runs.toChange(runId, "sinks")).ask("discardDeadLetters", sink).catch(refuse);
  }
}

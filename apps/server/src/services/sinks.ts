import type { SinkService } from "../api/services.ts";
import { refuse } from "./refusal.ts";
import type { Runs } from "./runs.ts";

/** What a user can ask of a live run's sinks. */
export class Sinks implements SinkService {
  constructor(private readonly runs: Runs) {}

  async resend(runId: number, range: { sink: string; from: number; to: number }): Promise<void> {
    await (await this.runs.toChange(runId, "sinks")).ask("resend", range).catch(refuse);
  }

  async resendDeadLetters(runId: number, sink: string): Promise<number> {
    return (await this.runs.toChange(runId, "sinks")).ask("resendDeadLetters", sink).catch(refuse);
  }

  async discardDeadLetters(runId: number, sink: string): Promise<number> {
    return (await this.runs.toChange(runId, "sinks")).ask("discardDeadLetters", sink).catch(refuse);
  }
}

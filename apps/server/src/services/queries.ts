import { JobError } from "@millrace/engine";
import type { QueryService } from "../api/services.ts";
import type { QueryAddition, QueryState } from "../api/types.ts";
import { refuse } from "./refusal.ts";
import type { Runs } from "./runs.ts";
import type { Workspace } from "./workspace.ts";

/** The continuous queries of runs. */
export class Queries implements QueryService {
  constructor(
    private readonly workspace: Workspace,
    private readonly runs: Runs,
  ) {}

  state(runId: number): QueryState {
    return this.workspace.metrics.queries(this.workspace.runs.get(runId).id);
  }

  async add(runId: number, text: string): Promise<QueryAddition> {
    const requester = await this.runs.toChange(runId, "queries");
    try {
      return { added: await requester.ask("addQuery", text), diagnostics: [] };
    } catch (error) {
      return error instanceof JobError ? { added: [], diagnostics: error.diagnostics } : refuse(error);
    }
  }

  async remove(runId: number, name: string): Promise<void> {
    const requester = await this.runs.toChange(runId, "queries");
    await requester.ask("removeQuery", name).catch(refuse);
  }
}

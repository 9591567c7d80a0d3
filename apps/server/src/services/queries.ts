import { JobError } from "@millrace/engine";
import type { QueryAddition, QueryState } from "../api/result-types.ts";
import type { QueryService } from "../api/services.ts";
import { refuse } from "./refusal.ts";
import type { Runs } from "./runs/runs.ts";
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
      const added = await requester.ask("addQuery", text);
      if (added.length > 0)
        this.workspace.metrics.mark(runId, "query", `Added ${added.map(({ name }) => name).join(", ")}`);
      return { added, diagnostics: [] };
    } catch (error) {
      return error instanceof JobError ? { added: [], diagnostics: error.diagnostics } : refuse(error);
    }
  }

  async remove(runId: number, name: string): Promise<void> {
    const requester = await this.runs.toChange(runId, "queries");
    await requester.ask("removeQuery", name).catch(refuse);
    this.workspace.metrics.mark(runId, "query", `Removed ${name}`);
  }
}

import type { BatchRecord, OutputDescription, Problem } from "@millrace/shared";
import { TRPCError } from "@trpc/server";
import { existsSync } from "node:fs";
import type { OutputPage, ProblemPage, RelationRows } from "../api/result-types.ts";
import type { Page } from "../api/schemas.ts";
import type { ResultService } from "../api/services.ts";
import { notFound } from "../catalog/not-found.ts";
import { refuse } from "./refusal.ts";
import type { RetainedBatches } from "./retained-batches.ts";
import type { Runs } from "./runs/runs.ts";
import type { Workspace } from "./workspace.ts";

/** What a run has produced, whether it is still going or long over. */
export class Results implements ResultService {
  constructor(
    private readonly workspace: Workspace,
    private readonly runs: Runs,
    private readonly retainedBatches: RetainedBatches,
  ) {}

  batches(id: number): BatchRecord[] {
    return this.workspace.results.batches(this.workspace.runs.get(id).id);
  }

  output(id: number, name: string, page: Page): OutputPage {
    const { position, columns } = this.findOutput(id, name);
    return { columns, ...this.workspace.results.output(id, position, page) };
  }

  async relation(id: number, name: string, page: Page): Promise<RelationRows | null> {
    const { position, isRelation } = this.findOutput(id, name);
    if (!isRelation) throw new TRPCError({ code: "BAD_REQUEST", message: `"${name}" is a stream, not a relation` });
    const stored = (): RelationRows | null => this.workspace.results.relation(id, position, page);
    const run = this.runs.activeRun(id);
    if (!run) return stored();
    // The run may end before it answers.
    return run.requester.ask("relation", { output: name, page }).catch((error: unknown) => stored() ?? refuse(error));
  }

  problems(id: number, page: Page, kind?: Problem["kind"]): ProblemPage {
    const { rejected, late, errors } = this.workspace.runs.get(id).totals;
    const total = kind ? { rejected, late, error: errors }[kind] : rejected + late + errors;
    return { ...this.workspace.results.problems(id, page, kind), total };
  }

  async refreshTables(id: number): Promise<void> {
    const live = this.runs.held(id);
    // A run that ends before it answers has written them anyway.
    await live?.run.requester.ask("saveTables", null).catch((error: unknown) => {
      if (!existsSync(this.workspace.runFolder(id).pathOf("state")) || live.run.hasProcess) refuse(error);
    });
  }

  retained(id: number): Promise<number[]> {
    return this.retainedBatches.ids(id);
  }

  /** A query that was removed and added again has two outputs of one name, and the later one is meant. */
  private findOutput(id: number, name: string): OutputDescription & { position: number } {
    const outputs = this.workspace.runs.definition(id).description?.outputs ?? [];
    const position = outputs.findLastIndex((output) => output.name === name);
    return position < 0 ? notFound(`output "${name}" in this run`) : { ...outputs[position], position };
  }
}

import { messageOf } from "@millrace/engine";
import type { BatchGraph, BatchRecord, OutputDescription } from "@millrace/shared";
import { TRPCError } from "@trpc/server";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { Page } from "../api/schemas.ts";
import type { ResultService } from "../api/services.ts";
import type { OutputPage, ProblemPage, RelationRows, RunSample } from "../api/types.ts";
import { notFound } from "../catalog/not-found.ts";
import { compileProgram } from "../checking/job-checker.ts";
import { inspectInProcess } from "../processes/ask-process.ts";
import { refuse } from "./refusal.ts";
import type { Runs } from "./runs.ts";
import type { Workspace } from "./workspace.ts";

/** What a run has produced, whether it is still going or long over. */
export class Results implements ResultService {
  constructor(
    private readonly workspace: Workspace,
    private readonly runs: Runs,
  ) {}

  batches(id: number): BatchRecord[] {
    return this.workspace.results.batches(this.workspace.runs.get(id).id);
  }

  samples(id: number): RunSample[] {
    return this.workspace.metrics.samples(this.workspace.runs.get(id).id);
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

  problems(id: number, page: Page): ProblemPage {
    const { rejected, late, errors } = this.workspace.runs.get(id).totals;
    return { ...this.workspace.results.problems(id, page), total: rejected + late + errors };
  }

  async refreshTables(id: number): Promise<void> {
    const live = this.runs.held(id);
    // A run that ends before it answers has written them anyway.
    await live?.run.requester.ask("saveTables", null).catch((error: unknown) => {
      if (!existsSync(this.workspace.runFolder(id).pathOf("state")) || live.run.hasProcess) refuse(error);
    });
  }

  async retained(id: number): Promise<number[]> {
    const folder = this.workspace.runFolder(this.workspace.runs.get(id).id);
    const inMemory = (await this.runs.activeRun(id)?.retained(null)) ?? [];
    return [...new Set([...folder.savedBatchIds(), ...inMemory])].sort((a, b) => a - b);
  }

  async graph(id: number, batch: number): Promise<BatchGraph> {
    const { setup, ...program } = this.workspace.runs.definition(id);
    const path = this.workspace.runFolder(id).batchPath(batch);
    if (!existsSync(path)) await this.runs.activeRun(id)?.retained(batch);
    const bytes = await readFile(path).catch(() => notFound(`batch ${batch} among those that this run has retained`));
    try {
      return await inspectInProcess(await compileProgram(program), setup.params, bytes);
    } catch (error) {
      throw new TRPCError({ code: "UNPROCESSABLE_CONTENT", message: messageOf(error) });
    }
  }

  /** A query that was removed and added again has two outputs of one name, and the later one is meant. */
  private findOutput(id: number, name: string): OutputDescription & { position: number } {
    const outputs = this.workspace.runs.definition(id).description?.outputs ?? [];
    const position = outputs.findLastIndex((output) => output.name === name);
    return position < 0 ? notFound(`output "${name}" in this run`) : { ...outputs[position], position };
  }
}

import { messageOf } from "@millrace/engine";
import type { BatchGraph, BatchRecord } from "@millrace/shared";
import { TRPCError } from "@trpc/server";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { Page } from "../api/schemas.ts";
import type { ResultService } from "../api/services.ts";
import type { OutputPage, ProblemPage } from "../api/types.ts";
import { notFound } from "../catalog/not-found.ts";
import { compileSource } from "../checking/job-checker.ts";
import { inspectInProcess } from "../processes/ask-process.ts";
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

  output(id: number, name: string, page: Page): OutputPage {
    const outputs = this.workspace.runs.definition(id).description?.outputs ?? [];
    const position = outputs.findIndex((output) => output.name === name);
    if (position < 0) notFound(`output "${name}" in this run`);
    return { columns: outputs[position].columns, ...this.workspace.results.output(id, position, page) };
  }

  problems(id: number, page: Page): ProblemPage {
    const { rejected, late, errors } = this.workspace.runs.get(id).totals;
    return { ...this.workspace.results.problems(id, page), total: rejected + late + errors };
  }

  async retained(id: number): Promise<number[]> {
    const folder = this.workspace.runFolder(this.workspace.runs.get(id).id);
    const inMemory = (await this.runs.activeRun(id)?.retained(null)) ?? [];
    return [...new Set([...folder.savedBatchIds(), ...inMemory])].sort((a, b) => a - b);
  }

  async graph(id: number, batch: number): Promise<BatchGraph> {
    const { source, setup } = this.workspace.runs.definition(id);
    const path = this.workspace.runFolder(id).batchPath(batch);
    if (!existsSync(path)) await this.runs.activeRun(id)?.retained(batch);
    const bytes = await readFile(path).catch(() => notFound(`batch ${batch} among those that this run has retained`));
    try {
      return await inspectInProcess(await compileSource(source), setup.params, bytes);
    } catch (error) {
      throw new TRPCError({ code: "UNPROCESSABLE_CONTENT", message: messageOf(error) });
    }
  }
}

import type { CompiledJob } from "@millrace/engine";
import { readFile } from "node:fs/promises";
import { notFound } from "../catalog/not-found.ts";
import { compileProgram } from "../checking/job-checker.ts";
import { RETAIN_BYTES } from "../runs/hosted/batch-saver.ts";
import { BatchOrigins, type BatchOrigin } from "../runs/records/batch-origins.ts";
import type { Runs } from "./runs/runs.ts";
import type { Workspace } from "./workspace.ts";

const MAX_REMEMBERED = 16;

/** A retained batch, with the code that ran it. */
export interface OpenedBatch extends BatchOrigin {
  compiled: CompiledJob;
  bytes: Uint8Array;
}

/** The batches of a run that can be run again, from its folder or from its process's memory. */
export class RetainedBatches {
  /** A live run soon replaces its saved batches, and one that someone is reading must stay. The last opened is last. */
  private readonly remembered = new Map<string, OpenedBatch>();

  constructor(
    private readonly workspace: Workspace,
    private readonly runs: Runs,
  ) {}

  /** In ascending order. */
  async ids(runId: number): Promise<number[]> {
    const folder = this.workspace.runFolder(this.workspace.runs.get(runId).id);
    const inMemory = (await this.runs.activeRun(runId)?.retained(null)) ?? [];
    return [...new Set([...folder.savedBatchIds(), ...inMemory])].sort((a, b) => a - b);
  }

  /** Fails with NOT_FOUND if the batch isn't retained. */
  async open(runId: number, batch: number): Promise<OpenedBatch> {
    return (await this.find(runId, batch)) ?? notFound(`batch ${batch} among those that this run has retained`);
  }

  async find(runId: number, batch: number): Promise<OpenedBatch | null> {
    const { startedAt, jobVersion, restarts } = this.workspace.runs.get(runId);
    // After a crash, ids are given out again.
    const key = `${runId}@${startedAt}/${restarts}/${batch}`;
    const bytes = await this.read(runId, batch);
    const known = this.remembered.get(key);
    if (!bytes) return known ? this.remember(key, known) : null;
    const { language, source, setup } = this.workspace.runs.definition(runId);
    const origins = new BatchOrigins(this.workspace.runFolder(runId));
    const origin = origins.of(batch) ?? { jobVersion, source, params: setup.params };
    const sibling = [...this.remembered.values()].find((other) => other.source === origin.source);
    const compiled = sibling?.compiled ?? (await compileProgram({ language, source: origin.source }));
    return this.remember(key, { ...origin, compiled, bytes });
  }

  private async read(runId: number, batch: number): Promise<Uint8Array | null> {
    const path = this.workspace.runFolder(runId).batchPath(batch);
    const saved = (): Promise<Uint8Array | null> => readFile(path).catch(() => null);
    return (await saved()) ?? (await this.runs.activeRun(runId)?.retained(batch).then(saved)) ?? null;
  }

  private remember(key: string, opened: OpenedBatch): OpenedBatch {
    const { remembered } = this;
    remembered.delete(key);
    let totalBytes = [...remembered.values(), opened].reduce((sum, { bytes }) => sum + bytes.length, 0);
    for (const [oldest, { bytes }] of remembered) {
      if (totalBytes <= RETAIN_BYTES && remembered.size < MAX_REMEMBERED) break;
      remembered.delete(oldest);
      totalBytes -= bytes.length;
    }
    remembered.set(key, opened);
    return opened;
  }
}

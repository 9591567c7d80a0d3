import { SqlEngine, type SqlSource } from "@millrace/engine";
import type { SqlResult, SqlTable } from "@millrace/shared";
import { existsSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import type { SqlRequest, SqlService } from "../api/sql-schemas.ts";
import { Unanswered } from "../runs/requester.ts";
import { conflict, refuse } from "./refusal.ts";
import type { Runs } from "./runs/runs.ts";
import type { Workspace } from "./workspace.ts";

/** How long a query waits for a run's process to start, or for its end to be recorded. */
const HANDOVER_MS = 10_000;
const RETRY_MS = 100;

/** Ad hoc SQL over runs and archives. */
export class Sql implements SqlService {
  private readonly engine = new SqlEngine();

  constructor(
    private readonly workspace: Workspace,
    private readonly runs: Runs,
  ) {}

  query({ runId, sql, ...limits }: SqlRequest, signal?: AbortSignal): Promise<SqlResult> {
    return this.withSource(runId, (source) => this.engine.query(source, sql, { ...limits, signal }));
  }

  tables(runId: number | undefined, signal?: AbortSignal): Promise<SqlTable[]> {
    return this.withSource(runId, (source) => this.engine.tables(source, { signal }));
  }

  close(): Promise<void> {
    return this.engine.close();
  }

  /** A run's process may end, or be replaced, before it has answered. */
  private async withSource<Result>(
    runId: number | undefined,
    use: (source: SqlSource) => Promise<Result>,
  ): Promise<Result> {
    for (const untilMs = performance.now() + HANDOVER_MS; ; await delay(RETRY_MS)) {
      try {
        const job = runId === undefined ? undefined : await this.jobOf(runId);
        return await use({ job, archives: this.archives() });
      } catch (error) {
        if (!(error instanceof Unanswered) || performance.now() > untilMs) refuse(error);
      }
    }
  }

  private async jobOf(runId: number): Promise<SqlSource["job"]> {
    await this.runs.activeRun(runId)?.linked(HANDOVER_MS);
    const run = this.runs.activeRun(runId);
    if (run) return { cut: (wanted) => run.requester.ask("cut", wanted) };
    const { isDurable } = this.workspace.runs.get(runId);
    const { stateDir, cutPath } = this.workspace.runFolder(runId);
    if (isDurable) return { dataDir: stateDir };
    if (existsSync(cutPath)) return { cutFile: cutPath };
    conflict("This run wasn't durable and didn't end in good order, so its tables ended with it");
  }

  private archives(): SqlSource["archives"] {
    const { archives } = this.workspace;
    return archives.names().map((name) => ({ name, folder: archives.folderOf(name), isOptional: true }));
  }
}

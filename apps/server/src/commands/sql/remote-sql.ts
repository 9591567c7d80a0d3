import { UsageError } from "@millrace/engine";
import type { SqlLimits, SqlResult, SqlTable } from "@millrace/shared";
import { ServerClient } from "../remote/server-client.ts";
import type { SqlTarget } from "./run-sql.ts";

/** Asks a running server. */
export class RemoteSql implements SqlTarget {
  private readonly server: ServerClient;

  constructor(
    url: string,
    private readonly job?: string,
    private readonly run?: number,
  ) {
    this.server = new ServerClient(url);
  }

  async query(sql: string, limits: Partial<SqlLimits>): Promise<SqlResult> {
    return this.server.mutate("sql.run", { runId: await this.runId(), sql, ...limits });
  }

  async tables(): Promise<SqlTable[]> {
    return this.server.query("sql.tables", { runId: await this.runId() });
  }

  private async runId(): Promise<number | undefined> {
    if (this.job === undefined) return undefined;
    const runs = await this.server.query("runs.list", { jobId: (await this.server.job(this.job)).id });
    const wanted = this.run ?? Math.max(...runs.map(({ number }) => number));
    const run = runs.find(({ number }) => number === wanted);
    if (!run) throw new UsageError(`"${this.job}" has no run${this.run ? ` ${this.run}` : ""}`);
    return run.id;
  }
}

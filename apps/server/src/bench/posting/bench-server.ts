import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import type { RunDetail } from "../../api/run-types.ts";
import { startServer, type RunningServer } from "../../server.ts";
import { THREADS } from "../suite.ts";

/** A real server on loopback, driven through its API. */
export class BenchServer {
  readonly origin: string;

  private constructor(
    private readonly server: RunningServer,
    private readonly token: string,
  ) {
    this.origin = new URL(server.url).origin;
  }

  static async start(dataDir: string): Promise<BenchServer> {
    const token = randomUUID();
    return new BenchServer(
      await startServer({ host: "127.0.0.1", ports: [0], dataDir, token, logLevel: "error" }),
      token,
    );
  }

  /** A mutation if it has an input, else a query. */
  async call<Result>(path: string, input?: object): Promise<Result> {
    const headers = { authorization: `Bearer ${this.token}`, "content-type": "application/json" };
    const init = input ? { method: "POST", body: JSON.stringify(input) } : {};
    const response = await fetch(`${this.origin}/trpc/${path}`, { headers, ...init });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return ((await response.json()) as { result: { data: Result } }).result.data;
  }

  async tokenFor(jobId: number, scope: string): Promise<string> {
    return (await this.call<{ secret: string }>("tokens.create", { jobId, label: "benchmark", scope })).secret;
  }

  /** Gives the run's id once it is running. */
  async startRun(setup: object): Promise<number> {
    const { id } = await this.call<RunDetail>("runs.start", { ...setup, settings: { threads: THREADS } });
    const run = await this.runWhen(id, ({ status, endedAt }) => status === "running" || endedAt !== null);
    if (run.endedAt !== null) throw new Error(run.failure?.message ?? "The run has ended");
    return id;
  }

  async stopRun(id: number): Promise<void> {
    await this.call("runs.stop", { id });
    await this.runWhen(id, ({ endedAt }) => endedAt !== null);
  }

  async close(): Promise<void> {
    await this.server.close();
  }

  private async runWhen(id: number, holds: (run: RunDetail) => boolean): Promise<RunDetail> {
    for (; ; await delay(50)) {
      const run = await this.call<RunDetail>(`runs.get?input=${JSON.stringify({ id })}`);
      if (holds(run)) return run;
    }
  }
}

import { UsageError } from "@millrace/engine";
import type { FlinkStatus } from "@millrace/shared";
import { causeOf } from "../system-error.ts";

const ANSWER_LIMIT_MS = 20_000;
const DEFAULT_PORT = 8081;
const ENDED_STATES = ["FINISHED", "FAILED", "CANCELED"];

interface JobReply {
  state: string;
  duration: number;
  vertices: { name: string; status: string; parallelism: number; metrics: Record<string, number> }[];
}

interface ExceptionsReply {
  exceptionHistory: { entries: { stacktrace: string }[] };
}

/** The cluster gave no answer of its own, which may pass. */
export class Unreachable extends Error {}

/** A Flink session cluster, through its REST API. */
export class FlinkCluster {
  readonly host: string;
  readonly port: number;
  readonly origin: string;

  constructor(address: string) {
    const [, host, port = DEFAULT_PORT] =
      /^(?:http:\/\/)?(\[[\da-f:.]+\]|[\w.-]+)(?::(\d{1,5}))?\/?$/i.exec(address) ?? [];
    if (host === undefined || Number(port) > 65_535)
      throw new UsageError("Flink's address must be that of its REST API, as in localhost:8081");
    [this.host, this.port, this.origin] = [host.replace(/[[\]]/g, ""), Number(port), `http://${host}:${port}`];
  }

  get isLocal(): boolean {
    return /^(localhost|127\.[\d.]+|::1)$/i.test(this.host);
  }

  /** Throws unless this is a cluster that can run a job now. */
  async check(parallelism?: number): Promise<{ version: string }> {
    const overview = await this.ask<{ "flink-version"?: string; "slots-available": number }>("/overview");
    const { "flink-version": version, "slots-available": freeSlots } = overview;
    if (version === undefined) throw new UsageError(`${this.origin} is no Flink cluster`);
    if (freeSlots >= (parallelism ?? (await this.defaultParallelism()))) return { version };
    const lack = freeSlots === 0 ? "no free task slot" : `free task slots for a parallelism of only ${freeSlots}`;
    throw new Error(`Flink at ${this.origin} has ${lack}. Start a task manager, or end a job`);
  }

  async defaultParallelism(): Promise<number> {
    const settings = await this.ask<{ key: string; value: string }[]>("/jobmanager/config");
    return Number(settings.find(({ key }) => key === "parallelism.default")?.value ?? 1);
  }

  async status(jobId: string): Promise<FlinkStatus> {
    const path = `/jobs/${jobId}`;
    const { state, duration, vertices } = await this.ask<JobReply>(path);
    const [exceptions, checkpoints] = await Promise.all([
      this.ask<ExceptionsReply>(`${path}/exceptions`),
      // There are none to ask about while the job is being set up.
      this.ask<{ counts: { completed: number } }>(`${path}/checkpoints`).catch(() => null),
    ]);
    const failures = exceptions.exceptionHistory.entries;
    return {
      jobId,
      state,
      hasEnded: ENDED_STATES.includes(state),
      durationMs: Math.max(0, duration),
      restarts: Math.max(0, failures.length - (state === "FAILED" ? 1 : 0)),
      checkpoints: checkpoints?.counts.completed ?? 0,
      tasks: vertices.map(({ name, status, parallelism, metrics }) => ({
        name,
        state: status,
        parallelism,
        recordsIn: metrics["read-records"],
        recordsOut: metrics["write-records"],
      })),
      lastFailure: failures.length > 0 ? rootCauseOf(failures[0].stacktrace) : null,
    };
  }

  pageOf(jobId: string): string {
    return `${this.origin}/#/job/${jobId}/overview`;
  }

  async cancel(jobId: string): Promise<void> {
    await this.ask(`/jobs/${jobId}?mode=cancel`, "PATCH");
  }

  private async ask<Reply>(path: string, method = "GET"): Promise<Reply> {
    const options = { method, redirect: "error", signal: AbortSignal.timeout(ANSWER_LIMIT_MS) } as const;
    const response = await fetch(this.origin + path, options).catch((error: Error) => {
      throw new Unreachable(`Can't reach Flink at ${this.origin}: ${causeOf(error.cause ?? error)}`);
    });
    const reply = (await response.json().catch(() => null)) as (Reply & { errors?: unknown }) | null;
    if (response.ok && reply) return reply;
    // A proxy answers like this while the cluster behind it is away.
    if (!Array.isArray(reply?.errors))
      throw new Unreachable(`${this.origin} doesn't answer as Flink does. Its status was ${response.status}`);
    const message = `Flink at ${this.origin} answered: ${rootCauseOf(reply.errors.join("\n"))}`;
    throw response.status >= 500 ? new Unreachable(message) : new Error(message);
  }
}

function rootCauseOf(stackTrace: string): string {
  const lines = stackTrace.split("\n");
  const cause = lines.findLast((line) => line.startsWith("Caused by: ")) ?? lines[0];
  return cause.replace(/^(Caused by: )?([\w.$]+(Exception|Error|Throwable): )*/, "");
}

import { UsageError } from "@millrace/engine";
import type { SqlLimits, SqlResult, SqlTable } from "@millrace/shared";
import { once } from "node:events";
import { request as http, type IncomingMessage } from "node:http";
import { request as https } from "node:https";
import { text } from "node:stream/consumers";
import type { JobSummary, RunSummary } from "../../api/types.ts";
import { causeOf } from "../../system-error.ts";
import type { SqlTarget } from "./run-sql.ts";

interface Reply<Data> {
  result?: { data: Data };
  error?: { message?: string };
}

/** Asks a running server. */
export class RemoteSql implements SqlTarget {
  private readonly origin: string;
  private readonly token: string;

  constructor(
    server: string,
    private readonly job?: string,
    private readonly run?: number,
  ) {
    const url = URL.canParse(server) ? new URL(server) : null;
    if (!url || !/^https?:$/.test(url.protocol)) throw new UsageError("--server must be a URL, as serve prints it");
    this.origin = url.origin;
    this.token = url.searchParams.get("token") ?? process.env.MILLRACE_TOKEN ?? "";
  }

  async query(sql: string, limits: Partial<SqlLimits>): Promise<SqlResult> {
    return this.call("POST", "sql.run", { runId: await this.runId(), sql, ...limits });
  }

  async tables(): Promise<SqlTable[]> {
    return this.call("GET", "sql.tables", { runId: await this.runId() });
  }

  private async runId(): Promise<number | undefined> {
    if (this.job === undefined) return undefined;
    const jobs = await this.call<JobSummary[]>("GET", "jobs.list", {});
    const job = jobs.find(({ name }) => name === this.job);
    const names = jobs.map(({ name }) => name).join(", ") || "none";
    if (!job) throw new UsageError(`The server has no job "${this.job}". Its jobs: ${names}`);
    const runs = await this.call<RunSummary[]>("GET", "runs.list", { jobId: job.id });
    const wanted = this.run ?? Math.max(...runs.map(({ number }) => number));
    const run = runs.find(({ number }) => number === wanted);
    if (!run) throw new UsageError(`"${this.job}" has no run${this.run ? ` ${this.run}` : ""}`);
    return run.id;
  }

  /** `fetch` would give up on a query after five minutes. */
  private async call<Data>(method: "GET" | "POST", procedure: string, input: object): Promise<Data> {
    const { origin } = this;
    const json = JSON.stringify(input);
    const url = `${origin}/trpc/${procedure}${method === "GET" ? `?input=${encodeURIComponent(json)}` : ""}`;
    const headers = { authorization: `Bearer ${this.token}`, "content-type": "application/json" };
    const request = (origin.startsWith("https") ? https : http)(url, { method, headers });
    const [response] = (await once(request.end(method === "POST" ? json : undefined), "response").catch((error) => {
      throw new Error(`Can't reach ${origin}: ${causeOf(error)}`);
    })) as [IncomingMessage];
    const [status, body] = [response.statusCode ?? 500, await text(response)];
    if (status === 401) throw new UsageError("The server needs its token: put it in the URL, or in MILLRACE_TOKEN");
    const reply = response.headers["content-type"]?.includes("json") ? (JSON.parse(body) as Reply<Data>) : {};
    if (reply.result) return reply.result.data;
    const message = reply.error?.message ?? `${origin} gave no answer of Millrace's (status ${status})`;
    throw new (status < 500 ? UsageError : Error)(message);
  }
}

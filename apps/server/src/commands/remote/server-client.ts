import { UsageError } from "@millrace/engine";
import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { request as http, type IncomingMessage } from "node:http";
import { request as https } from "node:https";
import { basename } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import type { JobSummary } from "../../api/job-types.ts";
import type { AppRouter } from "../../api/router.ts";
import type { RunStatus, RunSummary } from "../../api/run-types.ts";
import type { Upload } from "../../api/types.ts";
import { causeOf, systemCodeOf } from "../../system-error.ts";

const POLL_MS = 100;
const NO_TOKEN = "The server needs its token: put it in the URL, or in MILLRACE_TOKEN";
const WRONG_TOKEN = "The server doesn't take this token. It needs its own, which serve prints, and not a producer's";

type Inputs = inferRouterInputs<AppRouter>;
type Group = "jobs" | "runs" | "sql" | "tokens";
type Procedure = { [G in Group]: `${G}.${keyof Inputs[G] & string}` }[Group];
type At<Tree, Path> = Path extends `${infer G extends keyof Tree & string}.${infer Name}`
  ? Tree[G][Name & keyof Tree[G]]
  : never;
type Output<P> = At<inferRouterOutputs<AppRouter>, P>;

/** A running server, as the commands that take --server see it. */
export class ServerClient {
  /** A proxy may offer the server under a path. */
  readonly root: string;
  private readonly token: string;

  constructor(server: string) {
    const url = URL.canParse(server) ? new URL(server) : null;
    if (!url || !/^https?:$/.test(url.protocol))
      throw new UsageError("--server must be a URL that starts with http:// or https://, as serve prints it");
    this.root = url.origin + url.pathname.replace(/\/+$/, "");
    this.token = url.searchParams.get("token") ?? process.env.MILLRACE_TOKEN ?? "";
  }

  async query<P extends Procedure>(procedure: P, input: At<Inputs, P>): Promise<Output<P>> {
    const path = `/trpc/${procedure}?input=${encodeURIComponent(JSON.stringify(input ?? {}))}`;
    return (await this.send<{ result: { data: Output<P> } }>(path, "result")).result.data;
  }

  async mutate<P extends Procedure>(procedure: P, input: At<Inputs, P>): Promise<Output<P>> {
    const body = JSON.stringify(input);
    return (await this.send<{ result: { data: Output<P> } }>(`/trpc/${procedure}`, "result", body)).result.data;
  }

  upload(path: string): Promise<Upload> {
    return this.send(`/uploads?name=${encodeURIComponent(basename(path))}`, "id", createReadStream(path));
  }

  async job(name: string): Promise<JobSummary> {
    const jobs = await this.query("jobs.list", undefined);
    const job = jobs.find((each) => each.name === name);
    if (job) return job;
    const names = jobs.map((each) => each.name).join(", ") || "none";
    throw new UsageError(`The server has no job "${name}". Its jobs: ${names}`);
  }

  /** The run, once its status is none of these. */
  async waitWhile(run: RunSummary, statuses: readonly RunStatus[]): Promise<RunSummary> {
    while (statuses.includes(run.status)) {
      await setTimeout(POLL_MS);
      run = await this.query("runs.get", { id: run.id });
    }
    return run;
  }

  /** A good answer has the member `sign`. `fetch` would give up on one after five minutes. */
  private async send<Reply>(path: string, sign: keyof Reply & string, body?: string | Readable): Promise<Reply> {
    const { root } = this;
    const type = typeof body === "object" ? "application/octet-stream" : "application/json";
    const headers = { authorization: `Bearer ${this.token}`, "content-type": type };
    const request = (root.startsWith("https") ? https : http)(root + path, { method: body ? "POST" : "GET", headers });
    // A server that refuses an upload hangs up on the rest of it, after its answer.
    request.on("error", () => {});
    if (typeof body === "object") body.on("error", (error) => request.destroy(error)).pipe(request);
    else request.end(body);
    const [response] = (await once(request, "response").catch((error) => {
      const isCutOff = body !== undefined && systemCodeOf(error) === "ECONNRESET";
      const doubt = isCutOff ? ". The request may have been carried out: see millrace status" : "";
      throw new Error(`Can't reach ${root}: ${causeOf(error)}${doubt}`);
    })) as [IncomingMessage];
    const [status, answer] = [response.statusCode ?? 500, await text(response)];
    if (status === 401) throw new UsageError(this.token ? WRONG_TOKEN : NO_TOKEN);
    const reply = parseObject(answer) as { error?: string | { message?: string } };
    if (status < 300 && sign in reply) return reply as Reply;
    const isGuard = status === 403 && response.headers["content-type"]?.startsWith("text/plain");
    const cause = isGuard ? answer.trim() : typeof reply.error === "string" ? reply.error : reply.error?.message;
    throw new (status < 500 ? UsageError : Error)(cause ?? `${root} gave no answer of Millrace's (status ${status})`);
  }
}

function parseObject(json: string): object {
  try {
    return { ...(JSON.parse(json) as object) };
  } catch {
    return {};
  }
}

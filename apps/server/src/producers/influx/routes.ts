import type { Precision } from "@millrace/engine";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import type { Logger } from "pino";
import type { JobAccess } from "../job-access.ts";
import type { Respond } from "../job-line.ts";
import { errorReply, type Reply } from "../messages.ts";
import { readBody } from "../read-body.ts";
import { secretOf } from "./credentials.ts";
import { sendAsInflux, type Api } from "./send.ts";

const ROUTE = /^\/(write|api\/v2\/write|ping|query)\/?(?:\?(.*))?$/s;
const PRECISIONS = new Map<string, Precision>([
  ...(["ns", "us", "ms", "s", "m", "h"] as const).map((precision) => [precision, precision] as const),
  ["n", "ns"],
  ["u", "us"],
  ["µ", "us"],
  ["µs", "us"],
]);
const MAX_QUERY_BYTES = 4096;
const CREATE_DATABASE = /^\s*create\s+database\s+(?:"((?:[^"\\]|\\.)*)"|(\w+))\s*;?\s*$/i;

const NO_TOKEN = errorReply(401, "authorization failed: give one of the job's ingest tokens as the token or password");
const NO_QUERIES = errorReply(400, "Millrace takes InfluxDB's writes, but not its queries. Query it with SQL");

/** The routes of InfluxDB that agents write to. Like the producers' own, they take no cookie and do without Express. */
export function withInfluxRoutes(access: JobAccess, others: RequestListener, log: Logger): RequestListener {
  return (request, response) => {
    const match = ROUTE.exec(request.url ?? "");
    // The interface may have a page of this name.
    if (!match || (match[1] === "query" && request.method !== "POST")) return others(request, response);
    const [, route, search] = match;
    const api = route.startsWith("api") ? 2 : 1;
    const respond: Respond = (reply) => sendAsInflux(response, api, reply);
    try {
      const query = new URLSearchParams(search);
      if (!allows(response, respond, route === "ping" ? ["GET", "HEAD"] : ["POST"])) return;
      if (route === "ping") respond({ status: 204, body: "" });
      else if (route === "query") createDatabase(access, request, query, respond);
      else write(access, api, request, query, respond);
    } catch (error) {
      log.error({ err: error }, "An agent's request failed");
      respond(errorReply(500, "The server has failed, and its log says why"));
    }
  };
}

function write(access: JobAccess, api: Api, request: IncomingMessage, query: URLSearchParams, respond: Respond): void {
  const name = query.get(api === 1 ? "db" : "bucket");
  if (!name) return respond(errorReply(400, `${api === 1 ? "database" : "bucket"} is required: give the job's name`));
  const jobId = authorize(access, secretOf(request, query), name);
  if (typeof jobId !== "number") return respond(jobId);
  const precision = PRECISIONS.get(query.get("precision") || "ns");
  if (!precision) return respond(errorReply(400, "invalid precision: give ns, us, ms, s, m or h"));
  const idempotencyKey = request.headers["idempotency-key"] as string | undefined;
  readBody(
    request,
    (body) => access.withLine(jobId, (line) => line.write({ body, precision, idempotencyKey }, respond), respond),
    respond,
  );
}

/** Agents create their database when they start. That of the token's job is there already. */
function createDatabase(access: JobAccess, request: IncomingMessage, query: URLSearchParams, respond: Respond): void {
  const answer = (body: Buffer): void => {
    const match = CREATE_DATABASE.exec(query.get("q") ?? new URLSearchParams(body.toString()).get("q") ?? "");
    if (!match) return respond(NO_QUERIES);
    const jobId = authorize(access, secretOf(request, query), match[2] ?? match[1].replace(/\\(.)/g, "$1"));
    respond(typeof jobId === "number" ? { status: 200, body: '{"results":[{"statement_id":0}]}' } : jobId);
  };
  readBody(request, answer, respond, MAX_QUERY_BYTES);
}

/** A bucket may be written as DATABASE/RETENTION_POLICY. */
function authorize(access: JobAccess, secret: string | undefined, name: string): number | Reply {
  const whole = access.authorize(secret, name, "ingest");
  if (typeof whole === "number") return whole;
  if (whole.status === 401) return NO_TOKEN;
  return name.includes("/") ? access.authorize(secret, name.slice(0, name.lastIndexOf("/")), "ingest") : whole;
}

function allows(response: ServerResponse, respond: Respond, methods: readonly string[]): boolean {
  if (methods.includes(response.req.method ?? "")) return true;
  response.setHeader("Allow", methods.join(", "));
  respond(errorReply(405, `This route takes only ${methods.join(" and ")}`));
  return false;
}

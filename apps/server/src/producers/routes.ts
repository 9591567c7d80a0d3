import type { Post } from "@millrace/engine";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import type { Logger } from "pino";
import type { JobAccess } from "./job-access.ts";
import type { Respond } from "./job-line.ts";
import { errorReply, type Reply } from "./messages.ts";
import { readBody } from "./read-body.ts";

/** No page of the web interface has `streams` or `tables` in this place. */
const ROUTE = /^\/jobs\/([^/?]+)\/(streams|tables)\/([^?]*)/;
const METHODS = { streams: "POST", tables: "GET" };
const RETRY_AFTER_SECONDS = "1";

/**
 * The producers' routes, in front of all others. They are the server's hot path, so they do without Express. They take
 * no cookie, so no page can use them through a browser, and they need no check of Host or Origin.
 */
export function withProducerRoutes(access: JobAccess, others: RequestListener, log: Logger): RequestListener {
  return (request, response) => {
    const match = ROUTE.exec(request.url ?? "");
    if (!match) return others(request, response);
    const respond: Respond = (reply) => send(response, reply);
    const kind = match[2] as keyof typeof METHODS;
    if (request.method !== METHODS[kind]) {
      response.setHeader("Allow", METHODS[kind]);
      return respond(errorReply(405, `This route takes only ${METHODS[kind]}`));
    }
    try {
      const secret = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
      const jobId = access.authorize(secret, decode(match[1]), kind === "streams" ? "ingest" : "read");
      if (typeof jobId !== "number") return respond(jobId);
      if (kind === "streams") return post(access, jobId, decode(match[3]), request, respond);
      const [table, ...key] = match[3].split("/").map(decode);
      access.withLine(jobId, (line) => line.lookup(table, key, respond), respond);
    } catch (error) {
      if (error instanceof URIError) return respond(errorReply(400, "The path is not valid percent-encoded UTF-8"));
      log.error({ err: error }, "A producer's request failed");
      respond(errorReply(500, "The server has failed, and its log says why"));
    }
  };
}

function post(access: JobAccess, jobId: number, stream: string, request: IncomingMessage, respond: Respond): void {
  const format = formatOf(request.headers["content-type"]);
  if (!format)
    return respond(errorReply(415, "Send UTF-8 as application/json, or as application/x-ndjson for JSON Lines"));
  const idempotencyKey = unquoted(request.headers["idempotency-key"] as string | undefined);
  readBody(
    request,
    (body) => access.withLine(jobId, (line) => line.post(stream, { body, format, idempotencyKey }, respond), respond),
    respond,
  );
}

/** curl calls any body a form, and fetch calls it plain text. */
function formatOf(contentType = "application/json"): Post["format"] | null {
  if (contentType === "application/json") return "json";
  const [type, ...parameters] = contentType.toLowerCase().split(/\s*;\s*/);
  if (parameters.some((parameter) => /^charset=(?!"?(utf-?8|us-ascii)"?$)/.test(parameter))) return null;
  if (/^application\/(x-)?(ndjson|jsonl|json-?lines)$/.test(type)) return "jsonl";
  return /^(application\/(.+\+)?json|application\/x-www-form-urlencoded|text\/plain)$/.test(type) ? "json" : null;
}

function unquoted(text: string | undefined): string | undefined {
  return text && text.length > 1 && text.startsWith('"') && text.endsWith('"') ? text.slice(1, -1) : text;
}

function decode(segment: string): string {
  return segment.includes("%") ? decodeURIComponent(segment) : segment;
}

function send(response: ServerResponse, { status, body, outcome, isRepeat }: Reply): void {
  const headers = ["Content-Type", "application/json", "Content-Length", String(Buffer.byteLength(body) + 1)];
  if (outcome) headers.push("Millrace-Outcome", outcome);
  if (isRepeat) headers.push("Idempotent-Replayed", "true");
  if (response.req.method === "GET") headers.push("Cache-Control", "no-store");
  if (status === 401) headers.push("WWW-Authenticate", "Bearer");
  if (status === 429 || status > 500) headers.push("Retry-After", RETRY_AFTER_SECONDS);
  response.writeHead(status, headers).end(`${body}\n`);
}

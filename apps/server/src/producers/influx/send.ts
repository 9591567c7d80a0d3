import type { ServerResponse } from "node:http";
import type { Reply } from "../messages.ts";

export type Api = 1 | 2;

/** The first version that has both routes. Clients choose their features by it. */
const VERSION_HEADERS = ["X-Influxdb-Version", "1.8.0", "X-Influxdb-Build", "Millrace"];
const MAX_HEADER_LENGTH = 1024;
const CODES: Readonly<Record<number, string>> = {
  400: "invalid",
  401: "unauthorized",
  403: "forbidden",
  404: "not found",
  405: "method not allowed",
  409: "conflict",
  413: "request too large",
  415: "unsupported media type",
  422: "unprocessable entity",
  429: "too many requests",
  503: "unavailable",
};

/** Sends a reply as this version of InfluxDB would. */
export function sendAsInflux(response: ServerResponse, api: Api, reply: Reply): void {
  const status = statusOf(reply.status, api);
  const headers = [...VERSION_HEADERS];
  let { body } = reply;
  if (reply.isRepeat) headers.push("Idempotent-Replayed", "true");
  if (status === 204) return void response.writeHead(status, headers).end();
  if (status >= 400) {
    const { error: message } = JSON.parse(body) as { error: string };
    const code = CODES[status] ?? "internal error";
    if (api === 2) body = JSON.stringify({ code, message });
    if (api === 2) headers.push("X-Platform-Error-Code", code);
    else headers.push("X-Influxdb-Error", message.slice(0, MAX_HEADER_LENGTH).replace(/[^ -~]/g, " "));
  }
  if (status === 401) headers.push("WWW-Authenticate", 'Basic realm="Millrace"');
  if (status === 429 || status > 500) headers.push("Retry-After", "1");
  headers.push("Content-Type", "application/json", "X-Content-Type-Options", "nosniff");
  response.writeHead(status, [...headers, "Content-Length", String(Buffer.byteLength(body) + 1)]).end(`${body}\n`);
}

/** Version 1 has neither 422 nor 429, and its agents give up a write after a 4xx. */
function statusOf(status: number, api: Api): number {
  if (api === 2) return status;
  return status === 422 ? 400 : status === 429 ? 503 : status;
}

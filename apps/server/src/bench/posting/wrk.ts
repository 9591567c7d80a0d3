import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { systemCodeOf } from "../../system-error.ts";

export const CONNECTIONS = 200;
const CUSTOMERS = 10_000;

/** Each request is a new transfer of 1.00. The arguments are the token, a prefix for ids, and whether to send keys. */
const SCRIPT = `
local count, head, prefix, keyed = 0
function init(args)
  prefix, keyed = args[2], args[3] == "true"
  head = "POST " .. wrk.path .. " HTTP/1.1\\r\\nHost: 127.0.0.1\\r\\nContent-Type: application/json\\r\\n"
    .. "Authorization: Bearer " .. args[1] .. "\\r\\n"
end
function request()
  count = count + 1
  local id = prefix .. count
  local body = string.format('{"id":"%s","kind":"transfer","payer":"customer%d","payee":"shop%d","amount":1.00}',
    id, count * 7919 % ${CUSTOMERS}, count % 97)
  local key = keyed and "Idempotency-Key: " .. id .. "\\r\\n" or ""
  return head .. key .. "Content-Length: " .. #body .. "\\r\\n\\r\\n" .. body
end
function done(summary, latency)
  local e = summary.errors
  io.write(string.format('{"requests":%d,"seconds":%f,"failures":%d,"p50Ms":%f,"p99Ms":%f}',
    summary.requests, summary.duration / 1e6, e.connect + e.read + e.write + e.status + e.timeout,
    latency:percentile(50) / 1000, latency:percentile(99) / 1000))
end
`;

export interface Load {
  readonly url: string;
  readonly token: string;
  readonly idPrefix: string;
  readonly hasKeys: boolean;
  readonly seconds: number;
}

export interface LoadResult {
  readonly requests: number;
  readonly seconds: number;
  readonly p50Ms: number;
  readonly p99Ms: number;
}

/** wrk is written in C, so it leaves the cores to the server. Throws if any request fails. */
export async function postPayments(
  folder: string,
  { url, token, idPrefix, hasKeys, seconds }: Load,
): Promise<LoadResult> {
  const script = join(folder, "payments.lua");
  writeFileSync(script, SCRIPT);
  const options = ["-t1", `-c${CONNECTIONS}`, `-d${seconds}s`, "--timeout", "30s", "-s", script];
  const { stdout } = await promisify(execFile)("wrk", [...options, url, "--", token, idPrefix, String(hasKeys)]).catch(
    (error: unknown) => {
      throw systemCodeOf(error) === "ENOENT" ? new Error("It needs wrk. On Debian: sudo apt-get install wrk") : error;
    },
  );
  const { failures, ...result } = JSON.parse(stdout.slice(stdout.lastIndexOf("{"))) as LoadResult & {
    failures: number;
  };
  if (failures > 0) throw new Error(`${failures} of ${result.requests} requests to ${url} failed`);
  return result;
}

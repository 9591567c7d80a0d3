import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { expect } from "vitest";
import { eventually } from "../harness.ts";
import { totalsWith } from "../jobs.ts";

/** TOTALS, but it prints its process id, answers posts, and waits for as long as the file `gate` of a name exists. */
export const GATED = totalsWith(
  'import { existsSync, writeSync } from "node:fs"; writeSync(1, "pid " + process.pid + "\\n");',
)
  .replace("while (amount === 666);", 'if (amount === 666) for (writeSync(1, "waiting\\n"); existsSync("gate"); );')
  .replace('.output("results")', '.reply().output("results")');

/** The whole lines that a server has logged so far. */
export function logOf({ printed }) {
  return printed.stderr
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

export function logged(server, expected) {
  return eventually(() => expect(logOf(server)).toContainEqual(expect.objectContaining(expected)));
}

/** Of the run's newest process. */
export function pidOf(server, { id }) {
  const printed = readFileSync(`${server.cwd}/.millrace/runs/${id}/log.txt`, "utf8");
  return Number([...printed.matchAll(/pid (\d+)/g)].at(-1)![1]);
}

/** Starts GATED on posts. `post` goes to the server that it is given, and gives the status and the body. */
export async function startPosted(server, name, setup = {}) {
  const { id: jobId } = await server.api.jobs.create.mutate({ source: GATED, name });
  const { secret } = await server.api.tokens.create.mutate({ jobId, label: "test", scope: "ingest" });
  const inputs = { entries: { kind: "http" } };
  const run = await server.api.runs.start.mutate({ jobId, inputs, settings: { threads: 1 }, ...setup });
  await server.runIs(run, { status: "running" });
  async function post(to, body) {
    const init = { method: "POST", headers: { authorization: `Bearer ${secret}` }, body: JSON.stringify(body) };
    const response = await to.request(`/jobs/${encodeURIComponent(name)}/streams/entries`, init);
    return [response.status, await response.json()];
  }
  return { run, secret, post };
}

/** Unlike fetch, this can set Host. It always connects to 127.0.0.1. */
export async function send(port, path, headers = {}) {
  const [response] = await once(request({ host: "127.0.0.1", port, path, headers, agent: false }).end(), "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

/** Each series, as its line names it, with its value. */
export async function scrape(server) {
  const lines = (await server.download("/metrics")).split("\n").filter((line) => /^\w/.test(line));
  return Object.fromEntries(lines.map((line) => [line.replace(/ \S+$/, ""), Number(line.split(" ").at(-1))]));
}

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { setTimeout } from "node:timers/promises";
import { recordAt, startRun } from "@millrace/engine";
import { onTestFinished } from "vitest";
import { compile, eventsInput, jobOf, liveInput, range } from "../support/run-job.ts";

export const EVENTS = 'const events = j.stream("events", { n: t.int, note: t.text.nullable }, { time: "n" });';
export const COPY = await compile(jobOf(`${EVENTS} events.output("out");`));

export const numbers = (from, to) => range(to - from, (at) => from + at);
export const events = (from, to, note = null) => numbers(from, to).map((n) => ({ n, note }));
export const linesOf = (path) => readFileSync(path, "utf8").split("\n").slice(0, -1);

export async function until(holds) {
  while (!(await holds())) await setTimeout(2);
}

/** `input` is an array of events, or any input. */
export function start(input, sinks, { job = COPY, ...options } = {}) {
  const run = startRun(job, {
    ...options,
    settings: { strategy: "serial", threads: 1, ...options.settings },
    inputs: { events: Array.isArray(input) ? eventsInput(input, 100) : input },
    sinks: sinks.map((sink) => ({ output: "out", ...sink })),
  });
  run.finished.catch(() => {});
  onTestFinished(() => {
    run.abort(new Error("The test is over"));
    run.stop();
    return run.finished.then(
      () => {},
      () => {},
    );
  });
  return run;
}

/** A durable run that takes these events, serves the sinks that work, and is then stopped. */
export async function runFor(some, sinks, options) {
  const { input, send } = liveInput();
  const run = start(input, sinks, options);
  await run.started;
  const before = run.totals().outputRows;
  const isServed = ({ state }) => state === "idle" || state === "retrying";
  send(...some);
  await Promise.race([
    run.finished,
    until(() => run.totals().outputRows >= before + some.length && run.sinks.status().every(isServed)),
  ]);
  run.stop();
  await run.finished;
  return run;
}

/** A sink in memory. `fault(delivery)` may throw or wait before a write, and `afterWrite` after it. */
export function memorySink(settings = {}, { knowsPosition = false } = {}) {
  const probe = { got: [], ids: [], fault: null, afterWrite: null, position: { rows: 0, resent: 0 } };
  const create = ({ jobId }) => ({
    label: "memory",
    knowsPosition,
    async open(stored) {
      await probe.fault?.(null);
      return knowsPosition ? probe.position : stored;
    },
    async write(delivery) {
      await probe.fault?.(delivery);
      const { fields, rows, first, resent } = delivery;
      for (let at = 0; at < rows.length; at++) {
        probe.got.push(recordAt(fields, rows, at).n);
        probe.ids.push(`${jobId}:${first + at}`);
      }
      probe.position = { ...probe.position, ...(resent === undefined ? { rows: first + rows.length } : { resent }) };
      await probe.afterWrite?.();
    },
    async close() {},
  });
  return Object.assign(probe, { spec: { kind: "sink", create, ...settings } });
}

export const down = () => {
  throw new Error("it is down");
};

export async function lettersOf(letters) {
  const all = [];
  for await (const { fields, rows, first, reason } of letters)
    for (let at = 0; at < rows.length; at++) all.push({ ...recordAt(fields, rows, at), number: first + at, reason });
  return all;
}

/** A loopback server for one test. `answer(request, response)` may answer by itself, and says so by returning true. */
export async function webhookServer(answer = () => false) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const chunks = await incoming.toArray().catch(() => null);
    if (!chunks) return;
    const text = Buffer.concat(chunks).toString();
    const request = { url: incoming.url, headers: incoming.headers, text, body: JSON.parse(text), atMs: Date.now() };
    requests.push(request);
    if (!answer(request, response, requests.length)) response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { url: `http://127.0.0.1:${server.address().port}/hook`, requests, server };
}

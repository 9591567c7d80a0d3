import { PassThrough } from "node:stream";
import { compileJob, recordAt, startRun } from "@millrace/engine";

export const compile = (source) => compileJob({ source, fileName: "job.ts" });

/** A job's source around the body of its `build`. The body's first line is line 2. */
export const jobOf = (body) =>
  `import { abort, decimal, job, t } from "millrace"; export default job("test", (j) => {\n${body.trim()}\n});`;

export function eventsInput(events, chunk = 10_000) {
  const chunks = Array.from({ length: Math.ceil(events.length / chunk) }, (_, at) =>
    events.slice(at * chunk, (at + 1) * chunk),
  );
  return { kind: "events", events: chunks };
}

/** Starts a run and gathers all that it reports. An input may be given as an array of events. */
export function observe(compiled, { inputs = {}, onBatch, onOutput, ...options } = {}) {
  const seen = { outputs: {}, interleaving: [], batches: [], problems: [] };
  const given = Object.entries(inputs).map(([name, input]) => [
    name,
    Array.isArray(input) ? eventsInput(input) : input,
  ]);
  const run = startRun(compiled, {
    ...options,
    inputs: Object.fromEntries(given),
    onOutput: (slices) => {
      for (const { output, fields, rows, from, to } of slices) {
        for (let at = from; at < to; at++) {
          (seen.outputs[output] ??= []).push({ ts: rows.time[at], row: recordAt(fields, rows, at) });
          seen.interleaving.push(output);
        }
      }
      return onOutput?.(slices);
    },
    onBatch: (record) => {
      seen.batches.push(record);
      onBatch?.(record, run);
    },
    onProblem: (problem) => seen.problems.push(problem),
  });
  const result = run.finished.then((totals) => ({
    ...seen,
    run,
    totals,
    state: Object.fromEntries(run.tables().map((table) => [table.name, [...table.rows()]])),
    rows: (output = "out") => (seen.outputs[output] ?? []).map(({ row }) => row),
    sum: (counter) => seen.batches.reduce((total, record) => total + record[counter], 0),
  }));
  return { run, seen, result };
}

/** Runs a job's body to the end, serially unless the options say otherwise. */
export async function runJob(body, inputs, options = {}) {
  const settings = { strategy: "serial", threads: 1, ...options.settings };
  return observe(await compile(jobOf(body)), { ...options, inputs, settings }).result;
}

export const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Live input that stays open until the test ends it. */
export function liveInput() {
  const events = new PassThrough({ objectMode: true });
  return { input: { kind: "events", events }, send: (...chunk) => events.write(chunk), end: () => events.end() };
}

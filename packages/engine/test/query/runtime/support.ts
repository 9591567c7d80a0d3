import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compileJob, recordAt, startRun } from "@millrace/engine";
import { onTestFinished, vi } from "vitest";
import { eventsInput } from "../../support/run-job.ts";

export const compileScript = (source) => compileJob({ source, fileName: "job.cql" });

/** Starts a run. Each line is `[output, ts, …values]`, and then the diff of a relation. */
export function watch(compiled, { inputs = {}, ...options } = {}) {
  const [lines, problems] = [[], []];
  const given = Object.entries(inputs).map(([name, input]) => [
    name,
    Array.isArray(input) ? eventsInput(input) : input,
  ]);
  const run = startRun(compiled, {
    onOutput(slices) {
      for (const { output, fields, rows, from, to } of slices) {
        for (let at = from; at < to; at++) {
          const values = Object.values(recordAt(fields, rows, at));
          lines.push([output, rows.time[at], ...values, ...(rows.diff ? [rows.diff[at]] : [])]);
        }
      }
    },
    onProblem: (problem) => problems.push(problem),
    ...options,
    inputs: Object.fromEntries(given),
  });
  const of = (name) => lines.filter(([output]) => output === name).map((line) => line.slice(1));
  const seen = { run, lines, problems, of };
  return { ...seen, result: run.finished.then((totals) => ({ ...seen, totals })) };
}

export async function runScript(text, inputs, options = {}) {
  return watch(await compileScript(text), { ...options, inputs }).result;
}

export function fileInput(text) {
  const folder = mkdtempSync(join(tmpdir(), "millrace-query-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "input.csv"), text);
  return { kind: "file", path: join(folder, "input.csv"), label: "input.csv" };
}

export const eventually = (check) => vi.waitFor(check, { interval: 2, timeout: 10_000 });

/** Whole numbers below a bound, the same for each seed. */
export function seeded(seed) {
  let state = seed;
  return (bound) => Math.floor(((state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32) * bound);
}

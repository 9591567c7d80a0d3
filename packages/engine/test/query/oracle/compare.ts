import { deepStrictEqual } from "node:assert";
import { setImmediate } from "node:timers/promises";
import { runModel } from "./model.ts";
import { runCql } from "./run-cql.ts";
import { SOURCES } from "./sources.ts";

export function csvOf({ key, timed, columns }, records) {
  const fields = [...(timed ? ["ts"] : []), ...(timed && key ? ["diff"] : []), ...columns.map(({ name }) => name)];
  return [fields, ...records.map((record) => fields.map((field) => record[field]))].join("\n") + "\n";
}

/** SQLite has no booleans, and a variance may differ in its last digits. */
function plain(value) {
  if (typeof value === "boolean") return Number(value);
  return typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(12)) : value;
}

const lineOf = (ts, diff, values) => `at ${ts}: ${diff ?? "element"} ${JSON.stringify(values.map(plain))}`;

function expectOutput({ table, columns, mode, ordered, mayBeStream }, lines, elements) {
  const isStream = mayBeStream && lines.length > 0 && lines[0].diff === undefined;
  const expected = elements.map(({ ts, diff, values }) => lineOf(ts, isStream && diff === 1 ? null : diff, values));
  const actual = lines.map(({ ts, diff, row }) => lineOf(ts, diff, Object.values(row)));
  if (mode === "elements" && ordered) deepStrictEqual({ [table]: actual }, { [table]: expected });
  else deepStrictEqual({ [table]: actual.sort() }, { [table]: expected.sort() });
  const names = columns.map(({ name }) => name);
  if (lines.length > 0) deepStrictEqual(Object.keys(lines[0].row), names);
}

/** By time, then by declaration, with deletions before insertions. */
function expectOrder(lines, outputs) {
  const places = lines.map(({ ts, stream, diff }) => [
    ts,
    outputs.findIndex(({ table }) => table === stream),
    diff ?? 1,
  ]);
  const sorted = places.toSorted((one, other) => one[0] - other[0] || one[1] - other[1] || one[2] - other[2]);
  deepStrictEqual(places, sorted, "The lines are out of order");
}

/** Live input for the timestamped sources, which comes a few lines at a time. */
function trickled(files, lineCount) {
  async function* chunksOf(text) {
    const lines = text.split(/(?<=\n)/);
    for (let at = 0; at < lines.length; at += lineCount) {
      yield Buffer.from(lines.slice(at, at + lineCount).join(""));
      await setImmediate();
    }
  }
  const timed = SOURCES.filter((source) => source.timed);
  return Object.fromEntries(
    timed.map(({ name }) => [name, { kind: "bytes", bytes: chunksOf(files[name]), label: name }]),
  );
}

/** Throws at the first difference. Returns the features of the queries that had results, or null if there is no model. */
export async function checkCase({ job, inputs, schedules }) {
  const model = runModel(SOURCES, job.steps, inputs);
  if (model === null) return null;
  const files = Object.fromEntries(SOURCES.map((source) => [source.name, csvOf(source, inputs[source.name])]));
  const { text, lines, problems } = await runCql(job.source, files);
  deepStrictEqual(problems, []);
  for (const output of job.outputs) {
    const own = lines.filter(({ stream }) => stream === output.table);
    expectOutput(output, own, model.get(output.table));
  }
  expectOrder(lines, job.outputs);
  for (const { trickle, ...settings } of schedules) {
    const again = await runCql(job.source, files, { settings, inputs: trickle ? trickled(files, trickle) : {} });
    const about = JSON.stringify({ trickle, ...settings });
    deepStrictEqual({ [about]: [...again.problems, ...again.text.split("\n")] }, { [about]: text.split("\n") });
  }
  return job.outputs.filter(({ table }) => model.get(table).length > 0).flatMap(({ features }) => features);
}

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { DuckDBInstance } from "@duckdb/node-api";
import { compileJob, recordAt, startRun } from "@millrace/engine";
import { expect } from "vitest";

export const pathOf = (file) => fileURLToPath(new URL(file, import.meta.url));

/** Runs a job with no arguments, and gives each output's lines. */
export async function outputsOf(job) {
  const outputs = {};
  const problems = [];
  await startRun(job, {
    onProblem: (problem) => problems.push(problem),
    onOutput(slices) {
      for (const { output, fields, rows, from, to } of slices) {
        for (let at = from; at < to; at++) {
          (outputs[output] ??= []).push({ ts: rows.time[at], row: recordAt(fields, rows, at), diff: rows.diff?.[at] });
        }
      }
    },
  }).finished;
  expect(problems).toEqual([]);
  return outputs;
}

/** Runs a CQL example, and gives its outputs and a way to ask DuckDB about its generated streams. Times are numbers. */
export async function runBesideDuckDb(example, streams) {
  const copies = streams.map((stream) => `CREATE QUERY every${stream} AS Select * From ${stream};`);
  const source = [readFileSync(pathOf(`${example}/job.cql`), "utf8"), ...copies].join("\n");
  const outputs = await outputsOf(await compileJob({ source, fileName: "job.cql" }));
  const connection = await (await DuckDBInstance.create(":memory:", { threads: "1" })).connect();
  const folder = mkdtempSync(join(tmpdir(), "millrace-examples-"));
  for (const stream of streams) {
    const path = join(folder, `${stream}.json`);
    writeFileSync(
      path,
      JSON.stringify(outputs[`every${stream}`].map(({ ts, row }) => ("date_time" in row ? row : { ts, ...row }))),
    );
    await connection.run(`CREATE TABLE "${stream}" AS FROM read_json($1)`, [path]);
  }
  rmSync(folder, { recursive: true });
  return { outputs, ask: async (sql) => (await connection.runAndReadAll(sql)).getRowsJS() };
}

/** Rows as sorted text. Twelve digits of a fraction count, since the order of a sum may change the rest. */
export function bag(rows) {
  const plain = (value) => (typeof value === "bigint" ? Number(value) : value);
  const rounded = (value) => (typeof value === "number" && value % 1 !== 0 ? Number(value.toPrecision(12)) : value);
  return rows.map((row) => JSON.stringify(row.map((value) => rounded(plain(value))))).sort();
}

/** A stream's elements, each with its timestamp first. */
export const elements = (lines) => bag(lines.map(({ ts, row }) => [ts, ...Object.values(row)]));

/** What a relation's changes add up to. */
export function contents(lines) {
  const copies = new Map();
  for (const { row, diff } of lines) {
    const text = JSON.stringify(Object.values(row));
    copies.set(text, (copies.get(text) ?? 0) + diff);
  }
  return bag([...copies].flatMap(([text, count]) => new Array(count).fill(JSON.parse(text))));
}

// Between a program's objects and the engine's rows.
import { fileURLToPath } from "node:url";
import { isPlainObject, Misfit } from "../columns/conform.ts";
import type { Field } from "../columns/field.ts";
import { recordAt } from "../columns/rows.ts";
import { compileJob, type CompiledJob } from "../compiler/compile-job.ts";
import { valueToJson } from "../formats/index.ts";
import type { OutputSlice, Run } from "../runtime/run-options.ts";
import { fromPlain } from "../runtime/test-cases/plain-values.ts";
import type { JobFile, OutputRow, Values } from "./types.ts";

export function compileFile(job: JobFile): Promise<CompiledJob> {
  if (typeof job === "string" || job instanceof URL)
    return compileJob({ path: typeof job === "string" ? job : fileURLToPath(job) });
  throw new TypeError('A job is given by its file, such as new URL("./job.ts", import.meta.url)');
}

/** As a user would type it. */
export function textOf(value: unknown): string {
  if (value instanceof Date) return value.toISOString();
  const isJson = typeof value === "object" && value !== null && (Array.isArray(value) || isPlainObject(value));
  return isJson ? jsonOf(value) : String(value);
}

export function paramTexts(params: Values = {}): Record<string, string> {
  const given = Object.entries(params).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, textOf(value)]));
}

/** With the job API's values. One that doesn't fit its column stays as it is, for the engine to name the cause. */
export function withJobValues(fields: readonly Field[], event: object): Values {
  const converted = fields.map(({ name, type }) => {
    const given = (event as Values | null)?.[name];
    const value = fromPlain(type, given);
    return [name, value instanceof Misfit ? given : value];
  });
  return Object.fromEntries(converted) as Values;
}

/** As a producer would post it. */
export function eventJson(fields: readonly Field[], event: object): string {
  const members = fields.flatMap(({ name, type }) => {
    const given = (event as Values)[name];
    if (given === undefined) return [];
    const value = fromPlain(type, given);
    return `${JSON.stringify(name)}:${value instanceof Misfit ? jsonOf(given) : valueToJson(type, value)}`;
  });
  return `{${members.join(",")}}`;
}

function jsonOf(value: unknown): string {
  return JSON.stringify(value, (_, each: unknown) => (typeof each === "bigint" ? String(each) : each)) ?? "null";
}

export function* outputRows(slices: readonly OutputSlice[]): Iterable<OutputRow> {
  for (const { output, fields, rows, from, to } of slices) {
    for (let at = from; at < to; at++) {
      const row = { stream: output, ts: rows.time[at], row: recordAt(fields, rows, at) };
      yield rows.diff ? { ...row, diff: rows.diff[at] } : row;
    }
  }
}

export function tableRows(run: Run): Record<string, Values[]> {
  const tables = run.tables().map((table): [string, Values[]] => [
    table.name,
    Array.from(table.rows(), ({ key, row }) => ({
      ...Object.fromEntries(table.keyFields.map(({ name }, at) => [name, key[at]])),
      ...row,
    })),
  ]);
  return Object.fromEntries(tables);
}

import { parseText, valueToJson } from "@millrace/engine";
import type { FlinkStatus } from "@millrace/shared";
import type { NamedQuery, SqlType } from "@millrace/shared/cql";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { linesOf } from "../downloads/lines.ts";
import type { FlinkPlan } from "./flink-plan.ts";

/** A member of a flat JSON object. JSON.parse would round long numbers. */
const TEXT = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const MEMBER = new RegExp(`${TEXT}:(${TEXT}|[^,{}]+)`, "g");
const CHANGE = /^\{"before":(?:null,"after":(\{.*\}),"op":"c"|(\{.*\}),"after":null,"op":"d")\}$/s;

/** Of a job that was cancelled, the streams' rows so far count, and no relation's contents are final. */
export async function* resultsOf(plan: FlinkPlan, { state }: FlinkStatus, lastTs: number): AsyncIterable<string> {
  for (const query of plan.script.queries) {
    if (state === "FINISHED" || query.plan.yields === "stream")
      yield* resultLines(query, plan.outputPath(query.name), lastTs);
  }
}

/** What Flink has written for a query, as Millrace's output lines: a stream's rows, or a relation's final contents. */
async function* resultLines({ name, plan }: NamedQuery, folder: string, lastTs: number): AsyncIterable<string> {
  const lineOf = (values: readonly string[], ts: string | number, diff: string): string => {
    const members = plan.columns.map(
      (column, at) => `${JSON.stringify(column.name)}:${valueOf(column.type, values[at])}`,
    );
    return `{"stream":${JSON.stringify(name)},"ts":${ts},"row":{${members.join(",")}}${diff}}\n`;
  };
  const copies = new Map<string, number>();
  for await (const line of linesIn(folder)) {
    if (plan.yields === "stream") {
      const values = valuesOf(line);
      yield lineOf(values, values[plan.columns.length], "");
      continue;
    }
    const [, inserted, deleted] = CHANGE.exec(line) ?? [];
    const row = inserted ?? deleted;
    if (row === undefined)
      throw new Error(`Flink has written a change of ${name} in an unknown form: ${line.slice(0, 200)}`);
    // Tasks write apart, so a row's deletion may be read before its insertion.
    const count = (copies.get(row) ?? 0) + (inserted === undefined ? -1 : 1);
    if (count === 0) copies.delete(row);
    else copies.set(row, count);
  }
  for (const [row, count] of copies) {
    if (count < 0) throw new Error(`Flink has deleted a row of ${name} that it never inserted: ${row.slice(0, 200)}`);
    for (let copy = 0; copy < count; copy++) yield lineOf(valuesOf(row), lastTs, ',"diff":1');
  }
}

/** Files that Flink hasn't committed begin with a dot. */
async function* linesIn(folder: string): AsyncIterable<string> {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.startsWith("part-")) : [];
  for (const name of names.sort()) {
    for await (const lines of linesOf(join(folder, name))) yield* lines;
  }
}

function valuesOf(object: string): string[] {
  return Array.from(object.matchAll(MEMBER), ([, value]) => value);
}

function valueOf(sqlType: SqlType, json: string): string {
  const type = { ...sqlType, defaultValue: undefined };
  if (json === "null" || type.kind === "int" || type.kind === "bigint") return json;
  if (type.kind === "decimal") return valueToJson(type, parseText(type, json));
  const value: unknown = JSON.parse(json);
  return valueToJson(type, type.kind === "float" ? Number(value) : value);
}

import { compileJob, InputError, recordAt, startRun, UsageError, valueToJson } from "@millrace/engine";
import type { CompiledJob, Field, OutputSlice, RunOptions } from "@millrace/engine";
import type { RunTotals } from "@millrace/shared";
import { FLINK_CSV_NULL } from "@millrace/shared/flink";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { ResultFile } from "../result-file.ts";
import { causeOf } from "../system-error.ts";
import type { FlinkPlan } from "./flink-plan.ts";

/*
 * Flink reads neither generators nor files as people save them, and doesn't sort by time. So the embedded engine reads
 * the inputs, as it would for a run of its own, and writes each as plain CSV in order.
 */

const LAST_TS = Date.UTC(9999, 0, 1);

export interface Staged {
  readonly totals: RunTotals;
  /** Null without any element. */
  readonly lastTs: number | null;
}

/** A job that has the plan's sources, except for topics, and puts each of them out as it is. */
export function stagingJob(plan: FlinkPlan): Promise<CompiledJob> {
  const sources = stagedSources(plan);
  const statements = [
    ...sources.map(({ at }) => plan.text.slice(at.from, at.to)),
    ...sources.map(({ name }) => `Select * From "${name.replaceAll('"', '""')}"`),
  ];
  // A table is put out at the first instant of some stream.
  if (!sources.some(({ yields }) => yields === "stream"))
    statements.push('CREATE STREAM " clock" (tick INT) TIMESTAMP BY tick GENERATE 1 ROWS AS (0 As tick)');
  return compileJob({ source: statements.join("\n;\n"), fileName: "inputs.cql" });
}

export async function stage(
  plan: FlinkPlan,
  job: CompiledJob,
  options: RunOptions,
  signal?: AbortSignal,
): Promise<Staged> {
  const sources = stagedSources(plan);
  const files = sources.map(({ name }) => create(plan.inputPath(name)));
  let lastTs = null as number | null;
  function write({ output, fields, rows, from, to }: OutputSlice): void {
    const index = outputs.indexOf(output);
    const { name, yields } = sources[index];
    for (let row = from; row < to; row++) {
      const record = recordAt(fields, rows, row);
      const cells = fields.flatMap((field) =>
        field.type.kind === "json" ? [] : [cellOf(field, record[field.name], name)],
      );
      if (yields === "stream") cells.push(String((lastTs = checkedTime(rows.time[row], name))));
      files[index].append(`${cells.join(",")}\n`);
    }
  }
  const run = startRun(job, { ...options, onOutput: (slices) => slices.forEach(write) });
  const outputs = run.describe().outputs.map(({ name }) => name);
  signal?.addEventListener("abort", () => run.stop());
  try {
    return { totals: await run.finished, lastTs };
  } finally {
    for (const file of files) file.finish();
  }
}

function create(path: string): ResultFile {
  try {
    mkdirSync(dirname(path), { recursive: true });
    return ResultFile.open(path);
  } catch (error) {
    throw new UsageError(`Can't write to the shared folder, at ${path}: ${causeOf(error)}`);
  }
}

function stagedSources(plan: FlinkPlan): FlinkPlan["script"]["sources"] {
  return plan.script.sources.filter(({ name }) => !plan.readsTopic(name));
}

function cellOf({ name, type }: Field, value: unknown, source: string): string {
  if (value === null) return FLINK_CSV_NULL;
  if (value === FLINK_CSV_NULL)
    throw new InputError(`${source} has the text ${FLINK_CSV_NULL} in ${name}, which Flink would read as NULL`);
  if (type.kind === "float" && !Number.isFinite(value))
    throw new InputError(`${source} has ${value as number} in ${name}, which Flink orders and adds differently`);
  if (type.kind === "text") return `"${(value as string).replaceAll('"', '""')}"`;
  return valueToJson(type.kind === "timestamp" ? { ...type, kind: "int" } : type, value);
}

function checkedTime(ts: number, source: string): number {
  if (ts >= 0 && ts < LAST_TS) return ts;
  throw new InputError(`${source} has the timestamp ${ts}. On Flink, times must lie in the years 1970 to 9998`);
}

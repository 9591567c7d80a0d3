// "millrace/testing". What is exported here must keep working in every later release.
import type { Problem } from "@millrace/shared";
import { isDeepStrictEqual } from "node:util";
import { conformRecord, Misfit } from "../columns/conform.ts";
import { recordAt, rowsOf } from "../columns/rows.ts";
import { formatDiagnostic, InputError } from "../errors.ts";
import { isDeclaredTable, type JobPlan } from "../plan/plan.ts";
import { loadJob } from "../runtime/load-job.ts";
import type { Input, Run } from "../runtime/run-options.ts";
import { startRun } from "../runtime/start-run.ts";
import { describeAbort, type Transacted } from "../runtime/why/transacted.ts";
import { findNamed, isSameName } from "../same-name.ts";
import { fieldsOfInput, sourcesOf } from "./declared.ts";
import type { JobFile, OutputRow, Values } from "./types.ts";
import { compileFile, outputRows, paramTexts, tableRows, withJobValues } from "./values.ts";

export interface JobTest {
  readonly params?: Values;
  /** The rows that tables start with, each with the columns of its key. */
  readonly tables?: Readonly<Record<string, readonly object[]>>;
  /** By stream, in time order. A stream that is left out is empty. */
  readonly events?: Readonly<Record<string, readonly object[]>>;
  /** For invoke operators: `postgres://…` or `sqlite:FILE`. Default: a temporary SQLite database. */
  readonly database?: string;
  /** Late events and throws in the job's code are returned as `problems`. Without this, the first one is thrown. */
  readonly allowProblems?: boolean;
}

export interface Abort {
  readonly operator: string;
  readonly ts: number;
  readonly event: Values;
  /** The operation that failed, or `preprocess`. */
  readonly failed: string;
  readonly reason: string;
  /** What `abort` was given beside its reason, if anything. */
  readonly data?: unknown;
}

export interface JobTestResult {
  /** The rows of each output. For a relation, those that it ends with. */
  readonly outputs: Record<string, Values[]>;
  /** The rows of all outputs in their order, with timestamps, and a relation's every change. */
  readonly timeline: OutputRow[];
  /** The rows that each table ends with, in key order. */
  readonly tables: Record<string, Values[]>;
  /** In time order. */
  readonly aborts: Abort[];
  readonly problems: Problem[];
}

/** Runs a job to the end of these events, on the real engine and one thread. It doesn't check the job's types. */
export async function testJob(job: JobFile, test: JobTest = {}): Promise<JobTestResult> {
  const [compiled, params] = [await compileFile(job), paramTexts(test.params)];
  const [timeline, aborts, problems]: [OutputRow[], Abort[], Problem[]] = [[], [], []];
  const run = startRun(compiled, {
    params,
    inputs: inputsOf(loadJob(compiled, params).plan, test),
    settings: { threads: 1, strategy: "serial" },
    databaseUrl: test.database,
    abortsWanted: () => Number.MAX_SAFE_INTEGER,
    onOutput(slices) {
      for (const row of outputRows(slices)) timeline.push(row);
    },
    onTransacted(batch) {
      for (let at = 0; at < (batch.aborts?.length ?? 0); at++) aborts.push(abortOf(batch, at));
    },
    onProblem: (problem) => problems.push(problem),
  });
  await run.finished;
  if (problems.length > 0 && !test.allowProblems) throw new Error(describeProblem(problems[0]));
  aborts.sort((a, b) => a.ts - b.ts);
  return { outputs: outputsOf(run, timeline), timeline, tables: tableRows(run), aborts, problems };
}

function inputsOf(plan: JobPlan, { tables, events }: JobTest): Record<string, Input> {
  const given = Object.entries({ ...tables, ...events });
  const streams = sourcesOf(plan).filter((node) => !isDeclaredTable(node));
  for (const { name } of streams) if (!given.some(([each]) => isSameName(each, name))) given.push([name, []]);
  const inputs = given.map(([name, objects]): [string, Input] => {
    const fields = fieldsOfInput(plan, name);
    const records = objects.map((object, at) => {
      const record = conformRecord(fields, withJobValues(fields, object));
      if (record instanceof Misfit) throw new InputError(`${name}[${at}] doesn't fit: ${record.cause}`);
      return record;
    });
    if (!findNamed(sourcesOf(plan), name)) return [name, { kind: "events", events: [records] }];
    // Unlike live input, these owe nothing to the wall clock.
    return [name, { kind: "generated", chunks: [rowsOf(fields, records)] }];
  });
  return Object.fromEntries(inputs);
}

function abortOf(transacted: Transacted, index: number): Abort {
  const { operator, ts, failed, reason } = describeAbort(transacted, index);
  const { batch, group, aborts } = transacted;
  const { transaction, failure } = (aborts as NonNullable<typeof aborts>).at(index);
  const member = batch.member[transaction];
  const event = recordAt(group.plan.members[member].eventFields, batch.inputs[member], batch.row[transaction]);
  return { operator, ts, event, failed, reason, ...(failure.data !== undefined && { data: failure.data }) };
}

function outputsOf(run: Run, timeline: readonly OutputRow[]): Record<string, Values[]> {
  const outputs = run.describe().outputs.map(({ name, isRelation }): [string, Values[]] => {
    const changes = timeline.filter(({ stream }) => stream === name);
    return [name, isRelation ? netRows(changes) : changes.map(({ row }) => row)];
  });
  return Object.fromEntries(outputs);
}

function netRows(changes: readonly OutputRow[]): Values[] {
  const rows: Values[] = [];
  for (const { row, diff } of changes) {
    if (diff === 1) rows.push(row);
    else
      rows.splice(
        rows.findIndex((each) => isDeepStrictEqual(each, row)),
        1,
      );
  }
  return rows;
}

function describeProblem(problem: Problem): string {
  switch (problem.kind) {
    case "error":
      return `"${problem.operator}" threw on ${problem.event}: ${formatDiagnostic(problem)}`;
    case "late":
      return `An event of "${problem.input}" is late. Give events in time order: ${problem.event}`;
    case "rejected":
      return `A record of "${problem.input}" was rejected: ${problem.cause}`;
  }
}

import type { RunTotals } from "@millrace/shared";
import { Misfit } from "../columns/conform.ts";
import type { Field, TypeSpec } from "../columns/field.ts";
import { UsageError } from "../errors.ts";
import { formatText, parseText } from "../formats/index.ts";
import { isLoadedTable, type JobPlan } from "../plan/plan.ts";
import { loadJob } from "../runtime/load-job.ts";
import type { Refused } from "../runtime/posts/answers.ts";
import type { Input, Run } from "../runtime/run-options.ts";
import { startRun } from "../runtime/start-run.ts";
import { findNamed, isSameName } from "../same-name.ts";
import { fieldsOfInput, keyFieldsOf, sourcesOf } from "./declared.ts";
import type { Answer, JobFile, RunningJob, StartOptions, Values } from "./types.ts";
import { compileFile, eventJson, outputRows, paramTexts, tableRows, textOf, withJobValues } from "./values.ts";

const CHUNK_ROWS = 1024;
const REQUIRED = { nullable: false, defaultValue: undefined };

/** Compiles a job, without checking its types, and runs it in this process. Resolves once its state is loaded. */
export async function startJob(job: JobFile, options: StartOptions = {}): Promise<RunningJob> {
  const { settings, dataDir, dropData, database, onOutput, onProblem } = options;
  const [compiled, params] = [await compileFile(job), paramTexts(options.params)];
  const { plan } = loadJob(compiled, params);
  const run = startRun(compiled, {
    params,
    inputs: inputsOf(plan, options.inputs),
    settings,
    dataDir,
    redeploy: { dropData },
    databaseUrl: database,
    onProblem,
    async onOutput(slices) {
      if (onOutput) for (const row of outputRows(slices)) await onOutput(row);
    },
  });
  await Promise.race([run.started, run.finished]);
  return new EmbeddedJob(run, plan);
}

function inputsOf(plan: JobPlan, given: StartOptions["inputs"] = {}): Record<string, Input> {
  const sent = sourcesOf(plan)
    .filter((node) => !isLoadedTable(node) && !Object.keys(given).some((name) => isSameName(name, node.name)))
    .map(({ name }): [string, Input] => [name, { kind: "http" }]);
  const fed = Object.entries(given).map(([name, input]): [string, Input] => [
    name,
    typeof input === "string"
      ? { kind: "file", path: input }
      : { kind: "events", events: inChunks(fieldsOfInput(plan, name), input) },
  ]);
  return Object.fromEntries([...sent, ...fed]);
}

/** An event that had to be waited for isn't kept waiting for others. */
async function* inChunks(
  fields: readonly Field[],
  events: Iterable<object> | AsyncIterable<object>,
): AsyncIterable<object[]> {
  if (Symbol.asyncIterator in events) {
    for await (const event of events) yield [withJobValues(fields, event)];
    return;
  }
  const chunk: object[] = [];
  for (const event of events) if (chunk.push(withJobValues(fields, event)) === CHUNK_ROWS) yield chunk.splice(0);
  yield chunk;
}

class EmbeddedJob implements RunningJob {
  readonly finished: Promise<RunTotals>;

  constructor(
    private readonly run: Run,
    private readonly plan: JobPlan,
  ) {
    this.finished = run.finished;
  }

  async send(stream: string, event: object, { idempotencyKey }: { idempotencyKey?: string } = {}): Promise<Answer> {
    const node = findNamed(sourcesOf(this.plan), stream);
    if (typeof event !== "object" || event === null || Array.isArray(event))
      throw new TypeError("send takes one event, as an object");
    const body = Buffer.from(eventJson(fieldsOfInput(this.plan, stream), event));
    const posted = await this.run.post(stream, { body, format: "json", idempotencyKey });
    if (posted.kind === "refused" && posted.reason === "unknown")
      throw new UsageError(`"${stream}" is a table or has another input, so it takes no events through send`);
    if (posted.kind === "refused") throw errorOf(posted);
    const [answer] = posted.events;
    if (answer.outcome !== "replied") return answer;
    return { outcome: "replied", reply: parseRows(node?.reply?.fields ?? [], answer.reply) };
  }

  async lookup(table: string, ...key: unknown[]): Promise<Values | null> {
    const types = keyFieldsOf(this.plan, table).map(({ type }) => type);
    const texts = key.map((part, at) =>
      types[at]?.kind === "timestamp" && typeof part === "number" ? formatText(types[at], part) : textOf(part),
    );
    const answer = await this.run.lookup(table, texts);
    if (answer.kind === "refused") throw errorOf(answer);
    return answer.row === null ? null : (parseRows(fieldsOfInput(this.plan, table), answer.row) as Values);
  }

  tables(): Record<string, Values[]> {
    return tableRows(this.run);
  }

  totals(): RunTotals {
    return this.run.totals();
  }

  stop(): Promise<RunTotals> {
    this.run.stop();
    return this.finished;
  }
}

/** JSON.parse would round exact numbers. */
function parseRows(fields: readonly Field[], json: string): Values | Values[] {
  const row: TypeSpec = { kind: "struct", fields, ...REQUIRED };
  const rows = parseText(json.startsWith("[") ? { kind: "list", element: row, ...REQUIRED } : row, json);
  // An answer that is repeated after a redeploy has the columns of the earlier code.
  return (rows instanceof Misfit ? JSON.parse(json) : rows) as Values | Values[];
}

function errorOf({ reason, message }: Refused): Error {
  const isWrongCall = reason === "unknown" || reason === "invalid" || reason === "conflict";
  return Object.assign(new (isWrongCall ? UsageError : Error)(message), { code: reason });
}

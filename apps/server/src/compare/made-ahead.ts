import { describeJob, generateRows, type CompiledJob, type Input } from "@millrace/engine";
import type { JobDescription } from "@millrace/shared";
import type { SharedOptions } from "./plan.ts";
import { generatorOf } from "./point-options.ts";

/** About 128 MB of numbers. */
const MAX_CELLS = 16_000_000;

/**
 * Runs the first job's generators once, so that they cost no variant any time and a change of a generator's code
 * can't change the input. One that is paced, is too long or is written in CQL stays, and runs inside each lap.
 */
export function withRowsMadeAhead(jobs: readonly CompiledJob[], options: SharedOptions): Record<string, Input> {
  const { params, inputs = {} } = options;
  const [job] = jobs;
  if (job.scriptFile !== undefined) return inputs;
  const [description, ...others] = jobs.map((each) => describeJob(each, params));
  const entries = Object.entries(inputs).map(([stream, input]): [string, Input] => {
    if (input.kind !== "generator" || input.rate !== undefined) return [stream, input];
    const columns = columnsOf(description, stream);
    const events = input.events ?? generatorOf(description, stream, input)?.events ?? 0;
    const fits = others.every((other) => JSON.stringify(columnsOf(other, stream)) === JSON.stringify(columns));
    if (!fits || events * columns.length > MAX_CELLS) return [stream, input];
    return [stream, { kind: "generated", chunks: generateRows(job, params, stream, input).chunks }];
  });
  return Object.fromEntries(entries);
}

function columnsOf({ streams }: JobDescription, stream: string): object[] {
  return streams.find(({ name }) => name === stream)?.columns ?? [];
}

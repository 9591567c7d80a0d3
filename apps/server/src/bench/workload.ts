import { fileURLToPath } from "node:url";
import { compileJob, generateRows, type CompiledJob, type Rows } from "@millrace/engine";
import type { GeneratorInput } from "@millrace/shared";

export const DEFAULT_BATCH_SIZE = 10_240;
/** Rounds that are run before any is timed, so that the code is compiled and the tables are filled. */
export const WARM_UP_ROUNDS = 3;

/** An example job and how to run it. It must give one row of its output `results` for each event. */
export interface Workload {
  readonly job: CompiledJob;
  readonly stream: string;
  readonly params: Readonly<Record<string, string>>;
  readonly batchSize: number;
  /** Cheap events that come before any others, where the warm-up alone is too short to fill tables and compile code. */
  readonly prelude?: readonly Rows[];
}

/** A stretch of events that is reported by itself. Each of its segments is a round. */
export interface Stage {
  readonly name: string;
  readonly segments: readonly Rows[];
}

/** The events of one run, in order. */
export interface Course {
  readonly workload: Workload;
  readonly warmUp: readonly Rows[];
  readonly stages: readonly Stage[];
}

export function compileExample(name: string): Promise<CompiledJob> {
  return compileJob({ path: fileURLToPath(new URL(`../../../../examples/${name}/job.ts`, import.meta.url)) });
}

export function scaled(count: number, scale: number): number {
  return Math.max(1, Math.round(count * scale));
}

/** All of a generator's events as one set of rows. */
export function generate({ job, params, stream }: Workload, generator: Omit<GeneratorInput, "kind">): Rows {
  const { chunks } = generateRows(job, params, stream, { kind: "generator", ...generator });
  const length = chunks.reduce((total, chunk) => total + chunk.length, 0);
  const columns = chunks[0].columns.map((first, at) => {
    const joined: { [row: number]: unknown } & Rows["columns"][number] =
      first instanceof Float64Array ? new Float64Array(length) : new Array<unknown>(length);
    let next = 0;
    for (const chunk of chunks) for (let row = 0; row < chunk.length; row++) joined[next++] = chunk.columns[at][row];
    return joined;
  });
  return { length, columns };
}

export function slice(rows: Rows, from: number, to: number): Rows {
  const columns = rows.columns.map((all) =>
    all instanceof Float64Array ? all.subarray(from, to) : all.slice(from, to),
  );
  return { length: to - from, columns };
}

/** Cuts rows into pieces of this size; the last may be shorter. */
export function cut(rows: Rows, size: number): Rows[] {
  const count = Math.ceil(rows.length / size);
  return Array.from({ length: count }, (_, at) => slice(rows, at * size, Math.min((at + 1) * size, rows.length)));
}

/** A warm-up and one stage from the stream's first generator. A round is whole batches, so none waits to fill. */
export function steadyCourse(workload: Workload, batchesPerRound: number, rounds: number): Course {
  const size = workload.batchSize * batchesPerRound;
  const segments = cut(generate(workload, { events: size * (WARM_UP_ROUNDS + rounds) }), size);
  const stages = [{ name: "steady", segments: segments.slice(WARM_UP_ROUNDS) }];
  return { workload, warmUp: segments.slice(0, WARM_UP_ROUNDS), stages };
}

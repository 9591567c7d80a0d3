import {
  createCsvEncoder,
  createOutputEncoder,
  csvHeader,
  describeJob,
  formatOfPath,
  UsageError,
} from "@millrace/engine";
import type { CompiledJob, OutputSlice, RunOptions } from "@millrace/engine";
import type { RunFlags } from "./flags/flags.ts";
import { sinkSpecsOf } from "./sinks.ts";

/** Turns slices into the bytes of --output. A last call without slices gives an empty CSV its header. */
export type OutputEncoding = (slices: readonly OutputSlice[], isFirst: boolean) => Uint8Array;

export function outputEncodingOf(compiled: CompiledJob, flags: RunFlags, { params }: RunOptions): OutputEncoding {
  if ((flags.outputFormat ?? formatOfPath(flags.output ?? "")) === "csv") {
    const { outputs } = describeJob(compiled, params);
    if (outputs.length !== 1) throw new UsageError(notOneOutput(outputs.map(({ name }) => name)));
    const header = Buffer.from(csvHeader(outputs[0].columns, outputs[0].isRelation));
    const encode = createCsvEncoder();
    return (slices, isFirst) => (isFirst ? Buffer.concat([header, encode(slices)]) : encode(slices));
  }
  const encode = createOutputEncoder();
  // Unasked, standard output gets only what goes nowhere else.
  const bound = new Set(flags.output === undefined ? sinkSpecsOf(flags).map(({ output }) => output.toLowerCase()) : []);
  return bound.size === 0
    ? encode
    : (slices) => encode(slices.filter(({ output }) => !bound.has(output.toLowerCase())));
}

function notOneOutput(names: readonly string[]): string {
  if (names.length === 0) return "A CSV file holds one output, and the job has none";
  const sinks = names.map((name) => `--sink ${name}=${name}.csv`).join(" ");
  return `A CSV file holds one output, and the job has ${names.length}. Write JSON Lines, or give each its own file: ${sinks}`;
}

import { describeJob, UsageError, type CompiledJob, type Input } from "@millrace/engine";
import { comparisonDesignSchema } from "@millrace/shared";
import { createReadStream, createWriteStream, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { nameVariants, sharedOptionsOf, type ComparisonPlan, type SharedOptions } from "../../compare/plan.ts";
import type { PresetRequest } from "../../compare/protocol.ts";
import { loadJob } from "../load-job.ts";
import { checkFiles } from "../run/check-files.ts";
import { runOptionsOf } from "../run/run-options.ts";
import { sweepOf, variedSettings } from "./design.ts";
import type { CompareFlags } from "./flags.ts";

const PRESET_FLAGS = new Set(["--preset", "--rounds", "--scale", "--json", "--csv"]);

export function presetRequest(
  paths: readonly string[],
  request: PresetRequest,
  given: readonly string[],
): PresetRequest {
  const stray = paths.at(0) ?? given.find((flag) => !PRESET_FLAGS.has(flag));
  if (stray !== undefined) throw new UsageError(`A preset brings its own job, input and variants. Leave ${stray} out`);
  return request;
}

export async function planOf(
  paths: readonly string[],
  flags: CompareFlags,
  scratchDir: string,
): Promise<ComparisonPlan> {
  if (paths.length === 0) throw new UsageError("Give a job, or choose a --preset");
  if (flags.scale !== undefined) throw new UsageError("--scale is for a preset. Use --events");
  const varied = variedSettings(flags.vary);
  if (paths.length * varied.length < 2)
    throw new UsageError("Give two variants or more, as with --vary strategy=serial,adaptive, or a second job file");
  checkFiles(paths[0], { check: flags.check, input: flags.input, database: flags.database });
  const jobs: CompiledJob[] = [];
  for (const path of paths) jobs.push(await loadJob(path, flags.check));

  const options = await repeatableOptionsOf(jobs[0], flags, scratchDir);
  const variants = paths.flatMap((path, at) =>
    varied.map((settings) => ({ settings, job: jobs[at], file: paths.length > 1 ? path : undefined })),
  );
  const sweeps = [...(flags.sweep ?? [])].map(([name, list]) =>
    sweepOf(name, list, describeJob(jobs[0], options.params)),
  );
  const design = comparisonDesignSchema.safeParse({ variants, sweeps, rounds: flags.rounds, goal: flags.goal });
  if (!design.success)
    throw new UsageError(design.error.issues[0].message.replace(/^./, (first) => first.toUpperCase()));
  return {
    ...design.data,
    variants: nameVariants(variants).map((named, at) => ({ ...named, job: variants[at].job })),
    options,
    allowWrites: flags.allowWrites ?? false,
  };
}

async function repeatableOptionsOf(job: CompiledJob, flags: CompareFlags, scratchDir: string): Promise<SharedOptions> {
  const shared = sharedOptionsOf(runOptionsOf(job, flags));
  const inputs = Object.entries(shared.inputs ?? {});
  const copies = inputs.map(async ([name, input], at) => [
    name,
    await rereadable(input, join(scratchDir, `input-${at}`)),
  ]);
  return { ...shared, inputs: Object.fromEntries(await Promise.all(copies)) as Record<string, Input> };
}

/** Standard input and pipes can be read only once, so they are copied to a file. */
async function rereadable(input: Input, path: string): Promise<Input> {
  if (input.kind !== "bytes" && (input.kind !== "file" || statSync(input.path).isFile())) return input;
  await pipeline(input.kind === "bytes" ? input.bytes : createReadStream(input.path), createWriteStream(path));
  return { kind: "file", path, label: input.kind === "bytes" ? input.label : input.path, options: input.options };
}

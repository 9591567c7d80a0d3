import { describeJob, UsageError, type CompiledJob, type Input } from "@millrace/engine";
import { executionSettingsSchema } from "@millrace/shared";
import type { ExecutionSettings, GeneratorDescription, GeneratorInput, JobDescription } from "@millrace/shared";
import type { SettingName, Sweep } from "@millrace/shared";
import type { SharedOptions } from "./plan.ts";

const REPEATABLE = new Set<Input["kind"]>(["generator", "file", "archive"]);

/** A setting from its value as a user types it. Throws a UsageError. */
export function parseSetting(name: SettingName, text: string): Partial<ExecutionSettings> {
  const value = text.trim() === "" || Number.isNaN(Number(text)) ? text.trim() : Number(text);
  const checked = executionSettingsSchema.partial().safeParse({ [name]: value });
  if (!checked.success) throw new UsageError(`The ${checked.error.issues[0].message}, and "${text}" isn't`);
  return checked.data;
}

/** The options at one value of a sweep, with every generator in use among the inputs. Runs job code. */
export function optionsAt(
  job: CompiledJob,
  base: SharedOptions,
  sweep: Sweep | undefined,
  value: string,
): SharedOptions {
  const params = sweep?.kind === "param" ? { ...base.params, [sweep.name]: value } : base.params;
  const settings = { ...base.settings, ...(sweep?.kind === "setting" && parseSetting(sweep.name, value)) };
  const description = describeJob(job, params);
  const inputs = withGenerators(description, base.inputs ?? {});
  if (sweep?.kind !== "generator" && sweep?.kind !== "input") return { ...base, params, settings, inputs };

  let isSwept = false;
  for (const [stream, input] of Object.entries(inputs)) {
    if (input.kind !== "generator") continue;
    const known = generatorOf(description, stream, input)?.settings ?? [];
    if (sweep.kind === "generator" && !known.some(({ name }) => name === sweep.name)) continue;
    inputs[stream] = { ...input, ...changeOf(input, sweep, value) };
    isSwept = true;
  }
  if (isSwept) return { ...base, params, settings, inputs };
  throw new UsageError(
    sweep.kind === "input"
      ? `A sweep of the ${sweep.name} needs a generator as the input`
      : `No generator in use has the setting "${sweep.name}"`,
  );
}

export function generatorOf(
  job: JobDescription,
  stream: string,
  input: GeneratorInput,
): GeneratorDescription | undefined {
  const generators = job.streams.find(({ name }) => name === stream)?.generators;
  return generators?.find(({ name }) => name === (input.name ?? name));
}

/** By the names that the job declares. As in a run, generators feed the streams if none has an input. */
function withGenerators({ streams }: JobDescription, given: Readonly<Record<string, Input>>): Record<string, Input> {
  const names = streams.map(({ name }) => name);
  const entries = Object.entries(given).map(([written, input]): [string, Input] => {
    if (!REPEATABLE.has(input.kind)) {
      throw new UsageError(`The input of "${written}" is live. A comparison needs a generator, a file or an archive`);
    }
    const declared = names.find((name) => name.toLowerCase() === written.toLowerCase());
    return [names.includes(written) || !declared || Object.hasOwn(given, declared) ? written : declared, input];
  });
  if (!entries.some(([name]) => names.includes(name))) {
    for (const { name, generators } of streams) if (generators.length > 0) entries.push([name, { kind: "generator" }]);
  }
  return Object.fromEntries(entries);
}

function changeOf(input: GeneratorInput, { kind, name }: Sweep, text: string): Partial<GeneratorInput> {
  if (kind === "generator") return { settings: { ...input.settings, [name]: text } };
  const value = text.trim() === "" ? NaN : Number(text);
  if (name === "events" && Number.isSafeInteger(value) && value > 0) return { events: value };
  if (name === "interval" && Number.isFinite(value) && value >= 0) return { rate: value ? 1000 / value : undefined };
  const form = name === "events" ? "Events are a whole number above 0" : "An interval is a number of milliseconds";
  throw new UsageError(`${form}, and "${text}" isn't`);
}

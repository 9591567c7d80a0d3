import { describeJob, UsageError, type CompiledJob, type Input } from "@millrace/engine";
import type { GeneratorInput, StreamDescription } from "@millrace/shared";
import { withoutUndefined, type RunFlags } from "./flags/flags.ts";

type Entries<Value> = [name: string, value: Value][];

/** Tells the job's parameters from its generators' settings, since `--set` gives both. */
export function planGenerators(
  compiled: CompiledJob,
  flags: RunFlags,
): { params: Entries<string>; generators: Entries<Input> } {
  const assignments = [...(flags.set ?? [])];
  const plain = assignments.filter(([name]) => !name.includes("."));
  const common = withoutUndefined({ events: flags.events, rate: flags.rate, seed: flags.seed });
  const [commonFlag] = Object.keys(common);
  if (!flags.generate && !commonFlag && plain.length === assignments.length) return { params: plain, generators: [] };

  const description = describeJob(compiled, Object.fromEntries(plain));
  const generators = new Map<string, GeneratorInput>();
  for (const [stream, name] of generatedStreams(description.streams, flags)) {
    generators.set(stream, { kind: "generator", ...common, ...(name && { name }) });
  }
  if (commonFlag && generators.size === 0) {
    throw new UsageError(`--${commonFlag} is for generators, and none feeds this run. Choose one with --generate`);
  }

  const params: Entries<string> = [];
  for (const [name, value] of assignments) {
    const isParam = description.params.some((param) => param.name === name);
    const stream = isParam ? undefined : description.streams.find((each) => name.startsWith(`${each.name}.`))?.name;
    if (stream === undefined) {
      params.push([name, value]);
      continue;
    }
    const generator = generators.get(stream);
    if (!generator) throw new UsageError(`--set ${name} is a generator's setting, and no generator feeds "${stream}"`);
    generator.settings = { ...generator.settings, [name.slice(stream.length + 1)]: value };
  }
  return { params, generators: [...generators] };
}

/** Each with its generator's name, which is empty for the stream's first. */
function generatedStreams(streams: StreamDescription[], { generate, input }: RunFlags): Entries<string> {
  for (const name of generate?.keys() ?? []) {
    if (input?.has(name)) throw new UsageError(`"${name}" has both --input and --generate`);
  }
  if (generate) return [...generate];
  const given = [...(input?.keys() ?? [])].map((name) => name.toLowerCase());
  if (streams.some(({ name }) => given.includes(name.toLowerCase()))) return [];
  return streams.filter(({ generators }) => generators.length > 0).map(({ name }) => [name, ""]);
}

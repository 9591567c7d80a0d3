import { describeJob, messageOf, parseDuration, UsageError } from "@millrace/engine";
import type { CompiledJob, Input, ReadOptions, RunOptions } from "@millrace/engine";
import { DEFAULT_BATCH_DEADLINE_MS, type GeneratorInput, type StreamDescription } from "@millrace/shared";
import { formatOptionsOf, strayMeasuredInput } from "../format-flags.ts";
import { STANDARD_STREAM, type RunFlags } from "./flags.ts";
import { sourceSpecOf } from "./sources.ts";

/** A process that has just been killed holds its data directory for a moment. */
const LOCK_WAIT_MS = 500;

type Entries<Value> = [name: string, value: Value][];

/** What the flags ask of the engine. Runs job code if they concern generators. */
export function runOptionsOf(compiled: CompiledJob, flags: RunFlags): RunOptions {
  const { strategy, threads, batchSize, scheme, reorderQueue, maxInFlight, maxQueued, retries } = flags;
  const callTimeoutMs = durationMs("--call-timeout", flags.callTimeout);
  const needsDataDir =
    flags.snapshotEvery === undefined ? flags.inputRestarts && "--input-restarts" : "--snapshot-every";
  if (needsDataDir && flags.dataDir === undefined) throw new UsageError(`${needsDataDir} needs --data-dir`);
  const { params, generators } = planGenerators(compiled, flags);
  return {
    params: Object.fromEntries(params),
    inputs: Object.fromEntries([...givenInputs(flags), ...generators]),
    settings: withoutUndefined({
      strategy,
      threads,
      batchSize,
      scheme,
      reorderQueue,
      maxInFlight,
      maxQueued,
      callTimeoutMs,
      retries,
      scheduler: flags.scheduler,
      quantumMs: flags.quantum,
      latencyBoundMs: durationMs("--latency-bound", flags.latencyBound),
      queueRows: flags.queueRows,
    }),
    slackMs: durationMs("--slack", flags.slack),
    idleTimeoutMs: durationMs("--idle-timeout", flags.idleTimeout),
    dataDir: flags.dataDir,
    snapshotEveryMs: durationMs("--snapshot-every", flags.snapshotEvery),
    setAside: flags.setAside,
    lockWaitMs: LOCK_WAIT_MS,
    fixedQueries: true,
    maxOperations: flags.maxOperations,
    maxMemoryBytes: flags.maxMemory,
    databaseUrl: flags.database,
    roundTripMs: flags.roundTrip,
    roundTripJitterMs: flags.roundTripJitter,
    connections: flags.connections,
  };
}

export function batchDeadlineOf(flags: RunFlags): number {
  const deadlineMs = durationMs("--batch-deadline", flags.batchDeadline) ?? DEFAULT_BATCH_DEADLINE_MS;
  if (deadlineMs < 100) throw new UsageError("--batch-deadline must be at least 100 ms");
  return deadlineMs;
}

function givenInputs(flags: RunFlags): Entries<Input> {
  const stray = strayMeasuredInput(flags, [...(flags.input?.keys() ?? [])]);
  if (stray) throw new UsageError(`--measurement names "${stray}", which has no --input`);
  const optionsOf = (name: string): ReadOptions => ({
    ...formatOptionsOf(flags, name),
    maxRecordBytes: flags.maxRecord,
    sortMemoryBytes: flags.sortMemory,
  });
  const { input = [], inputRestarts: restarts } = flags;
  return [...input].map(([name, path]) => {
    const [spec, options] = [sourceSpecOf(name, path), optionsOf(name)];
    if (spec) return [name, { ...spec, options }];
    if (path !== STANDARD_STREAM) return [name, { kind: "file", path, options, restarts }];
    return [name, { kind: "bytes", bytes: process.stdin, label: "standard input", options, restarts }];
  });
}

function planGenerators(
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

function durationMs(flag: string, text: string | undefined): number | undefined {
  try {
    return text === undefined ? undefined : parseDuration(text);
  } catch (error) {
    throw new UsageError(`${flag}: ${messageOf(error)}`);
  }
}

function withoutUndefined<Values extends object>(values: Values): Partial<Values> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<Values>;
}

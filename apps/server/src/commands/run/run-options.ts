import { messageOf, parseDuration, UsageError } from "@millrace/engine";
import type { CompiledJob, Input, ReadOptions, RunOptions } from "@millrace/engine";
import { DEFAULT_BATCH_DEADLINE_MS } from "@millrace/shared";
import { formatOptionsOf, strayMeasuredInput } from "../format-flags.ts";
import { archiveInputOf } from "./archive-input.ts";
import { archiveSpecsOf } from "./archives.ts";
import { STANDARD_STREAM, withoutUndefined, type RunFlags } from "./flags/flags.ts";
import { planGenerators } from "./plan-generators.ts";
import { sourceSpecOf } from "./sources.ts";

/** A process that has just been killed holds its data directory for a moment. */
const LOCK_WAIT_MS = 500;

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
    archives: archiveSpecsOf(flags),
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

function givenInputs(flags: RunFlags): [name: string, input: Input][] {
  const stray = strayMeasuredInput(flags, [...(flags.input?.keys() ?? [])]);
  if (stray) throw new UsageError(`--measurement names "${stray}", which has no --input`);
  const optionsOf = (name: string): ReadOptions => ({
    ...formatOptionsOf(flags, name),
    maxRecordBytes: flags.maxRecord,
    sortMemoryBytes: flags.sortMemory,
  });
  const { input = [], inputRestarts: restarts } = flags;
  return [...input].map(([name, path]) => {
    const [spec, options] = [archiveInputOf(name, path) ?? sourceSpecOf(name, path), optionsOf(name)];
    if (spec) return [name, { ...spec, options }];
    if (path !== STANDARD_STREAM) return [name, { kind: "file", path, options, restarts }];
    return [name, { kind: "bytes", bytes: process.stdin, label: "standard input", options, restarts }];
  });
}

export function durationMs(flag: string, text: string | undefined): number | undefined {
  try {
    return text === undefined ? undefined : parseDuration(text);
  } catch (error) {
    throw new UsageError(`${flag}: ${messageOf(error)}`);
  }
}

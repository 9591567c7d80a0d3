import type {
  ExecutionSettings,
  JobDescription,
  NamedArchive,
  ParameterDescription,
  StreamDescription,
} from "@millrace/shared";
import type { InputBinding, RunSetup, SinkBinding, Upload } from "millrace/router";
import { executionForm, toSettings, type ExecutionForm } from "../runs/execution-form.ts";
import type { JobTraits } from "../runs/job-traits.ts";
import { livePace } from "./live-pace.ts";

const MIB = 2 ** 20;

/** Only what the user has typed: a value that is missing or empty follows the job's default. */
export type TypedValues = Record<string, string>;

export interface GeneratorForm {
  kind: "generator";
  name: string;
  events: number | string;
  rate: number | string;
  seed: number | string;
  settings: TypedValues;
}

export type InputForm = GeneratorForm | Exclude<InputBinding, { kind: "generator" }> | { kind: "none" };

/** A null connection is the embedded database, which alone has a simulated round trip. */
export interface DatabaseForm {
  connectionId: number | null;
  roundTripMs: number | string;
  jitterMs: number | string;
}

export interface RunForm {
  params: TypedValues;
  inputs: Record<string, InputForm>;
  database: DatabaseForm;
  execution: ExecutionForm;
  sinks: SinkBinding[];
  archives: NamedArchive[];
  slackMs: number | string;
  idleTimeoutMs: number | string;
  batchDeadlineMs: number | string;
  maxMemoryMib: number | string;
  snapshotEveryMs: number | string;
  maxOperations: number | string;
  durable: boolean;
  keepOutput: boolean;
}

export function generatorForm(name: string): GeneratorForm {
  return { kind: "generator", name, events: "", rate: "", seed: "", settings: {} };
}

function declaredOnly(values: TypedValues, declared: ParameterDescription[]): TypedValues {
  return Object.fromEntries(Object.entries(values).filter(([name]) => declared.some((other) => other.name === name)));
}

function filledOnly(values: TypedValues): TypedValues {
  return Object.fromEntries(Object.entries(values).filter(([, text]) => text !== ""));
}

function startingInput(
  name: string,
  generators: StreamDescription["generators"],
  uploads: Upload[],
  last?: RunSetup,
): InputForm {
  const before = last && Object.hasOwn(last.inputs, name) ? last.inputs[name] : undefined;
  if (before?.kind === "upload" && !uploads.some(({ id }) => id === before.uploadId)) return { kind: "none" };
  if (before && before.kind !== "generator") return before;
  const leftEmpty = last && !before && Object.keys(last.inputs).length > 0;
  if (leftEmpty || generators.length === 0) return { kind: "none" };
  const generator = generators.find((other) => other.name === before?.name) ?? generators[0];
  return {
    ...generatorForm(generator.name),
    events: before?.events ?? "",
    rate: before?.rate ?? "",
    seed: before?.seed ?? "",
    settings: declaredOnly(before?.settings ?? {}, generator.settings),
  };
}

/** Starts from the last run's choices, as far as they still fit the job. */
export function startingForm(
  job: JobDescription,
  defaults: ExecutionSettings,
  uploads: Upload[],
  last?: RunSetup,
  chosen?: Partial<ExecutionSettings>,
): RunForm {
  const inputs = [...job.streams, ...job.tables.map(({ name }) => ({ name, generators: [] }))];
  return {
    params: declaredOnly(last?.params ?? {}, job.params),
    inputs: Object.fromEntries(
      inputs.map(({ name, generators }) => [name, startingInput(name, generators, uploads, last)]),
    ),
    database: {
      connectionId: last?.database?.kind === "connection" ? last.database.connectionId : null,
      roundTripMs: (last?.database?.kind === "embedded" && last.database.roundTripMs) || "",
      jitterMs: (last?.database?.kind === "embedded" && last.database.roundTripJitterMs) || "",
    },
    execution: executionForm({ ...defaults, ...last?.settings, ...chosen }),
    sinks: last?.sinks ?? [],
    archives: last?.archives ?? [],
    slackMs: last?.slackMs ?? "",
    idleTimeoutMs: last?.idleTimeoutMs ?? "",
    batchDeadlineMs: last?.batchDeadlineMs ?? "",
    maxMemoryMib: last?.maxMemoryBytes === undefined ? "" : Math.ceil(last.maxMemoryBytes / MIB),
    snapshotEveryMs: last?.snapshotEveryMs ?? "",
    maxOperations: last?.maxOperations ?? "",
    durable: last?.durable ?? true,
    keepOutput: last?.keepOutput ?? true,
  };
}

/** Keeps the streams' generators going for an hour at a steady pace. Null if no stream is fed by one. */
export function withLivePace({ inputs }: RunForm, streams: StreamDescription[]): RunForm["inputs"] | null {
  const chosen = Object.entries(inputs).flatMap(([stream, input]) =>
    input.kind === "generator" ? [[stream, input.name] as const] : [],
  );
  const generated = streams.filter(({ name }) => inputs[name].kind === "generator");
  const paced = [...livePace(generated, new Map(chosen))].map(
    ([stream, pace]) => [stream, { ...(inputs[stream] as GeneratorForm), ...pace }] as const,
  );
  return paced.length > 0 ? { ...inputs, ...Object.fromEntries(paced) } : null;
}

function optionalNumber(value: number | string): number | undefined {
  return value === "" ? undefined : Number(value);
}

function toInput(form: Exclude<InputForm, { kind: "none" }>): InputBinding {
  if (form.kind !== "generator") return form;
  const [events, rate, seed] = [form.events, form.rate, form.seed].map(optionalNumber);
  return { ...form, events, rate, seed, settings: filledOnly(form.settings) };
}

function toDatabase({ connectionId, roundTripMs, jitterMs }: DatabaseForm): RunSetup["database"] {
  return connectionId === null
    ? { kind: "embedded", roundTripMs: Number(roundTripMs), roundTripJitterMs: Number(jitterMs) || undefined }
    : { kind: "connection", connectionId };
}

/** A sink is known by its output's name, so further sinks of one output need names of their own. */
function withNames(sinks: SinkBinding[]): SinkBinding[] {
  const taken = new Set(sinks.flatMap(({ name }) => name?.toLowerCase() ?? []));
  return sinks.map((sink) => {
    if (sink.name !== undefined) return sink;
    let name = sink.output;
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${sink.output}-${number}`;
    taken.add(name.toLowerCase());
    return name === sink.output ? sink : { ...sink, name };
  });
}

export function toSetup(form: RunForm, traits: JobTraits): RunSetup {
  const { params, inputs, database, execution, durable, keepOutput } = form;
  return {
    params: filledOnly(params),
    inputs: Object.fromEntries(
      Object.entries(inputs).flatMap(([name, input]) => (input.kind === "none" ? [] : [[name, toInput(input)]])),
    ),
    settings: toSettings(execution, traits),
    database: traits.invokes ? toDatabase(database) : undefined,
    sinks: withNames(form.sinks),
    archives: form.archives,
    slackMs: optionalNumber(form.slackMs),
    idleTimeoutMs: optionalNumber(form.idleTimeoutMs),
    batchDeadlineMs: optionalNumber(form.batchDeadlineMs),
    maxMemoryBytes: form.maxMemoryMib === "" ? undefined : MIB * Number(form.maxMemoryMib),
    snapshotEveryMs: optionalNumber(form.snapshotEveryMs),
    maxOperations: optionalNumber(form.maxOperations),
    durable,
    keepOutput,
  };
}

import {
  SINK_DEFAULTS,
  sinkSettingsSchema,
  sinkSpecSchema,
  type JobDescription,
  type SinkSpec,
} from "@millrace/shared";
import type { Field } from "../../columns/field.ts";
import type { Sink } from "../../connectors/connector.ts";
import { loadSink } from "../../connectors/sinks/create-sink.ts";
import { UsageError } from "../../errors.ts";
import { findNamed, isSameName } from "../../same-name.ts";
import type { SinkOperator } from "../operators/sink-operator.ts";
import { unknownName } from "../parameters.ts";
import type { CustomSink } from "./sink-options.ts";

export interface JobOutput {
  readonly name: string;
  /** It stays when the output is renamed. */
  readonly id: string;
  readonly fields: readonly Field[];
  readonly isRelation: boolean;
}

export interface Binding {
  readonly name: string;
  readonly output: JobOutput;
  readonly settings: SinkSpec | CustomSink;
  readonly label: string;
  createSink(jobId: string): Sink;
}

export function outputsOf(
  { declared }: SinkOperator,
  { outputs }: JobDescription,
  idOf: (name: string) => string,
): JobOutput[] {
  return outputs.map(({ name, isRelation }) => ({
    name,
    id: idOf(name),
    isRelation,
    fields: declared.get(name) ?? [],
  }));
}

/** What can be checked before the job's outputs are known. */
export function checkSinks(sinks: readonly (SinkSpec | CustomSink)[]): void {
  const names = sinks.map(({ name, output }) => name ?? output);
  sinks.forEach((sink, at) => {
    const { error } = (sink.kind === "sink" ? sinkSettingsSchema : sinkSpecSchema).safeParse(sink);
    if (error) throw new UsageError(`The sink "${names[at]}": ${error.issues[0].message}`);
    if (names.slice(0, at).some((name) => isSameName(name, names[at])))
      throw new UsageError(`Two sinks are called "${names[at]}". Give one a name of its own, with name=NAME`);
  });
}

export async function bindSinks(
  sinks: readonly (SinkSpec | CustomSink)[],
  outputs: readonly JobOutput[],
  ownJobId: string,
): Promise<Binding[]> {
  const bindings: Binding[] = [];
  for (const settings of sinks) {
    const output = findOutput(settings.output, outputs);
    const { fields, isRelation } = output;
    const name = settings.name ?? output.name;
    const { whenFull, whenRefused = SINK_DEFAULTS.whenRefused } = settings;
    if (settings.kind === "postgres" && isRelation && [whenFull, whenRefused].includes("dead-letter"))
      throw new UsageError(`The sink "${name}" can't dead-letter: a table needs all of a relation's changes, in order`);
    const make = settings.kind === "sink" ? settings.create : await loadSink(settings);
    const createSink = (jobId: string): Sink =>
      make({ jobId, output: output.id, fields, isRelation }, jobId !== ownJobId);
    const { label } = createSink(ownJobId);
    const twin = bindings.find(
      (other) =>
        other.label === label &&
        (settings.kind === "file" || (settings.kind === "postgres" && other.output === output)),
    );
    if (twin) throw new UsageError(`The sinks "${twin.name}" and "${name}" both write to ${label}`);
    bindings.push({ name, output, settings, label, createSink });
  }
  return bindings;
}

function findOutput(name: string, outputs: readonly JobOutput[]): JobOutput {
  const output = findNamed(outputs, name);
  if (output) return output;
  throw unknownName(
    "output",
    name,
    outputs.map((each) => each.name),
  );
}

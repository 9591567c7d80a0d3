import { UsageError } from "@millrace/engine";
import type { JobDescription } from "@millrace/shared";
import type { RunSetup } from "../../api/setup-schemas.ts";

type Input = RunSetup["inputs"][string];

/** An empty name stands for the stream's first generator. One that feeds the stream already keeps its options. */
export function generatorInput(name: string, earlier: Input | undefined): Input {
  if (earlier?.kind === "generator" && (earlier.name ?? "") === name) return earlier;
  return { kind: "generator", ...(name && { name }) };
}

/** `name` is `STREAM.SETTING`. */
export function setGeneratorSetting(inputs: Map<string, Input>, name: string, value: string): void {
  for (const [stream, input] of inputs) {
    if (input.kind !== "generator" || !name.startsWith(`${stream}.`)) continue;
    inputs.set(stream, { ...input, settings: { ...input.settings, [name.slice(stream.length + 1)]: value } });
    return;
  }
  throw new UsageError(
    `--set ${name} is no parameter, and no generator feeds such a stream. Choose one with --generate`,
  );
}

/** The server would find these faults only after it had stopped the run that is being replaced. */
export function checkGenerators(job: JobDescription, inputs: ReadonlyMap<string, Input>): void {
  for (const { name: stream, generators } of job.streams) {
    const input = inputs.get(stream);
    if (input?.kind !== "generator") continue;
    const generator = generators.find(({ name }) => name === (input.name ?? name));
    if (generators.length === 0) throw new UsageError(`The stream "${stream}" has no generator`);
    if (!generator)
      throw new UsageError(`The stream "${stream}" has no generator "${input.name}". It has: ${namesOf(generators)}`);
    const unknown = Object.keys(input.settings ?? {}).find(
      (each) => !generator.settings.some(({ name }) => name === each),
    );
    if (unknown !== undefined)
      throw new UsageError(
        `The generator "${generator.name}" has no setting "${unknown}". It has: ${namesOf(generator.settings)}`,
      );
  }
}

function namesOf(items: readonly { name: string }[]): string {
  return items.map(({ name }) => name).join(", ") || "none";
}

import type { GeneratorInput } from "@millrace/shared";
import type { Field } from "../../../columns/field.ts";
import type { Rows } from "../../../columns/rows.ts";
import type { CompiledJob } from "../../../compiler/compile-job.ts";
import { UsageError } from "../../../errors.ts";
import { loadJob } from "../../load-job.ts";
import { unknownName, type TypedValues } from "../../parameters.ts";
import { EventMaker } from "./event-maker.ts";

/** Runs a stream's generator ahead of time, for input of the kind `generated` or `rows`. */
export function generateRows(
  compiled: CompiledJob,
  params: TypedValues | undefined,
  stream: string,
  input: GeneratorInput,
): { fields: readonly Field[]; chunks: Rows[] } {
  const { plan, module } = loadJob(compiled, params);
  const sources = plan.nodes.filter((node) => node.kind === "source");
  const node = sources.find(({ name }) => name === stream);
  if (!node)
    throw unknownName(
      "stream",
      stream,
      sources.map(({ name }) => name),
    );
  if (node.generators.some(({ load }) => load)) throw new UsageError("A GENERATE clause can only feed a run");
  const maker = new EventMaker(node, input, module);
  const chunks: Rows[] = [];
  while (maker.made < maker.count) chunks.push(maker.next());
  return { fields: node.fields, chunks };
}

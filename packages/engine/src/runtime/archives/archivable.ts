import { resolve } from "node:path";
import { archiveSpecSchema, type ArchiveSpec, type JobDescription } from "@millrace/shared";
import type { ArchivedStream } from "../../archive/layout.ts";
import { UsageError } from "../../errors.ts";
import { isDeclaredTable, type PlanNode } from "../../plan/plan.ts";
import { isSameName } from "../../same-name.ts";
import { unknownName } from "../parameters.ts";
import type { Wiring } from "../wiring/wire-operators.ts";

const NAMED_OPERATORS: readonly PlanNode["kind"][] = ["transact", "invoke", "query"];

export interface Archivable extends ArchivedStream {
  readonly name: string;
  /** Its rows are counted under this. */
  readonly id: string;
  readonly isRelation: boolean;
  /** Null for an output. */
  readonly node: PlanNode | null;
}

export function outputStreamId(name: string): string {
  return `output:${name}`;
}

/** Of two with the same name, the first is meant: inputs, then outputs, then operators. */
export function archivableStreams({ plan, sink }: Wiring, outputs: JobDescription["outputs"]): Archivable[] {
  const ofNode = (node: PlanNode): Archivable => ({
    ...{ node, name: node.name, id: `${node.kind}:${node.name}`, fields: node.fields },
    timeField: node.kind === "source" ? node.timeField : null,
    isRelation: node.kind === "source" && isDeclaredTable(node),
  });
  return [
    ...plan.nodes.filter(({ kind }) => kind === "source").map(ofNode),
    ...outputs.map(({ name, isRelation }) => ({
      ...{ name, isRelation, id: outputStreamId(name), node: null, timeField: null },
      fields: sink.declared.get(name) ?? [],
    })),
    ...plan.nodes.filter(({ kind }) => NAMED_OPERATORS.includes(kind)).map(ofNode),
  ];
}

export function findStream(written: string, streams: readonly Archivable[]): Archivable {
  const stream =
    streams.find(({ name }) => name === written) ??
    streams.find(({ name, id }) => isSameName(name, written) || isSameName(id, written));
  if (!stream) throw unknownName("stream", written, [...new Set(streams.map(({ name }) => name))]);
  if (!stream.isRelation) return stream;
  throw new UsageError(
    `"${stream.name}" is a relation, and an archive holds a stream. Archive a query with ISTREAM, DSTREAM or RSTREAM of it`,
  );
}

/** What can be checked before the job's streams are known. Gives each a name and an absolute folder. */
export function checkArchives(specs: readonly ArchiveSpec[]): (ArchiveSpec & { name: string })[] {
  const checked: (ArchiveSpec & { name: string })[] = [];
  for (const spec of specs) {
    const { error } = archiveSpecSchema.safeParse(spec);
    if (error) throw new UsageError(`The archive of "${spec.stream}": ${error.issues[0].message}`);
    const [name, folder] = [spec.name ?? spec.stream.replace(/^output:/, ""), resolve(spec.folder)];
    if (checked.some((other) => other.folder === folder))
      throw new UsageError(`Two streams are archived in ${folder}. Give each a folder of its own`);
    if (checked.some((other) => isSameName(other.name, name)))
      throw new UsageError(`Two archives are called "${name}". Give one a name of its own, with name=NAME`);
    checked.push({ ...spec, name, folder });
  }
  return checked;
}

import type { Expression, LogicalNode } from "@millrace/shared/cql";
import type { JobPlan, SourceNode } from "../../../plan/plan.ts";
import type { PlannedQueries } from "./describe-queries.ts";

export interface Reader {
  readonly node: LogicalNode;
  readonly inputs: readonly Reader[];
}

export interface Readers {
  readonly vertices: readonly Reader[];
  readonly roots: readonly Reader[];
}

/** The places of a stream's fields that nothing in the job looks at, so that a reader needn't decode them. */
export function unreadFields({ catalog, plan }: PlannedQueries, { nodes }: JobPlan, stream: SourceNode): number[] {
  const input = [...catalog.inputs.values()].find(({ origin }) => origin === stream);
  const hasOtherReaders = nodes.some(({ kind, inputs }) => kind !== "query" && inputs.includes(stream));
  if (input?.source.yields !== "stream" || hasOtherReaders) return [];
  const scans = plan.vertices.filter(({ node }) => node.kind === "scan" && node.name === input.source.name);
  const readers = { vertices: plan.vertices, roots: [...plan.roots.values()] };
  const read = new Set(scans.flatMap((scan) => columnsRead(readers, scan)));
  return input.places.filter((place, column) => !read.has(column) && stream.fields[place].name !== stream.partitionBy);
}

/** It follows only what keeps the columns as they are, up to the projection that the optimizer has put there. */
export function columnsRead(plan: Readers, vertex: Reader): number[] {
  const all = [...vertex.node.columns.keys()];
  if (plan.roots.includes(vertex)) return all;
  return plan.vertices
    .filter(({ inputs }) => inputs.includes(vertex))
    .flatMap((reader) => {
      const { node } = reader;
      if (node.kind === "project") return node.expressions.flatMap(columnsIn);
      if (node.kind === "report" && reader.inputs[0] !== vertex) return [];
      const own = ownColumns(node);
      return own ? [...own, ...columnsRead(plan, reader)] : all;
    });
}

function ownColumns(node: LogicalNode): readonly number[] | null {
  if (node.kind === "filter") return columnsIn(node.predicate);
  if (node.kind !== "window") return null;
  return "partitionBy" in node.window ? node.window.partitionBy : [];
}

function columnsIn(expression: Expression): number[] {
  if (expression.kind === "column") return [expression.index];
  if (expression.kind === "cast") return columnsIn(expression.arg);
  if (expression.kind === "case")
    return [...expression.branches.flatMap(({ when, then }) => [when, then]), expression.otherwise].flatMap(columnsIn);
  return "args" in expression ? expression.args.flatMap(columnsIn) : [];
}

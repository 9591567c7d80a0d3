import type { Diagnostic, JobDescription, TopologyEdge, TopologyNode } from "@millrace/shared";
import type { PlanNode, TablePlan } from "../../../plan/plan.ts";
import type { LoadedJob } from "../../load-job.ts";
import type { Catalog, QueryInput } from "./catalog.ts";
import { language } from "./language.ts";
import { SharedPlan, type Vertex } from "./shared-plan.ts";

/** The queries that a job has at some moment. */
export interface PlannedQueries {
  readonly catalog: Catalog;
  readonly plan: SharedPlan;
}

export function planQueries({ queries }: LoadedJob): PlannedQueries | null {
  return queries && { catalog: queries.catalog, plan: new SharedPlan(queries.declared) };
}

/** The topology's node for a query that is an output by itself. */
export function queryOutputId(name: string): string {
  return `output-${name}`;
}

/** The shared plan as a part of the job's topology. A scan is drawn as the stream or table that it reads. */
export function queryTopology(
  { catalog, plan }: PlannedQueries,
  idOf: (origin: PlanNode | TablePlan) => string,
): JobDescription["topology"] {
  const edgeFrom = ({ id, node }: Vertex, to: string): TopologyEdge => ({
    from: node.kind === "scan" ? idOf((catalog.inputs.get(node.name) as QueryInput).origin) : id,
    to,
    kind: "stream",
  });
  const nodes: TopologyNode[] = [];
  const edges: TopologyEdge[] = [];
  for (const { id, node, inputs } of plan.vertices) {
    if (node.kind === "scan") continue;
    nodes.push({ id, kind: node.kind, label: language().labelOf(node), location: catalog.locate(node.at) });
    edges.push(...[...new Set(inputs)].map((input) => edgeFrom(input, id)));
  }
  for (const query of plan.queries) {
    const { name, node, at } = query;
    const id = node ? idOf(node) : queryOutputId(name);
    if (!node) nodes.push({ id, kind: "output", label: name, location: catalog.locate(at) });
    edges.push(edgeFrom(plan.roots.get(query) as Vertex, id));
  }
  return { nodes, edges };
}

export function queryExplanation({ plan }: PlannedQueries): string {
  return language().explain(plan.queries);
}

export function queryWarnings({ catalog, plan }: PlannedQueries): Diagnostic[] {
  return language()
    .warningsOf(plan.queries)
    .map((warning) => catalog.diagnosticOf(warning));
}

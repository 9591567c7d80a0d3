import type { LogicalNode } from "@millrace/shared/cql";
import type { OperatorGraph } from "../operator-graph.ts";
import type { PlannedQueries } from "../planning/describe-queries.ts";
import type { Vertex } from "../planning/shared-plan.ts";
import { saveNode } from "./saved-plan.ts";
import type { SavedQueries } from "./saved-queries.ts";

const savedNodes = new WeakMap<Vertex, LogicalNode>();

/** The graph must have followed the plan. */
export function saveGraph(
  graph: OperatorGraph,
  { plan, catalog }: PlannedQueries,
): Pick<SavedQueries, "operators" | "queries"> {
  const places = new Map(Array.from(graph.producers.keys(), (vertex, place) => [vertex, place]));
  const placeOf = (vertex: Vertex): number => places.get(vertex) as number;
  const operators = Array.from(graph.producers, ([vertex, producer]) => {
    const { startTime, settlesAt, inputs, clocks } = vertex;
    const node = savedNodes.get(vertex) ?? saveNode(vertex.node, catalog);
    savedNodes.set(vertex, node);
    const state = producer.save();
    return { node, startTime, settlesAt, inputs: inputs.map(placeOf), clocks: clocks.map(placeOf), state };
  });
  const queries = Array.from(plan.roots, ([query, root]) => ({
    name: query.name,
    running: {
      root: placeOf(root),
      startTime: plan.startOf(query),
      endsAfter: plan.leaving.get(query) ?? null,
      columnNames: query.plan.columns.map(({ name }) => name),
      outlet: graph.outletOf(query).save(),
    },
  }));
  return { operators, queries };
}

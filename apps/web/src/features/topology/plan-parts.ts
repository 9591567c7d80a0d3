import { sinkNodeId, type JobDescription, type SinkStatus, type TopologyNode } from "@millrace/shared";

export type Topology = JobDescription["topology"];

/** More nodes than this can't be read in a side panel. */
const READABLE_NODES = 16;

const QUERY_KINDS = ["project", "window", "join", "mark", "aggregate", "set", "top", "report", "pattern"];

export function isQueryOperator({ kind, label }: TopologyNode): boolean {
  return QUERY_KINDS.includes(kind) || (kind === "filter" && label.startsWith("Where "));
}

/** A run's sinks, each after its output. */
export function withSinks({ nodes, edges }: Topology, sinks: Pick<SinkStatus, "name" | "output">[]): Topology {
  const bound = sinks.flatMap(({ name, output }) => {
    const from = nodes.find(({ kind, label }) => kind === "output" && label === output);
    return from ? { name, from: from.id, to: sinkNodeId(name) } : [];
  });
  return {
    nodes: [...nodes, ...bound.map(({ name, to }) => ({ id: to, kind: "sink" as const, label: name, location: null }))],
    edges: [...edges, ...bound.map(({ from, to }) => ({ from, to, kind: "stream" as const }))],
  };
}

/** Where plans end: outputs, and the queries that feed other operators. Each name comes once. */
export function endsOf({ nodes }: Topology): TopologyNode[] {
  const ends = nodes.filter(({ kind }) => kind === "output" || kind === "query");
  return [...new Map(ends.map((node) => [node.label, node])).values()];
}

export function isTooLarge(topology: Topology): boolean {
  return topology.nodes.length > READABLE_NODES && endsOf(topology).length > 1;
}

/** The ids of a node and of all that it depends on. */
function upstreamOf({ edges }: Topology, id: string): Set<string> {
  const ids = new Set([id]);
  for (const reached of ids) {
    for (const { from, to, kind } of edges) {
      if (kind === "stream" && to === reached) ids.add(from);
      if (kind !== "stream" && from === reached) ids.add(to);
    }
  }
  return ids;
}

/** The ids of all that leads to an end, and of the replies and sinks that follow those. */
function idsOfPart(topology: Topology, end: TopologyNode): Set<string> {
  const ids = upstreamOf(topology, end.id);
  const exits = new Set(topology.nodes.filter(({ kind }) => kind === "reply" || kind === "sink").map(({ id }) => id));
  for (const { from, to } of topology.edges) if (exits.has(to) && ids.has(from)) ids.add(to);
  return ids;
}

export interface PlanPart extends Topology {
  /** By node id: how many other outputs or queries it works for. */
  sharers: Map<string, number>;
}

/** What leads to the output or query `name`; all of the plan if that is null. */
export function partOf(topology: Topology, name: string | null): PlanPart {
  const ends = endsOf(topology);
  const end = ends.find(({ label }) => label === name);
  if (!end) return { ...topology, sharers: sharersOfAll(topology) };
  const ids = idsOfPart(topology, end);
  const others = ends
    .filter(({ id, kind }) => kind === "output" && id !== end.id)
    .map(({ id }) => upstreamOf(topology, id));
  return {
    nodes: topology.nodes.filter(({ id }) => ids.has(id)),
    edges: topology.edges.filter(({ from, to }) => ids.has(from) && ids.has(to)),
    sharers: new Map([...ids].map((id) => [id, others.filter((other) => other.has(id) && !other.has(end.id)).length])),
  };
}

/** Only queries count here: two outputs of one query don't make its operators shared. */
function sharersOfAll(topology: Topology): Map<string, number> {
  const operators = new Set(topology.nodes.filter(isQueryOperator).map(({ id }) => id));
  const within = { ...topology, edges: topology.edges.filter(({ from }) => operators.has(from)) };
  const queries = topology.nodes.filter(({ kind }) => kind === "output" || kind === "query");
  const plans = queries.map(({ id }) => upstreamOf(within, id));
  return new Map([...operators].map((id) => [id, plans.filter((plan) => plan.has(id)).length - 1]));
}

/** A plan that has this node: the one named `preferred`, if it does. */
export function planWith(topology: Topology, id: string, preferred: string | null): string | null {
  if (!topology.nodes.some((node) => node.id === id)) return null;
  const ends = endsOf(topology);
  const has = (name: string | null): boolean => {
    const end = ends.find(({ label }) => label === name);
    return !end || idsOfPart(topology, end).has(id);
  };
  if ((preferred !== null || !isTooLarge(topology)) && has(preferred)) return preferred;
  return ends.find(({ label }) => has(label))?.label ?? null;
}

/** The name of the output or query in whose text a line is likely to be: the last that starts on it or before. */
export function endAtLine(topology: Topology, line: number): string | null {
  const lineOf = ({ location }: TopologyNode): number => location?.line ?? Infinity;
  const ends = endsOf(topology).sort((a, b) => lineOf(a) - lineOf(b));
  return (ends.findLast((end) => lineOf(end) <= line) ?? ends.at(0))?.label ?? null;
}

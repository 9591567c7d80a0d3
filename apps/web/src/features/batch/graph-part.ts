import type { BatchGraph, GraphEdge, GraphVertex } from "@millrace/shared";

/** More vertices than this can't be read, and make the canvas slow. */
export const MAX_SHOWN_VERTICES = 600;

/** What a part of the graph follows. */
export type Focus = { kind: "path" } | { kind: "key"; table: string; key: string } | { kind: "transactions" };

export interface GraphPart {
  /** In serial order. */
  vertices: GraphVertex[];
  edges: GraphEdge[];
  /** The vertices that are on the path or the key; the others belong to their transactions. */
  focused: ReadonlySet<number>;
  /** The steps shown, of `total`: operations of the path or key, or transactions. `to` is exclusive. */
  from: number;
  to: number;
  total: number;
  /** Whether `MAX_SHOWN_VERTICES` left some out. */
  capped: boolean;
}

function followedVertices(graph: BatchGraph, focus: Focus): number[] {
  if (focus.kind === "path") return graph.criticalPath;
  if (focus.kind === "transactions") return [];
  return graph.vertices.filter(({ table, key }) => table === focus.table && key === focus.key).map(({ id }) => id);
}

/** Picks `count` steps of the focus from `start` on, each with the rest of its transaction. */
export function selectPart(graph: BatchGraph, focus: Focus, start: number, count: number): GraphPart {
  const followed = followedVertices(graph, focus);
  const total = focus.kind === "transactions" ? graph.transactions.length : followed.length;
  const from = Math.max(0, Math.min(start, total - 1));
  const to = Math.min(total, from + count);
  const focused = new Set(followed.slice(from, to));
  const transactions = new Set(
    focus.kind === "transactions"
      ? Array.from({ length: to - from }, (_, offset) => from + offset)
      : [...focused].map((id) => graph.vertices[id].transaction),
  );

  const wanted = graph.vertices.filter((vertex) => transactions.has(vertex.transaction));
  const shown = new Set([...focused].slice(0, MAX_SHOWN_VERTICES));
  for (const { id } of wanted) if (shown.size < MAX_SHOWN_VERTICES) shown.add(id);

  return {
    vertices: wanted.filter(({ id }) => shown.has(id)),
    edges: graph.edges.filter((edge) => shown.has(edge.from) && shown.has(edge.to)),
    focused,
    from,
    to,
    total,
    capped: shown.size < wanted.length,
  };
}

import type { BatchGraph, GraphEdge, GraphVertex } from "@millrace/shared";

/** More vertices than this can't be read, and make the canvas slow. */
export const MAX_SHOWN_VERTICES = 600;

/** Unless whole transactions are asked for, one with a long list shows this many operations, or all that are followed. */
const BRIEF_TRANSACTION_SIZE = 4;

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
  /** Whether some transactions are shown only in brief. */
  shortened: boolean;
}

function followedVertices(graph: BatchGraph, focus: Focus): number[] {
  if (focus.kind === "path") return graph.criticalPath;
  if (focus.kind === "transactions") return [];
  return graph.vertices.filter(({ table, key }) => table === focus.table && key === focus.key).map(({ id }) => id);
}

/** Keeps the focused vertices, then those that share an edge with one, then the first of the rest. */
function shorten(graph: BatchGraph, vertices: GraphVertex[], focused: Set<number>): GraphVertex[] {
  const neighbours = new Set(
    graph.edges.flatMap(({ from, to }) => (focused.has(from) ? [to] : focused.has(to) ? [from] : [])),
  );
  const distance = ({ id }: GraphVertex): number => (focused.has(id) ? 0 : neighbours.has(id) ? 1 : 2);
  const sizes = new Map<number, number>();
  const kept = vertices
    .toSorted((a, b) => distance(a) - distance(b))
    .filter(({ id, transaction }) => {
      sizes.set(transaction, (sizes.get(transaction) ?? 0) + 1);
      return focused.has(id) || sizes.get(transaction)! <= BRIEF_TRANSACTION_SIZE;
    });
  return kept.sort((a, b) => a.id - b.id);
}

/** Picks `count` steps of the focus from `start` on, each with its transaction: `whole`, or in brief. */
export function selectPart(graph: BatchGraph, focus: Focus, start: number, count: number, whole: boolean): GraphPart {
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

  const all = graph.vertices.filter((vertex) => transactions.has(vertex.transaction));
  const wanted = whole ? all : shorten(graph, all, focused);
  const shown = new Set([...focused].slice(0, MAX_SHOWN_VERTICES));
  for (const { id } of wanted) if (shown.size < MAX_SHOWN_VERTICES) shown.add(id);

  return {
    vertices: wanted.filter(({ id }) => shown.has(id)),
    edges: graph.edges.filter((edge) => shown.has(edge.from) && shown.has(edge.to)),
    focused,
    from,
    to,
    total,
    shortened: wanted.length < all.length,
    capped: shown.size < wanted.length,
  };
}

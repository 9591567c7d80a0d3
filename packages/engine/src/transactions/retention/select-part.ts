import { MAX_SHOWN_VERTICES, type GraphPart, type PartRequest } from "@millrace/shared";
import { describeTransaction, describeVertex, type SettledGraph } from "./describe-graph.ts";
import type { GraphIndex } from "./graph-index.ts";
import type { KeyIndex } from "./key-index.ts";

/** Unless whole transactions are asked for, one with a long list shows this many operations, or all that are followed. */
const BRIEF_TRANSACTION_SIZE = 4;

export interface IndexedGraph {
  readonly settled: SettledGraph;
  readonly index: GraphIndex;
  readonly keys: KeyIndex;
}

/** What a request's steps come to. */
interface Selection extends Pick<GraphPart, "from" | "to" | "total"> {
  readonly followed: readonly number[];
  readonly transactions: readonly number[];
}

/** Picks some steps of the focus, each with its transaction, and describes those alone. */
export function selectPart(graph: IndexedGraph, request: PartRequest): GraphPart {
  const { settled, index, keys } = graph;
  const { followed, transactions, ...steps } = select(graph, request);
  const neighboursOf = (id: number): number[] => [...index.parentsOf(id), ...index.childrenOf(id)];
  const isFollowed = new Set(followed);
  const expanded = request.expanded.filter((id) => id < index.vertices.length);
  const all = transactions.map((transaction) => index.idsOf(transaction));
  const isNear = new Set(followed.flatMap(neighboursOf));
  const hasFailed = (id: number): boolean =>
    settled.attempts.graph.failedAt[index.transactionOf(id)] === index.vertices[id];
  const distance = (id: number): number => (isFollowed.has(id) ? 0 : hasFailed(id) ? 1 : isNear.has(id) ? 2 : 3);
  const brief = request.whole
    ? all
    : all.map((ids) => ids.toSorted((a, b) => distance(a) - distance(b)).slice(0, BRIEF_TRANSACTION_SIZE));
  const wanted = new Set([...followed, ...expanded, ...expanded.flatMap(neighboursOf), ...brief.flat()]);
  const shown = new Set([...wanted].slice(0, MAX_SHOWN_VERTICES).sort((a, b) => a - b));

  const vertices = [...shown].map((id) => ({
    ...describeVertex(settled, index.vertices[id], id),
    isFollowed: isFollowed.has(id),
    placeOnKey: keys.place[id],
    hiddenNeighbours: new Set(neighboursOf(id).filter((other) => !shown.has(other))).size,
  }));
  const described = new Set([...transactions, ...vertices.map(({ transaction }) => transaction)]);
  return {
    ...steps,
    vertices,
    edges: [...shown].flatMap((id) => index.edgesTo(id)).filter(({ from }) => shown.has(from)),
    transactions: Object.fromEntries([...described].map((at) => [at, describeTransaction(settled, at)])),
    shortened: all.some((ids) => ids.some((id) => !wanted.has(id))),
    capped: shown.size < wanted.size,
  };
}

function select({ settled, index, keys }: IndexedGraph, { focus, from: start, count }: PartRequest): Selection {
  const stretch = (total: number): Pick<Selection, "from" | "to" | "total"> => {
    const from = Math.max(0, Math.min(start, total - 1));
    return { from, to: Math.min(total, from + count), total };
  };
  if (focus.kind === "events") {
    const steps = stretch(settled.batch.length);
    const transactions = Array.from({ length: steps.to - steps.from }, (_, at) => steps.from + at);
    return { ...steps, followed: [], transactions };
  }
  if (focus.kind === "around") {
    const connected = focus.transaction < settled.batch.length ? connectedTo(index, focus.transaction) : [];
    const transactions = connected.slice(0, count);
    const followed = transactions.slice(0, 1).flatMap((middle) => index.idsOf(middle));
    return { from: 0, to: transactions.length, total: connected.length, followed, transactions };
  }
  const chain = focus.kind === "path" ? index.criticalPath : keys.idsOn(focus.table, focus.key);
  const steps = stretch(chain.length);
  const followed = chain.slice(steps.from, steps.to);
  return { ...steps, followed, transactions: [...new Set(followed.map((id) => index.transactionOf(id)))] };
}

/** A transaction and all that edges connect to it, nearest first. */
function connectedTo(index: GraphIndex, middle: number): number[] {
  const found = new Set([middle]);
  // A Set's iterator also visits what is added on the way.
  for (const transaction of found) {
    for (let id = index.firstId[transaction]; id < index.firstId[transaction + 1]; id++) {
      for (const parent of index.parentsOf(id)) found.add(index.transactionOf(parent));
      for (const child of index.childrenOf(id)) found.add(index.transactionOf(child));
    }
  }
  return [...found];
}

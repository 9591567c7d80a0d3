import type { GraphEdge } from "@millrace/shared";
import { NONE, Unbound } from "../graph/graph.ts";
import type { SettledGraph } from "./describe-graph.ts";

/** Lists in one array: list i is `items` from `start[i]` up to `start[i + 1]`. */
interface Lists {
  readonly start: Int32Array;
  readonly items: Int32Array;
}

/** The shape of a settled graph, in which a vertex goes by its id: its place among those that are active. */
export class GraphIndex {
  /** By id, the number in the graph's arrays, and the reverse. */
  readonly vertices: Int32Array;
  readonly idOf: Int32Array;
  /** By transaction, and one more for the end. */
  readonly firstId: Int32Array;
  /** One longest path, in order. */
  readonly criticalPath: number[];
  private readonly parents: Lists;
  private readonly children: Lists;

  constructor(private readonly settled: SettledGraph) {
    const { row, firstVertex } = settled.attempts.graph;
    const { count } = settled.run.precedence;
    const vertices = new Int32Array(count);
    const idsBefore = new Int32Array(count + 1);
    this.idOf = new Int32Array(count).fill(NONE);
    let ids = 0;
    for (let vertex = 0; vertex < count; idsBefore[++vertex] = ids) {
      if (row[vertex] !== Unbound.inactive) vertices[(this.idOf[vertex] = ids++)] = vertex;
    }
    this.vertices = vertices.subarray(0, ids);
    this.firstId = Int32Array.from(firstVertex.subarray(0, settled.batch.length + 1), (vertex) => idsBefore[vertex]);
    this.parents = this.gatherParents();
    this.children = invert(this.parents);
    this.criticalPath = this.findCriticalPath();
  }

  transactionOf(id: number): number {
    return this.settled.attempts.graph.transaction[this.vertices[id]];
  }

  idsOf(transaction: number): number[] {
    const first = this.firstId[transaction];
    return Array.from({ length: this.firstId[transaction + 1] - first }, (_, at) => first + at);
  }

  /** The vertices that must run before it. */
  parentsOf(id: number): Int32Array {
    return this.parents.items.subarray(this.parents.start[id], this.parents.start[id + 1]);
  }

  childrenOf(id: number): Int32Array {
    return this.children.items.subarray(this.children.start[id], this.children.start[id + 1]);
  }

  edgesTo(to: number): GraphEdge[] {
    const { parentStart } = this.settled.attempts.graph;
    const { start, parents } = this.settled.run.precedence;
    const vertex = this.vertices[to];
    const first = this.firstId[this.transactionOf(to)];
    const usesEnd = start[vertex] + parentStart[vertex + 1] - parentStart[vertex];
    const edges: GraphEdge[] = to > first ? [{ from: to - 1, to, kind: "ld" }] : [];
    for (let edge = start[vertex]; edge < start[vertex + 1]; edge++) {
      if (parents[edge] === NONE) continue;
      const from = this.idOf[parents[edge]];
      if (from < first) edges.push({ from, to, kind: "td" });
      else if (edge > start[vertex] && edge < usesEnd) edges.push({ from, to, kind: "pd" });
    }
    return edges;
  }

  private gatherParents(): Lists {
    const { vertices, idOf } = this;
    const { count, start, parents } = this.settled.run.precedence;
    const lists = { start: new Int32Array(vertices.length + 1), items: new Int32Array(start[count]) };
    for (let id = 0, end = 0; id < vertices.length; lists.start[++id] = end) {
      for (let edge = start[vertices[id]]; edge < start[vertices[id] + 1]; edge++) {
        if (parents[edge] !== NONE) lists.items[end++] = idOf[parents[edge]];
      }
    }
    return lists;
  }

  private findCriticalPath(): number[] {
    const rank = this.vertices.map((vertex) => this.settled.run.rank[vertex]);
    const path: number[] = [];
    let id = rank.indexOf(rank.reduce((highest, own) => Math.max(highest, own), 0));
    while (id >= 0) {
      path.push(id);
      const wanted = rank[id] - 1;
      id = this.parentsOf(id).find((parent) => rank[parent] === wanted) ?? NONE;
    }
    return path.reverse();
  }
}

function invert({ start, items }: Lists): Lists {
  const count = start.length - 1;
  const inverse = { start: new Int32Array(count + 1), items: new Int32Array(start[count]) };
  for (let at = 0; at < start[count]; at++) inverse.start[items[at] + 1]++;
  for (let list = 0; list < count; list++) inverse.start[list + 1] += inverse.start[list];
  const ends = inverse.start.slice();
  for (let list = 0; list < count; list++) {
    for (let at = start[list]; at < start[list + 1]; at++) inverse.items[ends[items[at]]++] = list;
  }
  return inverse;
}

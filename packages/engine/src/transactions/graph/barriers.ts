import { NO_TABLE, type Sites } from "../sites.ts";
import { NONE, Unbound, type Graph, type Precedence } from "./graph.ts";
import type { Links } from "./links.ts";

/**
 * Adds the edges that make each vertex with a computed key a barrier on its table: one to it from each of the table's
 * vertices since the barrier before, and one from it to each later vertex that has no nearer parent on its key.
 * Returns null if the batch has no such vertex.
 */
export function addBarriers(graph: Graph, plain: Precedence, sites: Sites, links: Links): Precedence | null {
  const { site, row, nextOnTable } = graph;
  const start = new Int32Array(plain.count + 1);
  const parents = new Int32Array(plain.start[plain.count] + plain.count);
  const tables = sites.group.tables.map(() => ({ first: NONE, last: NONE, barrier: NONE }));
  let edges = 0;
  for (let vertex = 0; vertex < plain.count; start[++vertex] = edges) {
    const keyEdge = edges;
    for (let edge = plain.start[vertex]; edge < plain.start[vertex + 1]; edge++) parents[edges++] = plain.parents[edge];
    const isBarrier = sites.isBarrier[site[vertex]] === 1 && row[vertex] !== Unbound.inactive;
    if (sites.table[site[vertex]] === NO_TABLE || (row[vertex] < 0 && !isBarrier)) continue;
    const table = tables[sites.table[site[vertex]]];
    nextOnTable[vertex] = NONE;
    if (isBarrier) {
      let earlier = table.barrier === NONE ? table.first : nextOnTable[table.barrier];
      for (; earlier !== NONE; earlier = nextOnTable[earlier]) parents[edges++] = earlier;
    }
    parents[keyEdge] = Math.max(parents[keyEdge], table.barrier);
    if (table.last === NONE) table.first = vertex;
    else nextOnTable[table.last] = vertex;
    table.last = vertex;
    if (isBarrier) table.barrier = vertex;
  }
  if (tables.every(({ barrier }) => barrier === NONE)) return null;
  // What lies behind a barrier is linked again when the barrier has run.
  links.forget();
  for (const { first } of tables) links.linkUpToBarrier(first);
  return { count: plain.count, start, parents };
}

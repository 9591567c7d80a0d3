import { NONE, Unbound, type Graph, type Precedence } from "../graph/graph.ts";

export interface Chains extends Precedence {
  /** How often a key's chain had to be cut. */
  readonly cuts: number;
}

/**
 * Groups each key's vertices into one unit, a chain. Chains can depend on each other in a cycle, so a chain is cut
 * where its next vertex might close one. The units are kept in an order in which every edge leads forwards:
 *
 * - A unit that nothing depends on yet can take any vertex, and moves to the end of the order.
 * - Any other is fixed, and can take a vertex only if all of that vertex's parents lie before it.
 */
export function buildChains(graph: Graph, vertices: Precedence): Chains {
  const { count, start, parents } = vertices;
  const { row, nextOnKey, nextInUnit } = graph;
  // A unit goes by the number of its first vertex until the order is known.
  const unitOf = new Int32Array(count).fill(NONE);
  const position = new Int32Array(count);
  const tail = new Int32Array(count);
  const isFixed = new Uint8Array(count);
  let cuts = 0;
  for (let vertex = 0; vertex < count; vertex++) {
    if (row[vertex] === Unbound.inactive) continue;
    let unit = unitOf[vertex];
    for (let edge = start[vertex]; unit !== NONE && isFixed[unit] && edge < start[vertex + 1]; edge++) {
      if (parents[edge] === NONE || position[unitOf[parents[edge]]] <= position[unit]) continue;
      unit = NONE;
      cuts++;
    }
    if (unit === NONE) unit = vertex;
    else nextInUnit[tail[unit]] = vertex;
    nextInUnit[vertex] = NONE;
    unitOf[vertex] = unit;
    tail[unit] = vertex;
    if (!isFixed[unit]) position[unit] = vertex;
    for (let edge = start[vertex]; edge < start[vertex + 1]; edge++) {
      if (parents[edge] !== NONE && unitOf[parents[edge]] !== unit) isFixed[unitOf[parents[edge]]] = 1;
    }
    if (row[vertex] >= 0 && nextOnKey[vertex] !== NONE) unitOf[nextOnKey[vertex]] = unit;
  }
  return { ...numberUnits(graph, vertices, unitOf, position, tail), cuts };
}

function numberUnits(
  graph: Graph,
  vertices: Precedence,
  unitOf: Int32Array,
  position: Int32Array,
  numberOf: Int32Array,
): Precedence {
  const { start, parents } = vertices;
  const { unitHead, nextInUnit, unitParentStart, unitParents } = graph;
  let count = 0;
  let edges = 0;
  for (let place = 0; place < vertices.count; place++) {
    const unit = unitOf[place];
    if (unit === NONE || position[unit] !== place) continue;
    numberOf[unit] = count;
    unitHead[count] = unit;
    unitParentStart[count++] = edges;
    for (let vertex = unit; vertex !== NONE; vertex = nextInUnit[vertex]) {
      for (let edge = start[vertex]; edge < start[vertex + 1]; edge++) {
        if (parents[edge] !== NONE && unitOf[parents[edge]] !== unit)
          unitParents[edges++] = numberOf[unitOf[parents[edge]]];
      }
    }
  }
  unitParentStart[count] = edges;
  return { count, start: unitParentStart, parents: unitParents };
}

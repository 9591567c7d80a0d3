import type { DependencyCounts, HotKey } from "@millrace/shared";
import { keyToJson } from "../../state/keys.ts";
import type { Table } from "../../state/table.ts";
import type { Sites } from "../sites.ts";
import { Header, NONE, Unbound, type Graph, type Precedence } from "./graph.ts";

const HOT_KEYS = 5;

export interface GraphShape {
  readonly operations: number;
  readonly dependencies: DependencyCounts;
  readonly criticalPath: number;
}

/** Counts the edges, and leaves each vertex's rank in `rank`. */
export function measureShape(graph: Graph, { count, start, parents }: Precedence, rank: Int32Array): GraphShape {
  const { row, transaction, firstVertex, parentStart } = graph;
  let operations = 0;
  let transactions = 0;
  let td = 0;
  let pd = 0;
  let highestRank = -1;
  let lastTransaction = NONE;
  for (let vertex = 0; vertex < count; vertex++) {
    rank[vertex] = 0;
    if (row[vertex] === Unbound.inactive) continue;
    operations++;
    if (transaction[vertex] !== lastTransaction) transactions++;
    lastTransaction = transaction[vertex];
    const usesEnd = start[vertex] + parentStart[vertex + 1] - parentStart[vertex];
    let own = 0;
    for (let edge = start[vertex]; edge < start[vertex + 1]; edge++) {
      const parent = parents[edge];
      if (parent === NONE) continue;
      if (rank[parent] >= own) own = rank[parent] + 1;
      if (parent < firstVertex[lastTransaction]) td++;
      else if (edge > start[vertex] && edge < usesEnd) pd++;
    }
    rank[vertex] = own;
    if (own > highestRank) highestRank = own;
  }
  return { operations, dependencies: { td, pd, ld: operations - transactions }, criticalPath: highestRank + 1 };
}

export function hottestKeys(graph: Graph, sites: Sites, tables: readonly Table[]): HotKey[] {
  const { row, depth, nextOnKey, site } = graph;
  const hottest: number[] = [];
  for (let vertex = 0, threshold = 0, end = graph.header[Header.vertices]; vertex < end; vertex++) {
    if (depth[vertex] <= threshold || row[vertex] < 0 || nextOnKey[vertex] !== NONE) continue;
    hottest.push(vertex);
    hottest.sort((a, b) => depth[b] - depth[a]).splice(HOT_KEYS);
    if (hottest.length === HOT_KEYS) threshold = depth[hottest[HOT_KEYS - 1]];
  }
  return hottest.map((vertex) => {
    const table = tables[sites.table[site[vertex]]];
    return { table: table.plan.name, key: keyToJson(table.keyOf(row[vertex])), operations: depth[vertex] };
  });
}

import { Header, NONE, Unbound, type Graph, type Precedence } from "../graph/graph.ts";
import { partitionOf } from "../graph/links.ts";
import type { Sites } from "../sites.ts";
import { runInTurn } from "./dfs.ts";
import type { Exploration } from "./parts.ts";

/**
 * The `sstore` baseline's locks. Each thread owns a partition of the keys. A transaction is a unit, and holds each
 * partition that it touches from when the last one to touch it ends. It runs on the thread of its first key, which is
 * noted as its `unitHead`.
 */
export function queueForPartitions(graph: Graph, sites: Sites, partitions: number): Precedence {
  const { row, site, firstVertex, unitHead, unitParentStart, unitParents } = graph;
  const count = graph.header[Header.transactions];
  const holder = new Int32Array(partitions).fill(NONE);
  let edges = 0;
  const lock = (transaction: number, partition: number): void => {
    if (unitHead[transaction] === NONE) unitHead[transaction] = partition;
    if (holder[partition] === transaction) return;
    unitParents[edges++] = holder[partition];
    holder[partition] = transaction;
  };
  for (let transaction = 0; transaction < count; transaction++) {
    unitParentStart[transaction] = edges;
    unitHead[transaction] = NONE;
    for (let vertex = firstVertex[transaction]; vertex < firstVertex[transaction + 1]; vertex++) {
      if (row[vertex] >= 0) lock(transaction, partitionOf(row[vertex], partitions));
      if (!sites.isBarrier[site[vertex]] || row[vertex] === Unbound.inactive) continue;
      for (let partition = 0; partition < partitions; partition++) lock(transaction, partition);
      graph.header[Header.barriers] = 1;
    }
    if (unitHead[transaction] === NONE) unitHead[transaction] = 0;
  }
  unitParentStart[count] = edges;
  return { count, start: unitParentStart, parents: unitParents };
}

export const byPartition: Exploration = {
  needsEveryThread: true,

  prepare(graph, units): void {
    graph.flags.fill(0, 0, units.count);
  },

  explore({ graph, thread, waiter }, units, runner): void {
    for (let transaction = 0; transaction < units.count; transaction++) {
      if (graph.unitHead[transaction] === thread) runInTurn(transaction, units, graph.flags, waiter, runner);
    }
  },
};

import type { Table } from "../../state/table.ts";
import type { Sites } from "../sites.ts";
import { Header, NONE, type Graph } from "./graph.ts";

/** Rows go to partitions in runs of 16, so that no two threads write marks on one cache line. */
export function partitionOf(row: number, partitions: number): number {
  return (row >> 4) % partitions;
}

/** Threads vertices onto their keys' lists, in serial order. A row's mark is the end of its list. */
export class Links {
  constructor(
    private readonly graph: Graph,
    private readonly sites: Sites,
    private readonly tables: readonly Table[],
  ) {}

  /** The second phase of construction, for one partition of the keys. */
  linkPartition(partition: number, partitions: number): void {
    const { header, row, parents, parentStart, previousWriter } = this.graph;
    for (let vertex = 0, end = header[Header.vertices]; vertex < end; vertex++) {
      if (row[vertex] < 0 || (partitions > 1 && partitionOf(row[vertex], partitions) !== partition)) continue;
      this.lookBack(vertex);
      this.mark(vertex);
      if (previousWriter[vertex] !== NONE) parents[parentStart[vertex]] = previousWriter[vertex];
    }
  }

  /** Finds the writers before a vertex. It may be repeated until the vertex is marked. */
  lookBack(vertex: number): void {
    const { graph } = this;
    const last = this.lastOnKey(vertex);
    const writer = last < 0 ? NONE : this.sites.writes[graph.site[last]] ? last : graph.previousWriter[last];
    const isOwn = writer !== NONE && graph.transaction[writer] === graph.transaction[vertex];
    graph.previousWriter[vertex] = writer;
    graph.outerWriter[vertex] = isOwn ? graph.outerWriter[writer] : writer;
  }

  /** Makes a vertex the end of its key's list. */
  mark(vertex: number): void {
    const { graph } = this;
    const last = this.lastOnKey(vertex);
    if (last >= 0) graph.nextOnKey[last] = vertex;
    graph.depth[vertex] = last < 0 ? 1 : graph.depth[last] + 1;
    graph.nextOnKey[vertex] = NONE;
    this.marksOf(vertex)[graph.row[vertex]] = graph.header[Header.markBase] + vertex;
  }

  /** Links the vertices on a table from this one up to the table's next barrier. */
  linkUpToBarrier(first: number): void {
    const { nextOnTable, site } = this.graph;
    for (let vertex = first; vertex !== NONE && !this.sites.isBarrier[site[vertex]]; vertex = nextOnTable[vertex]) {
      this.lookBack(vertex);
      this.mark(vertex);
    }
  }

  /** Once a barrier has run its key is known, and so is what the vertices behind it must read. */
  passBarrier(barrier: number): void {
    if (this.graph.row[barrier] >= 0) this.mark(barrier);
    this.linkUpToBarrier(this.graph.nextOnTable[barrier]);
  }

  /** Empties every list. */
  forget(): void {
    const { header } = this.graph;
    header[Header.markBase] += header[Header.vertices];
  }

  private lastOnKey(vertex: number): number {
    return this.marksOf(vertex)[this.graph.row[vertex]] - this.graph.header[Header.markBase];
  }

  private marksOf(vertex: number): Int32Array {
    return this.tables[this.sites.table[this.graph.site[vertex]]].marks;
  }
}

import { hashInt } from "../../state/keys.ts";
import type { Table } from "../../state/table.ts";
import { prefetch } from "../../threads/shared-arrays.ts";
import type { Sites } from "../sites.ts";
import { Header, NONE, type Graph } from "./graph.ts";

/** Rows go to partitions in runs of 16, so that no two threads write marks on one cache line. */
export function partitionOf(row: number, partitions: number): number {
  return ((hashInt(row >> 4) >>> 16) * partitions) >>> 16;
}

const STRETCH = 1024;

/** Threads vertices onto their keys' lists, in serial order. A row's mark is the end of its list. */
export class Links {
  private readonly own = new Int32Array(STRETCH + 1);
  private readonly ownMarks = new Int32Array(STRETCH);

  constructor(
    private readonly graph: Graph,
    private readonly sites: Sites,
    private readonly tables: readonly Table[],
  ) {}

  /** The second phase of construction, for one partition of the keys. */
  linkPartition(partition: number, partitions: number): void {
    for (const { marks, end } of this.tables) prefetch(marks, end, this.graph.header[Header.vertices]);
    for (let from = 0, end = this.graph.header[Header.vertices]; from < end; from += STRETCH) {
      this.linkStretch(from, Math.min(from + STRETCH, end), partition, partitions);
    }
  }

  /** Finds the writers before a vertex. It may be repeated until the vertex is marked. */
  lookBack(vertex: number): void {
    this.findWriters(vertex, this.lastOnKey(vertex));
  }

  /** Makes a vertex the end of its key's list. */
  mark(vertex: number): void {
    this.append(vertex, this.lastOnKey(vertex));
    this.marksOf(vertex)[this.graph.row[vertex]] = this.graph.header[Header.markBase] + vertex;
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

  /** The first two loops have no branch that depends on what they load, so their cache misses overlap. */
  private linkStretch(from: number, to: number, partition: number, partitions: number): void {
    const { own, ownMarks } = this;
    const { header, row, parents, parentStart, previousWriter } = this.graph;
    const markBase = header[Header.markBase];
    let count = 0;
    for (let vertex = from; vertex < to; vertex++) {
      own[count] = vertex;
      // Adds 1 exactly if the row isn't negative and lies in the partition.
      count += (~row[vertex] & ((partitionOf(row[vertex], partitions) ^ partition) - 1)) >>> 31;
    }
    for (let at = 0; at < count; at++) {
      const marks = this.marksOf(own[at]);
      ownMarks[at] = marks[row[own[at]]];
      marks[row[own[at]]] = markBase + own[at];
    }
    for (let at = 0; at < count; at++) {
      const vertex = own[at];
      const last = ownMarks[at] - markBase;
      // Binding has set up each vertex as its key's first, so most need no write to lines that other threads read.
      if (last < 0) continue;
      this.findWriters(vertex, last);
      this.append(vertex, last);
      parents[parentStart[vertex]] = previousWriter[vertex];
    }
  }

  /** `last` is the vertex before it on its key, or negative. */
  private findWriters(vertex: number, last: number): void {
    const { graph } = this;
    const writer = last < 0 ? NONE : this.sites.writes[graph.site[last]] ? last : graph.previousWriter[last];
    const isOwn = writer !== NONE && graph.transaction[writer] === graph.transaction[vertex];
    graph.previousWriter[vertex] = writer;
    graph.outerWriter[vertex] = isOwn ? graph.outerWriter[writer] : writer;
  }

  private append(vertex: number, last: number): void {
    const { nextOnKey, depth } = this.graph;
    if (last >= 0) nextOnKey[last] = vertex;
    depth[vertex] = last < 0 ? 1 : depth[last] + 1;
    nextOnKey[vertex] = NONE;
  }

  private lastOnKey(vertex: number): number {
    return this.marksOf(vertex)[this.graph.row[vertex]] - this.graph.header[Header.markBase];
  }

  private marksOf(vertex: number): Int32Array {
    return this.tables[this.sites.table[this.graph.site[vertex]]].marks;
  }
}

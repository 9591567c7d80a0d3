import type { PastVersion } from "../../state/history.ts";
import type { KeyParts } from "../../state/keys.ts";
import { ABSENT } from "../../state/row-layout.ts";
import { NO_ROW } from "../../state/row-store.ts";
import type { Table } from "../../state/table.ts";
import { versionWidthOf, type GraphServices, type Program } from "../program/program.ts";
import type { Sites } from "../sites.ts";
import { BASE, Header, NONE, Status, Unbound, type Graph } from "./graph.ts";
import type { Links } from "./links.ts";
import { acquire, type Results } from "./results.ts";

/** Stands for the newest used attempt when one of them has no result. */
const UNUSABLE = -2;

/** Runs vertices on one thread, and knows which version each of them should see. */
export class Attempts implements GraphServices {
  /** Only the coordinator may add rows, and only while the workers rest. */
  mayReserve = false;
  private readonly versionWidth: number;

  constructor(
    readonly graph: Graph,
    readonly results: Results,
    private readonly sites: Sites,
    private readonly tables: readonly Table[],
    private readonly links: Links,
    private readonly program: Program,
  ) {
    this.versionWidth = versionWidthOf(tables);
  }

  /** Runs a vertex as this attempt, and returns its Status. */
  run(vertex: number, attempt: number): number {
    const { graph } = this;
    if (this.sites.isBarrier[graph.site[vertex]] && graph.row[vertex] >= 0) {
      graph.row[vertex] = Unbound.keyless;
      graph.previousWriter[vertex] = graph.outerWriter[vertex] = NONE;
    }
    const newestUsed = this.newestUsed(vertex);
    graph.newestUsed[attempt] = newestUsed;
    graph.input[attempt] = this.inputOf(vertex);
    return (graph.status[attempt] = newestUsed === UNUSABLE ? Status.withheld : this.program.execute(vertex, attempt));
  }

  /** Records that a vertex was passed over because its transaction has failed. */
  withhold(vertex: number): void {
    this.graph.input[vertex] = this.inputOf(vertex);
    this.graph.status[vertex] = Status.withheld;
  }

  /** Runs a vertex as a new attempt. One thread at a time may redo. */
  redo(vertex: number): void {
    const { graph } = this;
    const isFirst = graph.status[vertex] === Status.pending;
    const attempt = isFirst ? vertex : graph.header[Header.vertices] + graph.header[Header.redone]++;
    graph.vertexOfAttempt[attempt] = vertex;
    this.run(vertex, attempt);
    if (!isFirst) Atomics.store(graph.current, vertex, attempt);
  }

  /** Whether a vertex has yet to run on what it should see now. */
  isStale(vertex: number): boolean {
    const { graph } = this;
    const attempt = graph.current[vertex];
    return (
      graph.status[attempt] >= Status.withheld ||
      graph.input[attempt] !== this.inputOf(vertex) ||
      graph.newestUsed[attempt] !== this.newestUsed(vertex)
    );
  }

  /** The version after a vertex, if its transaction commits. */
  versionAfter(vertex: number): number {
    const { graph } = this;
    const attempt = acquire(graph, graph.current, vertex);
    return graph.status[attempt] === Status.wrote ? attempt : graph.input[attempt];
  }

  /** The version of a vertex's row that earlier transactions left. */
  versionBeforeTransaction(vertex: number): number {
    const writer = this.graph.outerWriter[vertex];
    return writer === NONE ? BASE : acquire(this.graph, this.graph.published, writer);
  }

  locate(vertex: number, attempt: number, key: KeyParts): number {
    const table = this.tableOf(vertex);
    const row = this.mayReserve ? table.reserve(key) : table.find(key);
    if (row === NO_ROW) return row;
    this.graph.row[vertex] = row;
    this.links.lookBack(vertex);
    this.graph.input[attempt] = this.inputOf(vertex);
    return row;
  }

  window(vertex: number, attempt: number, since: number): PastVersion[] {
    const { input, row, time, versions } = this.graph;
    const table = this.tableOf(vertex);
    const found: PastVersion[] = [];
    for (let version = input[attempt]; version !== BASE;) {
      const writer = this.transactionOf(version);
      if (time[writer] < since) return found.reverse();
      const values = table.layout.readVersion(versions, version * this.versionWidth, table);
      do version = input[version];
      while (version !== BASE && this.transactionOf(version) === writer);
      const existed = version === BASE ? table.exists(row[vertex]) : versions[version * this.versionWidth] !== ABSENT;
      if (existed || values !== null) found.push({ time: time[writer], row: values });
    }
    table.history?.collect(row[vertex], since, table, found);
    return found.reverse();
  }

  private inputOf(vertex: number): number {
    const { graph } = this;
    const writer = graph.previousWriter[vertex];
    if (writer === NONE) return BASE;
    const seesOwnWrite = writer !== graph.outerWriter[vertex] && !this.sites.isWindow[graph.site[vertex]];
    return seesOwnWrite ? this.versionAfter(writer) : this.versionBeforeTransaction(vertex);
  }

  private newestUsed(vertex: number): number {
    const { graph } = this;
    let newest = NONE;
    for (let edge = graph.parentStart[vertex] + 1, end = graph.parentStart[vertex + 1]; edge < end; edge++) {
      const used = graph.parents[edge];
      if (used === NONE) continue;
      const attempt = acquire(graph, graph.current, used);
      if (graph.status[attempt] >= Status.failed) return UNUSABLE;
      if (attempt > newest) newest = attempt;
    }
    return newest;
  }

  private transactionOf(attempt: number): number {
    const { header, transaction, vertexOfAttempt } = this.graph;
    return transaction[attempt < header[Header.vertices] ? attempt : vertexOfAttempt[attempt]];
  }

  private tableOf(vertex: number): Table {
    return this.tables[this.sites.table[this.graph.site[vertex]]];
  }
}

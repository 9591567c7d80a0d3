import type { HotKey } from "@millrace/shared";
import { keyToJson } from "../../state/keys.ts";
import type { SettledGraph } from "./describe-graph.ts";
import type { GraphIndex } from "./graph-index.ts";

const NO_KEY = -1;

/** Which of a graph's vertices are on which key. */
export class KeyIndex {
  /** By id, the number of vertices before it on its key. */
  readonly place: Int32Array;
  /** By id, a number for its table and row. */
  private readonly slot: Int32Array;

  constructor(
    private readonly settled: SettledGraph,
    { vertices }: GraphIndex,
  ) {
    const { tables, sites } = settled;
    const { row, site } = settled.attempts.graph;
    this.slot = vertices.map((vertex) =>
      row[vertex] < 0 ? NO_KEY : row[vertex] * tables.length + sites.table[site[vertex]],
    );
    const counts = new Int32Array(tables.length * Math.max(0, ...tables.map(({ end }) => end)));
    this.place = this.slot.map((slot) => (slot === NO_KEY ? 0 : counts[slot]++));
  }

  /** In serial order. `key` is JSON text. */
  idsOn(table: string, key: string): number[] {
    const { tables } = this.settled;
    const wanted = this.slot.find(
      (slot, id) =>
        slot !== NO_KEY &&
        this.place[id] === 0 &&
        tables[slot % tables.length].plan.name === table &&
        this.nameOf(slot).key === key,
    );
    return [...this.slot.keys()].filter((id) => this.slot[id] === wanted);
  }

  /** The key that most of these vertices are on. */
  commonest(ids: readonly number[]): HotKey | null {
    const counts = new Map<number, number>();
    let [best, operations] = [NO_KEY, 0];
    for (const slot of ids.map((id) => this.slot[id])) {
      const count = (counts.get(slot) ?? 0) + 1;
      counts.set(slot, count);
      if (slot !== NO_KEY && count > operations) [best, operations] = [slot, count];
    }
    return best === NO_KEY ? null : { ...this.nameOf(best), operations };
  }

  private nameOf(slot: number): Pick<HotKey, "table" | "key"> {
    const { tables } = this.settled;
    const table = tables[slot % tables.length];
    return { table: table.plan.name, key: keyToJson(table.keyOf(Math.floor(slot / tables.length))) };
  }
}

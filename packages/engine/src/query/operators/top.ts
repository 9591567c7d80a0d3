import type { TopNode } from "@millrace/shared/cql";
import { changesBefore, diffsOf, endOfInstant, reachWithin } from "../changes.ts";
import { isInsertOnly } from "../deletions.ts";
import type { Advance, Changes, Kernel, SynopsisSize } from "../kernel.ts";
import { PairingHeaps } from "../synopses/pairing-heaps.ts";
import { RankedTrees, type Reweigher } from "../synopses/ranked-trees.ts";
import { byValue, compileRowOrder, type Comparator, type RowOrder } from "../synopses/row-order.ts";
import { RowSlots, sizeOf } from "../synopses/row-slots.ts";
import { asChanges, saveBag, type SavedBag } from "../synopses/saved-rows.ts";
import { gather, SlotChanges } from "../synopses/slot-changes.ts";
import { NONE, type PerSlot } from "../synopses/slots.ts";

/*
 * Each partition's best rows lie in a ranked tree, and the result is its positions from `offset` up to `end`. After an
 * instant's changes, one descent visits the touched nodes, and those that have crossed an edge of the result or, if ranks
 * are shown, moved within it. A node that has passed the end moves to the partition's reserve, a heap that refills the
 * tree when it runs short. If no row is ever deleted that never happens, and the node is dropped instead.
 *
 *   tree: | hidden | result |   reserve: all later nodes, hardly sorted
 *         0      offset    end
 */

const Home = { none: 0, tree: 1, reserve: 2 } as const;

const RESTORED_AT_ONCE = 8;

/** The input rows of a call, as slots. */
export interface TopSlots {
  readonly rows: Int32Array;
  readonly nodes: Int32Array;
}

/** Row_Number and Limit, where a tree's nodes are the distinct rows. A change's detail is its rank. */
export class Top implements Kernel, Reweigher {
  readonly isRowByRow = false;
  /** The uses of rows and of nodes are their copies, and a partition's are its nodes. */
  protected readonly rows: RowSlots;
  protected readonly nodes: RowSlots;
  protected readonly partitions: RowSlots;
  protected readonly end: number;
  protected output = new SlotChanges(0);
  protected time = 0;
  protected droppedRows: number[] = [];
  private droppedNodes: number[] = [];
  /** The nodes that a descent has left without weight. */
  private readonly leaving: number[] = [];
  private readonly trees: RankedTrees;
  private readonly reserves: PairingHeaps;
  private readonly homes: PerSlot<Int32Array>;
  private readonly order: RowOrder;
  private readonly dropsPastEnd: boolean;

  /** `nodeColumns` tell the nodes apart, if not all columns do. They start with those of the order. */
  constructor(
    protected readonly node: TopNode,
    private readonly nodeColumns: readonly number[] | null = null,
  ) {
    const { columns } = node.input;
    const types = columns.map(({ type }) => type);
    this.rows = new RowSlots(types);
    this.nodes = nodeColumns ? new RowSlots(nodeColumns.map((at) => types[at])) : this.rows;
    this.partitions = new RowSlots(node.partitionBy.map((at) => types[at]));
    this.trees = new RankedTrees(this.partitions, this.nodes);
    this.reserves = new PairingHeaps(this.partitions, this.nodes);
    this.homes = this.nodes.integers();
    this.order = nodeColumns
      ? compileRowOrder(
          nodeColumns.map((at) => columns[at]),
          node.orderBy.map((key, column) => ({ ...key, column })),
        )
      : compileRowOrder(columns, [...node.orderBy, ...byValue(columns)]);
    this.end = node.offset + (node.limit ?? Infinity);
    this.dropsPastEnd = isInsertOnly(node.input);
  }

  get synopsis(): SynopsisSize {
    return sizeOf([this.rows], this.nodeColumns ? [this.partitions, this.nodes] : [this.partitions]);
  }

  advance(inputs: readonly Changes[], until: number, maxRows: number): Advance {
    let reached = reachWithin(inputs, until, maxRows);
    const input = changesBefore(inputs[0], reached);
    const rows = this.rows.place(input);
    const nodes = this.nodeColumns ? this.nodes.place(input, this.nodeColumns) : rows;
    const partitions = this.partitions.place(input, this.node.partitionBy);
    const [slots, homes, uses] = [{ rows, nodes }, this.homes.values, this.nodes.uses.values];
    const [diff, compare] = [diffsOf(input), this.order(this.nodes.columns)];
    const output = (this.output = new SlotChanges(0));
    for (let from = 0, to; from < input.length && (this.time = input.time[from]) < reached; from = to) {
      to = endOfInstant(input, from, this.time);
      for (let row = from; row < to; row++) {
        this.count(slots, row, diff[row]);
        if (homes[nodes[row]] === Home.none) this.admit(partitions[row], nodes[row], compare);
      }
      for (let row = from; row < to; row++) {
        if (homes[nodes[row]] === Home.tree) this.trees.touch(nodes[row]);
        else if (homes[nodes[row]] === Home.reserve && uses[nodes[row]] === 0)
          this.leaveReserve(partitions[row], nodes[row], compare);
      }
      for (let row = from; row < to; row++) this.rerank(partitions[row], compare);
      this.settle?.(slots, from, to);
      if (output.length >= 2 * maxRows) reached = this.time + 1;
    }
    const columns = gather(this.rows.columns, output.slots, this.node.columns);
    if (this.node.emitsRank) columns.push(new Float64Array(output.details));
    this.rows.sweep(rows, this.droppedRows);
    if (this.nodeColumns) this.nodes.sweep(nodes, this.droppedNodes);
    this.partitions.sweep(partitions);
    [this.droppedRows, this.droppedNodes, this.output] = [[], [], new SlotChanges(0)];
    return { output: output.finish(columns), reached };
  }

  save(): SavedBag {
    return saveBag(this.rows);
  }

  /** Where a node lies follows from the rows alone, so they are ranked again: in pieces, so that most never enter a tree. */
  restore(saved: SavedBag): void {
    const piece = RESTORED_AT_ONCE + 4 * this.end;
    const time = saved.copies.map((_, row) => Math.floor(row / piece));
    this.advance([{ ...asChanges(saved), time }], saved.length + 1, Infinity);
  }

  ignores(oldPosition: number, newPosition: number, weight: number): boolean {
    const { offset, emitsRank } = this.node;
    const first = Math.min(oldPosition, newPosition);
    const last = Math.max(oldPosition, newPosition) + weight;
    if (oldPosition === newPosition || last <= offset || first >= this.end) return true;
    return !emitsRank && first >= offset && last <= this.end;
  }

  visit(node: number, oldPosition: number, oldWeight: number, newPosition: number): number {
    const uses = this.nodes.uses.values;
    if (this.dropsPastEnd && newPosition >= this.end) {
      uses[node] = 0;
      (this.nodeColumns ? this.droppedNodes : this.droppedRows).push(node);
    }
    const weight = this.show(node, oldPosition, oldWeight, newPosition);
    if (weight > 0 && newPosition < this.end) return weight;
    this.leaving.push(node);
    return 0;
  }

  /** Ends an instant, after the descents. */
  protected settle?(slots: TopSlots, from: number, to: number): void;

  protected count({ nodes }: TopSlots, row: number, change: number): void {
    this.nodes.uses.values[nodes[row]] += change;
  }

  /** Emits what has changed about a node, and gives its new weight. Each copy of a row has a position of its own. */
  protected show(row: number, oldPosition: number, oldWeight: number, newPosition: number): number {
    const { offset, emitsRank } = this.node;
    const weight = this.rows.uses.values[row];
    const oldFrom = Math.max(oldPosition, offset);
    const oldTo = Math.max(oldFrom, Math.min(oldPosition + oldWeight, this.end));
    const newFrom = Math.max(newPosition, offset);
    const newTo = Math.max(newFrom, Math.min(newPosition + weight, this.end));
    if (emitsRank) {
      this.showPositions(row, -1, oldFrom, Math.min(oldTo, newFrom));
      this.showPositions(row, -1, Math.max(oldFrom, newTo), oldTo);
      this.showPositions(row, 1, newFrom, Math.min(newTo, oldFrom));
      this.showPositions(row, 1, Math.max(newFrom, oldTo), newTo);
    } else this.output.add(this.time, newTo - newFrom - (oldTo - oldFrom), row);
    return weight;
  }

  private admit(partition: number, node: number, compare: Comparator): void {
    const best = this.reserves.first(partition);
    this.lodge(partition, node, best !== NONE && compare(node, best) > 0 ? Home.reserve : Home.tree, compare);
  }

  private rerank(partition: number, compare: Comparator): void {
    const { trees, reserves, leaving } = this;
    for (;;) {
      const weight = trees.reweigh(partition, this);
      while (leaving.length > 0) {
        const node = leaving.pop() as number;
        trees.remove(partition, node);
        this.dislodge(partition, node);
        if (this.nodes.uses.values[node] > 0) this.lodge(partition, node, Home.reserve, compare);
      }
      const best = reserves.first(partition);
      if (weight >= this.end || best === NONE) return;
      this.leaveReserve(partition, best, compare);
      this.lodge(partition, best, Home.tree, compare);
      trees.touch(best);
    }
  }

  private lodge(partition: number, node: number, home: number, compare: Comparator): void {
    if (home === Home.tree) this.trees.insert(partition, node, compare);
    else this.reserves.insert(partition, node, compare);
    this.homes.values[node] = home;
    this.partitions.uses.values[partition]++;
  }

  private leaveReserve(partition: number, node: number, compare: Comparator): void {
    this.reserves.remove(partition, node, compare);
    this.dislodge(partition, node);
  }

  private dislodge(partition: number, node: number): void {
    this.homes.values[node] = Home.none;
    this.partitions.uses.values[partition]--;
  }

  private showPositions(row: number, change: number, from: number, to: number): void {
    for (let position = from; position < to; position++) this.output.add(this.time, change, row, position + 1);
  }
}

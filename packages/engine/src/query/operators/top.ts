import type { TopNode } from "@millrace/shared/cql";
import { changesBefore, diffsOf, endOfInstant, reachWithin } from "../changes.ts";
import { isInsertOnly } from "../insert-only.ts";
import type { Advance, Changes, Kernel, SynopsisSize } from "../kernel.ts";
import { RankedTrees, type Reweigher } from "../synopses/ranked-trees.ts";
import { byValue, compileRowOrder, type RowOrder } from "../synopses/row-order.ts";
import { RowSlots, sizeOf } from "../synopses/row-slots.ts";
import { gather, SlotChanges } from "../synopses/slot-changes.ts";

/*
 * Each partition is a ranked tree, and the result is the positions from `offset` up to `end`. After an instant's changes,
 * one descent visits the touched nodes, and those that have crossed an edge of the result or, if ranks are shown, moved
 * within it. If no row is ever deleted, a node that has passed the end can't come back, and is dropped.
 */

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
  private readonly emptied: number[] = [];
  private readonly trees: RankedTrees;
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
    const { trees, emptied } = this;
    let reached = reachWithin(inputs, until, maxRows);
    const input = changesBefore(inputs[0], reached);
    const rows = this.rows.place(input);
    const nodes = this.nodeColumns ? this.nodes.place(input, this.nodeColumns) : rows;
    const partitions = this.partitions.place(input, this.node.partitionBy);
    const [slots, diff, compare] = [{ rows, nodes }, diffsOf(input), this.order(this.nodes.columns)];
    const partitionUses = this.partitions.uses.values;
    const output = (this.output = new SlotChanges(2 * input.length));
    for (let from = 0, to; from < input.length && (this.time = input.time[from]) < reached; from = to) {
      to = endOfInstant(input, from, this.time);
      for (let row = from; row < to; row++) {
        this.count(slots, row, diff[row]);
        if (trees.has(nodes[row])) continue;
        trees.insert(partitions[row], nodes[row], compare);
        partitionUses[partitions[row]]++;
      }
      for (let row = from; row < to; row++) trees.touch(nodes[row]);
      for (let row = from; row < to; row++) {
        trees.reweigh(partitions[row], this);
        partitionUses[partitions[row]] -= emptied.length;
        while (emptied.length > 0) trees.remove(partitions[row], emptied.pop() as number);
      }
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
    if (uses[node] === 0) this.emptied.push(node);
    return this.show(node, oldPosition, oldWeight, newPosition);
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

  private showPositions(row: number, change: number, from: number, to: number): void {
    for (let position = from; position < to; position++) this.output.add(this.time, change, row, position + 1);
  }
}

import type { JoinNode, MarkNode } from "@millrace/shared/cql";
import { pickNumbers, valueAt, type Column } from "../../columns/rows.ts";
import { changesBefore, reachWithin, timeAt } from "../changes.ts";
import { compileJoinCondition, type ExpressionFailure, type JoinCondition } from "../expressions/index.ts";
import { fieldsOfColumns } from "../fields.ts";
import type { Advance, Changes, Kernel, KernelContext, SynopsisSize } from "../kernel.ts";
import { JoinKeys, type SideName } from "../synopses/join-keys.ts";
import { JoinSide } from "../synopses/join-side.ts";
import { sizeOf } from "../synopses/row-slots.ts";
import { asChanges, saveBag, scatter, type SavedBag } from "../synopses/saved-rows.ts";
import { SlotChanges } from "../synopses/slot-changes.ts";
import type { PerSlot } from "../synopses/slots.ts";

/** Counts of each row's partners, by name. They are stored, since to work them out again would take every pair. */
export type Tallies = Readonly<Record<string, PerSlot<Float64Array>>>;

/** A side's rows, of which those with one key are in order of arrival. */
interface SavedSide extends SavedBag {
  readonly tallies: Readonly<Record<string, Float64Array>>;
}

type SavedSides = Readonly<Record<SideName, SavedSide>>;

/**
 * What joins and marks share: a symmetric hash join's walk through the instants. Each instant's changes are netted, and
 * the deletions of both sides go before the insertions. So two rows meet only if both were there before the instant, or
 * both are there after it.
 */
export abstract class KeyedOperator<Node extends JoinNode | MarkNode> implements Kernel {
  readonly isRowByRow = false;
  protected readonly keys: JoinKeys;
  protected readonly left: JoinSide;
  protected readonly right: JoinSide;
  protected output = new SlotChanges(0);
  private readonly condition: JoinCondition | null;

  constructor(
    protected readonly node: Node,
    private readonly context: KernelContext,
  ) {
    this.keys = new JoinKeys(node, node.keys);
    this.left = new JoinSide(node.left, "left", this.keys);
    this.right = new JoinSide(node.right, "right", this.keys);
    this.condition = node.condition && compileJoinCondition(node.condition, node.left.columns.length);
  }

  get synopsis(): SynopsisSize {
    return sizeOf([this.left.rows, this.right.rows], [this.keys]);
  }

  advance(inputs: readonly Changes[], until: number, maxRows: number): Advance {
    const { left, right } = this;
    let reached = reachWithin(inputs, until, maxRows);
    this.open(changesBefore(inputs[0], reached), changesBefore(inputs[1], reached));
    const output = (this.output = new SlotChanges(left.input.length + right.input.length));
    for (let time; (time = Math.min(timeAt(left.input, left.to), timeAt(right.input, right.to))) < reached;) {
      left.enter(time);
      right.enter(time);
      for (let sign = -1; sign <= 1; sign += 2) {
        this.applyChanges(time, left, sign);
        this.applyChanges(time, right, sign);
      }
      this.settle(time);
      if (output.length >= 2 * maxRows) reached = time + 1;
    }
    const changes = output.finish(this.columnsOf(output));
    this.close();
    return { output: changes, reached };
  }

  save(): SavedSides {
    return { left: this.saveSide(this.left), right: this.saveSide(this.right) };
  }

  restore(saved: SavedSides): void {
    this.open(asChanges(saved.left), asChanges(saved.right));
    for (const side of [this.left, this.right]) {
      const { copies, tallies } = saved[side.name];
      for (const [name, tally] of Object.entries(this.talliesOf(side))) scatter(tally, side.slots, tallies[name]);
      for (let row = 0; row < copies.length; row++) {
        side.addCopies(row, copies[row]);
        this.onRestored(side, row, copies[row]);
      }
    }
    this.settle(0);
    this.close();
  }

  protected abstract talliesOf(side: JoinSide): Tallies;

  /** As `onChange`, for a row that has met its partners already. What `settle` then emits is dropped. */
  protected abstract onRestored(side: JoinSide, row: number, copies: number): void;

  /** Hears that so many copies of a side's input row have come, or gone if the number is negative. */
  protected abstract onChange(time: number, side: JoinSide, row: number, copies: number): void;

  /** Ends an instant. */
  protected abstract settle(time: number): void;

  protected abstract columnsOf(output: SlotChanges): Column[];

  protected open(left: Changes, right: Changes): void {
    this.left.open(left);
    this.right.open(right);
  }

  protected close(): void {
    this.left.close();
    this.right.close();
    this.keys.sweepPlaced();
    this.output = new SlotChanges(0);
  }

  /** Whether two rows of one key meet the condition. If it fails they don't, which is reported for each new pair. */
  protected holds(time: number, leftSlot: number, rightSlot: number, pairs: number): boolean {
    if (this.condition === null) return true;
    const result = this.condition(this.left.columns, leftSlot, this.right.columns, rightSlot);
    if (typeof result === "boolean") return result;
    for (let pair = 0; pair < pairs; pair++) this.report(time, leftSlot, rightSlot, result);
    return false;
  }

  private saveSide(side: JoinSide): SavedSide {
    const slots = side.inOrder();
    const tallies = Object.entries(this.talliesOf(side)).map(
      ([name, { values }]) => [name, pickNumbers(values, slots)] as const,
    );
    return { ...saveBag(side.rows, slots), tallies: Object.fromEntries(tallies) };
  }

  private applyChanges(time: number, side: JoinSide, sign: number): void {
    for (let row = side.from; row < side.to; row++) {
      const copies = side.applyChange(row, sign);
      if (copies !== 0) this.onChange(time, side, row, copies);
    }
  }

  private report(time: number, leftSlot: number, rightSlot: number, { message, at }: ExpressionFailure): void {
    const { left, right } = this;
    const fields = fieldsOfColumns([...this.node.left.columns, ...this.node.right.columns]);
    const values = [...left.columns, ...right.columns].map((column, index) =>
      valueAt(fields[index].type, column, index < left.columns.length ? leftSlot : rightSlot),
    );
    this.context.onFailure({ message, at, time, fields, values });
  }
}

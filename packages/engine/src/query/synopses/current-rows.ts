import type { LogicalNode } from "@millrace/shared/cql";
import { pickNumbers, pickRows, type Column, type Rows } from "../../columns/rows.ts";
import type { Changes, SynopsisSize } from "../kernel.ts";
import { RowSlots, sizeOf } from "./row-slots.ts";
import { RowSorter } from "./row-sorter.ts";
import type { SavedBag } from "./saved-rows.ts";
import type { PerSlot } from "./slots.ts";
import { isPackedType } from "./values.ts";

/**
 * A relation's rows, kept from its net changes. A slot's uses are its copies. Numbers that follow from the other
 * columns, as a group's aggregates do, are no part of a slot's identity, so a change to them overwrites them in place.
 */
export class CurrentRows {
  private readonly identity: number[];
  private readonly slots: RowSlots;
  private readonly overwritten = new Map<number, PerSlot<Float64Array>>();

  constructor(private readonly node: LogicalNode) {
    const dependent = dependentColumns(node).filter((at) => isPackedType(node.columns[at].type));
    this.identity = [...node.columns.keys()].filter((at) => !dependent.includes(at));
    this.slots = new RowSlots(this.identity.map((at) => node.columns[at].type));
    for (const at of dependent) this.overwritten.set(at, this.slots.numbers());
  }

  get size(): SynopsisSize {
    return sizeOf([this.slots]);
  }

  private get columns(): Column[] {
    return this.node.columns.map(
      (_, at) => this.overwritten.get(at)?.values ?? this.slots.columns[this.identity.indexOf(at)],
    );
  }

  save(): SavedBag {
    const { capacity, uses } = this.slots;
    const slots = this.slots.used();
    return { ...pickRows({ length: capacity, columns: this.columns }, slots), copies: pickNumbers(uses.values, slots) };
  }

  /** Within an instant, the deletions must come first. */
  apply(changes: Changes): void {
    const { diff } = changes;
    const slots = this.slots.place(changes, this.identity);
    const uses = this.slots.uses.values;
    for (let row = 0; row < slots.length; row++) uses[slots[row]] += diff ? diff[row] : 1;
    for (const [at, { values }] of this.overwritten) {
      const column = changes.columns[at] as Float64Array;
      for (let row = 0; row < slots.length; row++) values[slots[row]] = column[row];
    }
    this.slots.sweep(slots);
  }

  sorted(): Rows {
    const uses = this.slots.uses.values;
    const { columns } = this;
    const slots = new Int32Array(uses.reduce((sum, copies) => sum + copies));
    for (let slot = 0, at = 0; at < slots.length; slot++)
      for (let copy = 0; copy < uses[slot]; copy++) slots[at++] = slot;
    RowSorter.compile(this.node.columns)(columns).sort(slots, 0, slots.length);
    return pickRows({ length: uses.length, columns }, slots);
  }
}

/** Columns without which the relation's rows still all differ. */
function dependentColumns(node: LogicalNode): number[] {
  const key = keyOf(node);
  return key === null ? [] : [...node.columns.keys()].filter((at) => !key.includes(at));
}

function keyOf(node: LogicalNode): number[] | null {
  if (node.kind === "aggregate") return [...node.groupBy.keys()];
  if (node.kind === "filter") return keyOf(node.input);
  if (node.kind !== "project") return null;
  const places = keyOf(node.input)?.map((index) =>
    node.expressions.findIndex((expression) => expression.kind === "column" && expression.index === index),
  );
  return places && !places.includes(-1) ? places : null;
}

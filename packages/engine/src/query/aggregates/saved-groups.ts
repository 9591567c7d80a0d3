import type { Column } from "../../columns/rows.ts";
import type { Slots } from "../synopses/slots.ts";

/** The groups that are being saved. What is stored of them lies in this order, and names a group by its place in it. */
export class GroupList {
  readonly slots: Int32Array;
  /** By slot. */
  readonly places: Int32Array;

  constructor(groups: Slots) {
    const slots = (this.slots = groups.used());
    this.places = new Int32Array(groups.capacity);
    for (let place = 0; place < slots.length; place++) this.places[slots[place]] = place;
  }
}

/** Values that groups hold: for each the place of its group, and its copies. */
export interface HeldValues {
  readonly groups: Int32Array;
  readonly values: Column;
  readonly copies: Float64Array;
}

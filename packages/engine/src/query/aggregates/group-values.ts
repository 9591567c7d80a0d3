import type { SqlType } from "@millrace/shared/cql";
import { pickNumbers, type Column } from "../../columns/rows.ts";
import { RowSlots } from "../synopses/row-slots.ts";
import { scatter, valuesAt } from "../synopses/saved-rows.ts";
import type { PerSlot, Slots } from "../synopses/slots.ts";
import type { Feed } from "./accumulator.ts";
import type { GroupList, HeldValues } from "./saved-groups.ts";

/** The distinct values of each group. A value's uses are its copies. */
export class GroupValues extends RowSlots {
  /** A group's name here, which unlike its slot never changes. */
  private readonly serials: PerSlot<Float64Array>;
  private readonly owners: PerSlot<Int32Array>;
  private lastSerial = 0;

  constructor(groups: Slots, type: SqlType) {
    super([type, { kind: "int", nullable: false }]);
    this.serials = groups.numbers();
    this.owners = this.links(groups);
  }

  get values(): Column {
    return this.columns[0];
  }

  placeValues({ length, groups, values }: Pick<Feed, "length" | "groups" | "values">): Int32Array {
    const serials = this.serials.values;
    const names = new Float64Array(length);
    for (let row = 0; row < length; row++) names[row] = serials[groups[row]] ||= ++this.lastSerial;
    const slots = this.place({ length, columns: [values, names] });
    const owners = this.owners.values;
    for (let row = 0; row < length; row++) owners[slots[row]] = groups[row];
    return slots;
  }

  save({ places }: GroupList): HeldValues {
    const slots = this.used();
    const owners = this.owners.values;
    return {
      groups: slots.map((slot) => places[owners[slot]]),
      values: valuesAt(this.values, slots),
      copies: pickNumbers(this.uses.values, slots),
    };
  }

  /** Returns the slot of each value. */
  restore({ groups: places, values, copies }: HeldValues, groups: Int32Array): Int32Array {
    const slots = this.placeValues({ length: places.length, groups: places.map((place) => groups[place]), values });
    scatter(this.uses, slots, copies);
    return slots;
  }

  /** The weights under which only a value's first copy comes, and its last one goes. */
  distinctWeights(feed: Feed): Float64Array {
    const { length, weights } = feed;
    const slots = this.placeValues(feed);
    const uses = this.uses.values;
    const distinct = new Float64Array(length);
    for (let row = 0; row < length; row++) {
      const before = uses[slots[row]];
      const after = (uses[slots[row]] = before + weights[row]);
      if (before === 0 || after === 0) distinct[row] = weights[row];
    }
    this.sweep(slots);
    return distinct;
  }
}

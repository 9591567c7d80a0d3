import type { SqlType } from "@millrace/shared/cql";
import { Chains } from "../synopses/chains.ts";
import type { RowSlots } from "../synopses/row-slots.ts";
import { restoreBag, saveBag } from "../synopses/saved-rows.ts";
import { NONE, type Slots } from "../synopses/slots.ts";
import { ORDERS } from "../synopses/values.ts";
import { nullIn, type Accumulator, type Feed } from "./accumulator.ts";
import type { Direction } from "./extremes.ts";
import type { GroupList, HeldValues } from "./saved-groups.ts";

/**
 * Min or Max where rows leave in the order in which they came. A value that a later one beats can never be the best
 * again, so each group queues only the others, the best first. A queued value's uses are its copies.
 */
export class QueueExtreme implements Accumulator {
  private readonly queues: Chains;

  constructor(
    groups: Slots,
    private readonly held: RowSlots,
    private readonly type: SqlType,
    private readonly direction: Direction,
  ) {
    this.queues = new Chains(groups, held);
  }

  accumulate({ length, groups, closes, weights, values, results }: Feed): void {
    const { queues, held, direction } = this;
    const slots = held.place({ length, columns: [values] });
    const [stored] = held.columns;
    const uses = held.uses.values;
    const order = ORDERS[this.type.kind];
    const none = nullIn(results);
    const dropped: number[] = [];
    const drop = (group: number, slot: number): void => {
      queues.remove(group, slot);
      uses[slot] = 0;
      dropped.push(slot);
    };
    for (let row = 0, place = 0; row < length; row++) {
      const group = groups[row];
      const value = values[row] as never;
      if (weights[row] > 0) {
        let last = queues.last(group);
        for (; last !== NONE && direction * order(value, stored[last] as never) < 0; last = queues.last(group))
          drop(group, last);
        if (last === NONE || order(value, stored[last] as never) !== 0) queues.append(group, (last = slots[row]));
        uses[last]++;
      } else if (weights[row] < 0) {
        const first = queues.first(group);
        if (order(value, stored[first] as never) === 0 && --uses[first] === 0) drop(group, first);
      }
      if (closes[row]) results[place++] = queues.first(group) === NONE ? none : stored[queues.first(group)];
    }
    held.sweep(slots, dropped);
  }

  /** Each group's values come the best first. */
  save({ slots: all }: GroupList): HeldValues {
    const { queues, held } = this;
    const slots = queues.membersOf(all, held.count);
    const groups = new Int32Array(slots.length);
    for (let place = 0, at = 0; place < all.length; place++)
      for (let slot = queues.first(all[place]); slot !== NONE; slot = queues.next(slot)) groups[at++] = place;
    const { columns, copies } = saveBag(held, slots);
    return { groups, values: columns[0], copies };
  }

  restore({ groups: places, values, copies }: HeldValues, groups: Int32Array): void {
    const slots = restoreBag(this.held, { length: places.length, columns: [values], copies });
    slots.forEach((slot, at) => this.queues.append(groups[places[at]], slot));
  }
}

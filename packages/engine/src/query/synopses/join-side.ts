import type { LogicalNode } from "@millrace/shared/cql";
import type { Column } from "../../columns/rows.ts";
import { endOfInstant, noChanges } from "../changes.ts";
import { isInsertOnly } from "../deletions.ts";
import type { Changes } from "../kernel.ts";
import { Chains } from "./chains.ts";
import type { JoinKeys, SideName } from "./join-keys.ts";
import { RowSlots } from "./row-slots.ts";
import { NONE, type PerSlot } from "./slots.ts";

const NO_SLOTS = new Int32Array(0);

/** One side of a join: its rows, chained by key, and its input of the current call. A row's uses are its copies. */
export class JoinSide {
  readonly rows: RowSlots;
  readonly byKey: Chains;
  input: Changes;
  /** For each input row, its slot and its key's. */
  slots: Int32Array = NO_SLOTS;
  keySlots: Int32Array = NO_SLOTS;
  columns: readonly Column[] = [];
  /** The input rows of the current instant. */
  from = 0;
  to = 0;
  /** Null if no row is ever deleted. Then there is nothing to cancel, and no need to find a row by its value. */
  private readonly pending: PerSlot<Float64Array> | null;
  private readonly nothing: Changes;

  constructor(
    node: LogicalNode,
    readonly name: SideName,
    private readonly keys: JoinKeys,
  ) {
    const deletes = !isInsertOnly(node);
    const types = node.columns.map(({ type }) => type);
    this.rows = new RowSlots(types, deletes);
    this.byKey = new Chains(keys, this.rows);
    this.pending = deletes ? this.rows.numbers() : null;
    this.input = this.nothing = noChanges(node.columns);
  }

  open(input: Changes): void {
    this.input = input;
    this.slots = this.rows.place(input);
    this.keySlots = this.keys.placeKeys(input, this.name);
    this.columns = this.rows.columns;
    this.from = this.to = 0;
  }

  /** Moves on to this instant, and adds up its changes to each row. */
  enter(time: number): void {
    const { input, slots, pending } = this;
    const from = (this.from = this.to);
    const to = (this.to = endOfInstant(input, from, time));
    if (pending === null) return;
    for (let row = from; row < to; row++) pending.values[slots[row]] += input.diff ? input.diff[row] : 1;
  }

  /** Applies the net change to an input row's value if it has this sign, and returns it. It does so only once. */
  applyChange(row: number, sign: number): number {
    const slot = this.slots[row];
    const copies = this.pending ? this.pending.values[slot] : 1;
    if (copies * sign <= 0) return 0;
    if (this.pending) this.pending.values[slot] = 0;
    this.addCopies(row, copies);
    return copies;
  }

  addCopies(row: number, copies: number): void {
    const slot = this.slots[row];
    const key = this.keySlots[row];
    const before = this.rows.uses.values[slot];
    this.rows.uses.values[slot] = before + copies;
    if (key === NONE) return;
    this.keys.uses.values[key] += copies;
    if (before === 0) this.byKey.append(key, slot);
    else if (before + copies === 0) this.byKey.remove(key, slot);
  }

  /** The slots of all its rows. Those of one key are in order of arrival. */
  inOrder(): Int32Array {
    const { rows, byKey } = this;
    const keyed = byKey.membersOf(this.keys.used(), rows.count);
    if (keyed.length === rows.count) return keyed;
    const keyless = rows.used().filter((slot) => !byKey.has(slot));
    const slots = new Int32Array(keyed.length + keyless.length);
    slots.set(keyed);
    slots.set(keyless, keyed.length);
    return slots;
  }

  close(): void {
    this.rows.sweep(this.slots);
    this.input = this.nothing;
    this.slots = this.keySlots = NO_SLOTS;
    this.columns = [];
  }
}

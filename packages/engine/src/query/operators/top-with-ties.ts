import type { TopNode } from "@millrace/shared/cql";
import { Chains } from "../synopses/chains.ts";
import { saveBag, type SavedBag } from "../synopses/saved-rows.ts";
import { NONE } from "../synopses/slots.ts";
import { Top, type TopSlots } from "./top.ts";

const HIDDEN = 0;

/** Rank and Dense_Rank. A tree's node stands for all rows that tie, and they are visited only if its rank changes. */
export class TopWithTies extends Top {
  private readonly tied = new Chains(this.nodes, this.rows);
  /** HIDDEN outside the result. If ranks aren't shown, 1 stands for any within it. */
  private readonly ranks = this.nodes.integers();
  /** A row's copies as far as the output has heard, or −1 if it isn't among its node's rows. */
  private readonly settled = this.rows.numbers(-1);

  constructor(node: TopNode) {
    super(node, [...node.orderBy.map(({ column }) => column), ...node.partitionBy]);
  }

  /** Rows that tie are in order of arrival. */
  override save(): SavedBag {
    return saveBag(this.rows, this.tied.membersOf(this.nodes.used(), this.rows.count));
  }

  protected override count(slots: TopSlots, row: number, change: number): void {
    super.count(slots, row, change);
    const slot = slots.rows[row];
    this.rows.uses.values[slot] += change;
    if (this.settled.values[slot] >= 0) return;
    this.settled.values[slot] = 0;
    this.tied.append(slots.nodes[row], slot);
  }

  protected override show(node: number, _oldPosition: number, _oldWeight: number, position: number): number {
    const { offset, emitsRank, ranking } = this.node;
    const copies = this.nodes.uses.values[node];
    const before = this.ranks.values[node];
    const isShown = copies > 0 && position >= offset && position < this.end;
    const rank = (this.ranks.values[node] = !isShown ? HIDDEN : emitsRank ? position + 1 : 1);
    const uses = this.rows.uses.values;
    const visitsRows = rank !== before || copies === 0;
    for (let slot = visitsRows ? this.tied.first(node) : NONE, next; slot !== NONE; slot = next) {
      next = this.tied.next(slot);
      if (copies === 0 && uses[slot] > 0) {
        uses[slot] = 0;
        this.droppedRows.push(slot);
      }
      if (before !== HIDDEN) this.output.add(this.time, -this.settled.values[slot], slot, before);
      this.settled.values[slot] = 0;
      this.settleRow(node, slot);
    }
    return ranking === "rank" ? copies : Math.min(copies, 1);
  }

  protected override settle({ rows, nodes }: TopSlots, from: number, to: number): void {
    for (let row = from; row < to; row++)
      if (this.settled.values[rows[row]] >= 0) this.settleRow(nodes[row], rows[row]);
  }

  private settleRow(node: number, slot: number): void {
    const copies = this.rows.uses.values[slot];
    const rank = this.ranks.values[node];
    if (rank !== HIDDEN) this.output.add(this.time, copies - this.settled.values[slot], slot, rank);
    this.settled.values[slot] = copies > 0 ? copies : -1;
    if (copies === 0) this.tied.remove(node, slot);
  }
}

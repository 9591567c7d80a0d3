import type { TopNode } from "@millrace/shared/cql";
import { changesBefore, endOfInstant, reachWithin } from "../changes.ts";
import type { Advance, Changes, Kernel } from "../kernel.ts";
import { byValue, compileRowOrder, type Comparator, type RowOrder } from "../synopses/row-order.ts";
import { gather, SlotChanges } from "../synopses/slot-changes.ts";

const SPARE_CANDIDATES = 16;

/**
 * The top of one partition that is always replaced whole. An instant's deletions are then all of the old relation and
 * its insertions all of the new one, so it takes the top of each and keeps nothing. Most rows cost one comparison, with
 * the worst row that is still in the running.
 */
export class TopOfBatch implements Kernel {
  readonly isRowByRow = false;
  readonly synopsis = { rows: 0, sizeBytes: 0 };
  private readonly order: RowOrder;
  private readonly end: number;

  constructor(private readonly node: TopNode) {
    const { input, orderBy, ranking, offset, limit } = node;
    const keys = ranking === "row_number" ? [...orderBy, ...byValue(input.columns)] : orderBy;
    this.order = compileRowOrder(input.columns, keys);
    this.end = offset + (limit ?? Infinity);
  }

  advance(inputs: readonly Changes[], until: number, maxRows: number): Advance {
    const reached = reachWithin(inputs, until, maxRows);
    const input = changesBefore(inputs[0], reached);
    const { length, time, diff } = input;
    const compare = this.order(input.columns);
    const output = new SlotChanges(0);
    for (let from = 0, to; from < length; from = to) {
      to = endOfInstant(input, from, time[from]);
      let split = from;
      while (diff && split < to && diff[split] < 0) split++;
      this.show(time[from], -1, this.candidates(from, split, compare), compare, output);
      this.show(time[from], 1, this.candidates(split, to, compare), compare, output);
    }
    const columns = gather(input.columns, output.slots, this.node.columns);
    if (this.node.emitsRank) columns.push(new Float64Array(output.details));
    return { output: output.finish(columns), reached };
  }

  /** Some of these rows, among them all that rank within the end. */
  private candidates(from: number, to: number, compare: Comparator): number[] {
    const rows: number[] = [];
    for (let row = from, worst = -1, room = 2 * this.end + SPARE_CANDIDATES; row < to; row++) {
      if ((worst >= 0 && compare(row, worst) > 0) || rows.push(row) < room) continue;
      const kept = this.rank(rows, compare).length;
      if (kept < rows.length) worst = rows[kept - 1] ?? rows[0];
      rows.length = kept;
      room = Math.max(room, 2 * kept);
    }
    return rows;
  }

  private show(time: number, change: number, rows: number[], compare: Comparator, output: SlotChanges): void {
    const ranks = this.rank(rows, compare);
    for (let at = 0; at < ranks.length; at++)
      if (ranks[at] > this.node.offset) output.add(time, change, rows[at], ranks[at]);
  }

  /** Sorts the rows, and gives the ranks of those within the end. */
  private rank(rows: number[], compare: Comparator): number[] {
    const { ranking } = this.node;
    const ranks: number[] = [];
    if (rows.length > 1) rows.sort(compare);
    for (let at = 0, rank = 0; at < rows.length; at++) {
      const ties = at > 0 && ranking !== "row_number" && compare(rows[at - 1], rows[at]) === 0;
      if (!ties) rank = ranking === "dense_rank" ? rank + 1 : at + 1;
      if (rank > this.end) break;
      ranks.push(rank);
    }
    return ranks;
  }
}

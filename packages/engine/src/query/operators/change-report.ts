import type { ReportNode } from "@millrace/shared/cql";
import { pickRows, type Rows } from "../../columns/rows.ts";
import { changesBefore, diffsOf, endOfInstant, reachWithin } from "../changes.ts";
import type { Advance, Changes, Kernel, SynopsisSize } from "../kernel.ts";
import { byValue, compileRowOrder, sortRows, type RowOrder } from "../synopses/row-order.ts";
import { gather, SlotChanges } from "../synopses/slot-changes.ts";
import { ascending } from "../synopses/slots.ts";
import { SortedBag } from "../synopses/sorted-bag.ts";

/** Istream, Dstream and a relation's changes. Sorting an instant's rows brings equal ones together, which then cancel. */
export class ChangeReport implements Kernel {
  readonly isRowByRow = false;
  readonly contents?: () => Rows;
  private readonly order: RowOrder;
  private readonly bag: SortedBag | null = null;

  constructor(private readonly node: ReportNode) {
    this.order = compileRowOrder(node.columns, byValue(node.columns));
    if (node.mode !== "changes") return;
    const bag = (this.bag = new SortedBag(node.columns));
    this.contents = () => pickRows({ length: 0, columns: bag.rows.columns }, bag.sorted());
  }

  get synopsis(): SynopsisSize {
    return this.bag?.size ?? { rows: 0, sizeBytes: 0 };
  }

  advance(inputs: readonly Changes[], until: number, maxRows: number): Advance {
    const reached = reachWithin(inputs, until, maxRows);
    const input = changesBefore(inputs[0], reached);
    if (input.length === 0) return { output: { ...input, diff: undefined }, reached };
    const net = this.netChanges(input);
    const output = net.finish(gather(input.columns, net.slots, this.node.columns));
    if (this.bag) {
      const slots = this.bag.rows.place(output);
      this.bag.apply(slots, output.diff, 0, output.length);
      this.bag.rows.sweep(slots);
    }
    return { output, reached };
  }

  private netChanges(input: Changes): SlotChanges {
    const { mode } = this.node;
    const deletionSign = mode === "changes" ? 1 : mode === "dstream" ? -1 : 0;
    const showsInsertions = mode !== "dstream";
    const compare = this.order(input.columns);
    const diff = diffsOf(input);
    const rows = ascending(input.length);
    const nets = new Int32Array(input.length);
    const output = new SlotChanges(input.length);
    for (let from = 0, to; from < input.length; from = to) {
      const time = input.time[from];
      to = endOfInstant(input, from + 1, time);
      if (to > from + 1) sortRows(rows, from, to, compare, nets);
      // The last of equal rows carries the sum of their changes.
      for (let at = from, net = 0; at < to; at++) {
        net += diff[rows[at]];
        const isLast = at + 1 === to || compare(rows[at], rows[at + 1]) !== 0;
        nets[at] = isLast ? net : 0;
        if (isLast && net < 0 && deletionSign !== 0) output.add(time, deletionSign * net, rows[at]);
        if (isLast) net = 0;
      }
      for (let at = from; showsInsertions && at < to; at++) if (nets[at] > 0) output.add(time, nets[at], rows[at]);
    }
    return output;
  }
}

import type { ReportNode } from "@millrace/shared/cql";
import type { Rows } from "../../columns/rows.ts";
import { changesBefore, diffsOf, endOfInstant, reachWithin } from "../changes.ts";
import type { Advance, Changes, Kernel, SynopsisSize } from "../kernel.ts";
import { CurrentRows } from "../synopses/current-rows.ts";
import { RowSorter } from "../synopses/row-sorter.ts";
import { asChanges, type SavedBag } from "../synopses/saved-rows.ts";
import { gather, SlotChanges } from "../synopses/slot-changes.ts";
import { ascending } from "../synopses/slots.ts";

/** Istream, Dstream and a relation's changes. Sorting an instant's rows brings equal ones together, which then cancel. */
export class ChangeReport implements Kernel {
  readonly isRowByRow = false;
  readonly contents?: () => Rows;
  private readonly sorterOf;
  private readonly current: CurrentRows | null = null;

  constructor(private readonly node: ReportNode) {
    this.sorterOf = RowSorter.compile(node.columns);
    if (node.mode !== "changes") return;
    const current = (this.current = new CurrentRows(node.input));
    this.contents = () => current.sorted();
  }

  get synopsis(): SynopsisSize {
    return this.current?.size ?? { rows: 0, sizeBytes: 0 };
  }

  advance(inputs: readonly Changes[], until: number, maxRows: number): Advance {
    const reached = reachWithin(inputs, until, maxRows);
    const input = changesBefore(inputs[0], reached);
    if (input.length === 0) return { output: { ...input, diff: undefined }, reached };
    const net = this.netChanges(input);
    const output = net.finish(gather(input.columns, net.slots, this.node.columns));
    this.current?.apply(output);
    return { output, reached };
  }

  save(): SavedBag | null {
    return this.current?.save() ?? null;
  }

  restore(saved: SavedBag | null): void {
    if (saved) this.current?.apply(asChanges(saved));
  }

  private netChanges(input: Changes): SlotChanges {
    const { mode } = this.node;
    const deletionSign = mode === "changes" ? 1 : mode === "dstream" ? -1 : 0;
    const showsInsertions = mode !== "dstream";
    const sorter = this.sorterOf(input.columns);
    const diff = diffsOf(input);
    const rows = ascending(input.length);
    const nets = new Int32Array(input.length);
    const output = new SlotChanges(input.length);
    for (let from = 0, to; from < input.length; from = to) {
      const time = input.time[from];
      to = endOfInstant(input, from + 1, time);
      if (to > from + 1) sorter.sort(rows, from, to);
      // The last of equal rows carries the sum of their changes.
      for (let at = from, net = 0; at < to; at++) {
        net += diff[rows[at]];
        const isLast = at + 1 === to || sorter.order(rows[at], rows[at + 1]) !== 0;
        nets[at] = isLast ? net : 0;
        if (isLast && net < 0 && deletionSign !== 0) output.add(time, deletionSign * net, rows[at]);
        if (isLast) net = 0;
      }
      for (let at = from; showsInsertions && at < to; at++) if (nets[at] > 0) output.add(time, nets[at], rows[at]);
    }
    return output;
  }
}

import type { ReportNode } from "@millrace/shared/cql";
import { pickRows, type Rows } from "../../columns/rows.ts";
import { changesBefore, diffsOf, endOfInstant, reachWithin } from "../changes.ts";
import type { Advance, Changes, Kernel, SynopsisSize } from "../kernel.ts";
import { RowSlots, sizeOf } from "../synopses/row-slots.ts";
import { RowSorter } from "../synopses/row-sorter.ts";
import { gather, SlotChanges } from "../synopses/slot-changes.ts";
import { ascending } from "../synopses/slots.ts";

/** Istream, Dstream and a relation's changes. Sorting an instant's rows brings equal ones together, which then cancel. */
export class ChangeReport implements Kernel {
  readonly isRowByRow = false;
  readonly contents?: () => Rows;
  private readonly sorterOf;
  /** A relation's current rows, whose uses are their copies. */
  private readonly current: RowSlots | null = null;

  constructor(private readonly node: ReportNode) {
    this.sorterOf = RowSorter.compile(node.columns);
    if (node.mode !== "changes") return;
    const current = (this.current = new RowSlots(node.columns.map(({ type }) => type)));
    this.contents = () => this.sortedRows(current);
  }

  get synopsis(): SynopsisSize {
    return sizeOf(this.current ? [this.current] : []);
  }

  advance(inputs: readonly Changes[], until: number, maxRows: number): Advance {
    const reached = reachWithin(inputs, until, maxRows);
    const input = changesBefore(inputs[0], reached);
    if (input.length === 0) return { output: { ...input, diff: undefined }, reached };
    const net = this.netChanges(input);
    const output = net.finish(gather(input.columns, net.slots, this.node.columns));
    if (this.current) applyChanges(this.current, output);
    return { output, reached };
  }

  private netChanges(input: Changes): SlotChanges {
    const { mode } = this.node;
    const deletionSign = mode === "changes" ? 1 : mode === "dstream" ? -1 : 0;
    const showsInsertions = mode !== "dstream";
    const sorter = this.sorterOf(input.columns);
    const { compare } = sorter;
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
        const isLast = at + 1 === to || compare(rows[at], rows[at + 1]) !== 0;
        nets[at] = isLast ? net : 0;
        if (isLast && net < 0 && deletionSign !== 0) output.add(time, deletionSign * net, rows[at]);
        if (isLast) net = 0;
      }
      for (let at = from; showsInsertions && at < to; at++) if (nets[at] > 0) output.add(time, nets[at], rows[at]);
    }
    return output;
  }

  private sortedRows({ uses, columns }: RowSlots): Rows {
    const slots = new Int32Array(uses.values.reduce((sum, copies) => sum + copies));
    for (let slot = 0, at = 0; at < slots.length; slot++)
      for (let copy = 0; copy < uses.values[slot]; copy++) slots[at++] = slot;
    this.sorterOf(columns).sort(slots, 0, slots.length);
    return pickRows({ length: uses.values.length, columns }, slots);
  }
}

function applyChanges(rows: RowSlots, changes: Changes): void {
  const { diff } = changes;
  const slots = rows.place(changes);
  const uses = rows.uses.values;
  for (let row = 0; row < slots.length; row++) uses[slots[row]] += diff ? diff[row] : 1;
  rows.sweep(slots);
}

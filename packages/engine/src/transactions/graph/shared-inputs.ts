import type { Column } from "../../columns/rows.ts";
import type { Member } from "../../plan/plan.ts";
import type { Scratch } from "../../state/scratch.ts";
import type { ProgramInput } from "../program/program.ts";
import { extraColumns, type TransactionBatch } from "../transaction-batch.ts";
import type { Graph } from "./graph.ts";

/* In `inputCells`, each member has its columns, then time, then order. A boxed value becomes a scratch reference. */

interface SharedInput extends ProgramInput {
  readonly columns: readonly Float64Array[];
}

export function inputCellsNeeded(members: readonly Member[], { inputs }: TransactionBatch): number {
  return members.reduce((cells, member, at) => cells + inputs[at].length * (extraColumns(member).shared + 2), 0);
}

/** Copies a batch's events to where the workers can read them. */
export function shareInputs(graph: Graph, members: readonly Member[], batch: TransactionBatch, scratch: Scratch): void {
  graph.member.set(batch.member.subarray(0, batch.length));
  graph.eventRow.set(batch.row.subarray(0, batch.length));
  graph.inputLengths.set(batch.inputs.map(({ length }) => length));
  sharedInputs(graph, members).forEach((shared, at) => {
    const { columns, time, order } = batch.inputs[at];
    shared.columns.forEach((target, column) => copyColumn(columns[column], target, scratch));
    copyColumn(time, shared.time, scratch);
    copyColumn(order, shared.order, scratch);
  });
}

export function sharedInputs(graph: Graph, members: readonly Member[]): SharedInput[] {
  let offset = 0;
  return members.map((member, at) => {
    const next = (): Float64Array => graph.inputCells.subarray(offset, (offset += graph.inputLengths[at]));
    return { columns: Array.from({ length: extraColumns(member).shared }, next), time: next(), order: next() };
  });
}

function copyColumn(column: Column, target: Float64Array, scratch: Scratch): void {
  if (column instanceof Float64Array) return target.set(column.subarray(0, target.length));
  // Text often takes turns among very few values, and two comparisons beat a lookup.
  let [recent, recentReference, older, olderReference]: [unknown, number, unknown, number] = [
    copyColumn,
    0,
    copyColumn,
    0,
  ];
  for (let row = 0; row < target.length; row++) {
    const value = column[row];
    if (typeof value === "string" && (value === recent || value === older)) {
      target[row] = value === recent ? recentReference : olderReference;
      continue;
    }
    older = recent;
    olderReference = recentReference;
    recent = value;
    target[row] = recentReference = scratch.put(value);
  }
}

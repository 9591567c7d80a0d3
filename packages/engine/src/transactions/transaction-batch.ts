import type { StampedRows } from "../columns/batch.ts";
import type { Member } from "../plan/plan.ts";

/** A group's next transactions in serial order. Transaction t is row `row[t]` of `inputs[member[t]]`. */
export interface TransactionBatch {
  readonly length: number;
  readonly member: Int32Array;
  readonly row: Int32Array;
  readonly inputs: readonly StampedRows[];
}

/** Where a member's input has columns beyond the event's own; −1 where it has none. */
export interface ExtraColumns {
  /** The row's number among those made from one event. */
  readonly sibling: number;
  /** 1 for an event that dedupe has seen before. */
  readonly duplicate: number;
  /** The dedupe entry. It comes last, and stays on the coordinator. */
  readonly firstEvent: number;
  /** The number of columns that the workers need. */
  readonly shared: number;
}

export function extraColumns({ eventFields, numbered, node }: Member): ExtraColumns {
  const afterSibling = eventFields.length + (numbered ? 1 : 0);
  return {
    sibling: numbered ? eventFields.length : -1,
    duplicate: node?.dedupe ? afterSibling : -1,
    firstEvent: node?.dedupe ? afterSibling + 1 : -1,
    shared: afterSibling + (node?.dedupe ? 1 : 0),
  };
}

export function timeOf(batch: TransactionBatch, transaction: number): number {
  return batch.inputs[batch.member[transaction]].time[batch.row[transaction]];
}

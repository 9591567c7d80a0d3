import type { AbortedTransaction } from "@millrace/shared";
import { recordAt } from "../../columns/rows.ts";
import { recordToJson } from "../../formats/index.ts";
import type { GroupPlan } from "../../plan/plan.ts";
import type { Table } from "../../state/table.ts";
import type { AbortNotes } from "../../transactions/abort-notes.ts";
import type { BeforeImages } from "../../transactions/retention/before-images.ts";
import { extraColumns, timeOf, type TransactionBatch } from "../../transactions/transaction-batch.ts";
import { eventId } from "../../user-code/event-id.ts";
import { plainJson } from "../../user-code/plain-json.ts";

/** A batch that has just been committed. It stays valid, and holds its events in memory for as long as it is kept. */
export interface Transacted {
  readonly id: number;
  readonly group: { readonly index: number; readonly plan: GroupPlan; readonly tables: readonly Table[] };
  readonly batch: TransactionBatch;
  /** How many transactions its group had run before it, and has run with it. */
  readonly first: number;
  readonly transactions: number;
  readonly aborts: AbortNotes | null;
  /** Null unless the run retains batches. */
  readonly images: BeforeImages | null;
  readonly maxOperations: number;
}

/** The `context.id` of a batch's transaction. */
export function idOf(plan: GroupPlan, batch: TransactionBatch, transaction: number): string {
  const member = plan.members[batch.member[transaction]];
  const [input, row] = [batch.inputs[batch.member[transaction]], batch.row[transaction]];
  const { sibling } = extraColumns(member);
  return eventId(member.name, input.order[row], sibling < 0 ? 0 : (input.columns[sibling][row] as number));
}

/** `index` counts among the batch's noted aborts. */
export function describeAbort({ id, group: { plan }, batch, aborts }: Transacted, index: number): AbortedTransaction {
  const { transaction, failed, failure } = (aborts as AbortNotes).at(index);
  const { name, eventFields } = plan.members[batch.member[transaction]];
  const event = recordAt(eventFields, batch.inputs[batch.member[transaction]], batch.row[transaction]);
  return {
    id: idOf(plan, batch, transaction),
    ts: timeOf(batch, transaction),
    batch: id,
    operator: name,
    event: recordToJson(eventFields, event),
    failed,
    reason: failure.reason,
    ...(failure.data !== undefined && { data: plainJson(failure.data) }),
    isError: failure.stack !== null,
  };
}

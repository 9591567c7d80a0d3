import type { GroupPlan } from "../../plan/plan.ts";
import type { FirstEvent } from "../../transactions/dedupe.ts";
import type { ExpiryGate } from "../../transactions/expiry-gate.ts";
import { Admission } from "../../transactions/program/program.ts";
import type { Progress } from "../../transactions/progress.ts";
import { extraColumns, type TransactionBatch } from "../../transactions/transaction-batch.ts";
import { reportError, type RunContext } from "../run-context.ts";
import { SET_ASIDE, type EventWatch } from "./event-watch.ts";

/** Deals with a batch of one suspect, if the user has set it aside: it counts as aborted, and none of its code runs. */
export function setsTransactionAside(
  context: RunContext,
  watch: EventWatch,
  { plan, gates }: { readonly plan: GroupPlan; readonly gates: readonly ExpiryGate[] },
  batch: TransactionBatch,
  progress: Progress,
): boolean {
  const [at, row] = [batch.member[0], batch.row[0]];
  const [member, rows] = [plan.members[at], batch.inputs[at]];
  const event = { operator: member.name, fields: member.eventFields, rows, row, declaredAt: member.location };
  if (!watch.setsAside(progress.transactions, event)) return false;
  // An expiry that has been called off is no transaction, so the one that was meant is yet to come.
  if (at < gates.length && gates[at].admit(row, false) !== Admission.run) return true;
  const { firstEvent } = extraColumns(member);
  if (firstEvent >= 0) {
    const outcome = {
      committed: false,
      failed: "preprocess",
      reason: SET_ASIDE.reason,
      data: undefined,
      duplicate: false,
    } as const;
    (rows.columns[firstEvent][row] as FirstEvent).outcome ??= outcome;
  }
  progress.transactions++;
  context.totals.aborted++;
  context.aborts.of(member.name).countError();
  reportError(context, event, SET_ASIDE);
  return true;
}

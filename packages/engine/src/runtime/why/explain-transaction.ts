import type { ExplainedOperation, ExplainedTransaction, GraphVertex } from "@millrace/shared";
import { operationsOf, type GroupPlan } from "../../plan/plan.ts";
import type { OpenedBatch } from "./opened-batch.ts";
import type { WantedRow } from "./row-search.ts";

const MAX_OPERATIONS = 50;
const MAX_WINDOW_VERSIONS = 20;

/** What a transaction did, and the rows whose past explains what it saw. */
export function explainTransaction(
  batch: OpenedBatch,
  index: number,
): { transaction: ExplainedTransaction; wanted: WantedRow[] } {
  const name = batch.nameOf(index);
  const all = batch.operationsOf(index).filter(({ kind, state }) => kind !== "collect" || state === "failed");
  const failedAt = all.findIndex(({ state }) => state === "failed");
  // Of a long transaction, those that lead up to the failure matter most.
  const from = Math.max(0, failedAt + 1 - MAX_OPERATIONS);
  const operations = all
    .slice(from, from + MAX_OPERATIONS)
    .map((vertex, at) => explainOperation(vertex, failedAt >= 0 && from + at > failedAt));
  const location = batch.group.members.find((member) => member.name === name.operator)?.location ?? null;

  const wanted = new Map<string, WantedRow>();
  for (const { table, key, kind, state, label } of operations) {
    if (table === null || key === null || state === "unreached" || state === "skipped") continue;
    const row = JSON.stringify([table, key]);
    const known = wanted.get(row);
    if (kind !== "window") {
      wanted.set(row, known ?? { table, key, limit: 1, since: null });
    } else {
      const since = Math.min(known?.since ?? Infinity, name.ts - windowOf(batch.group, name.operator, label));
      wanted.set(row, { table, key, limit: MAX_WINDOW_VERSIONS, since });
    }
  }
  const unlisted = all.length - operations.length;
  const transaction = { ...name, ...batch.outcomeOf(index), location, operations, unlisted };
  return { transaction, wanted: [...wanted.values()] };
}

function explainOperation(vertex: GraphVertex, isUnreached: boolean): ExplainedOperation {
  const { label, kind, table, key, before, after, result, location } = vertex;
  const states = { executed: "done", failed: "failed", aborted: "undone", skipped: "skipped" } as const;
  const state = isUnreached ? "unreached" : states[vertex.state];
  return { label, kind, table, key, before, after, result, location, state };
}

function windowOf({ members }: GroupPlan, operator: string, label: string): number {
  const own = members.filter(({ name }) => name === operator).flatMap(({ transaction }) => operationsOf(transaction));
  const isMeant = ({ label: name, list }: (typeof own)[number]): boolean =>
    list ? label.startsWith(`${list.label}[`) && label.endsWith(`].${name}`) : label === name;
  return Math.max(0, ...own.filter(isMeant).map(({ windowMs }) => windowMs));
}

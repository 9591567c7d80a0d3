import { countOf } from "@millrace/shared/counts";
import { recordAt, rowsOf } from "../../columns/rows.ts";
import type { PlanNode } from "../../plan/plan.ts";
import type { SavedCalls } from "../operators/logged-calls.ts";
import type { Migration } from "./migration.ts";
import { WaitingEvents } from "./waiting-events.ts";

/** Transact and invoke operators, and outputs. What waits before them is the queues' concern. */
export function migrateOperators(migration: Migration): void {
  const { before, after, formerNodes } = migration;
  const isListed = ({ kind }: PlanNode): boolean => kind === "transact" || kind === "invoke" || kind === "output";
  const subjectOf = ({ kind }: PlanNode): "output" | "operator" => (kind === "output" ? "output" : "operator");
  for (const node of after.plan.nodes.filter(isListed)) {
    const old = formerNodes.get(node);
    if (!old) migration.note(subjectOf(node), node.name, "added");
    else if (old.name !== node.name) migration.noteKept(subjectOf(node), node.name, old.name);
    if (old?.kind === "invoke") migrateCalls(migration, old, node);
  }
  const kept = new Set(formerNodes.values());
  for (const old of before.plan.nodes.filter((node) => isListed(node) && !kept.has(node))) {
    const calls = old.kind === "invoke" ? (migration.oldPart<SavedCalls>(`invoke:${old.name}`)?.calls.length ?? 0) : 0;
    migration.note(subjectOf(old), old.name, "removed");
    if (calls > 0) migration.note("events", `in ${old.name}`, "dropped", countOf(calls, "event"));
  }
}

function migrateCalls(migration: Migration, old: PlanNode, node: PlanNode): void {
  const saved = migration.oldPart<SavedCalls>(`invoke:${old.name}`);
  if (!saved) return;
  const events = new WaitingEvents(`in ${node.name}`, old.fields, node.fields);
  // A call without an answer has no result columns yet, and they are all nullable.
  const nulls = Object.fromEntries(old.fields.map(({ name }) => [name, null]));
  const records = saved.calls.map(({ row }) => ({ ...nulls, ...row }));
  const rows = events.convert(rowsOf(old.fields, records));
  const calls = saved.calls.map((call, at) => ({ ...call, row: recordAt(node.fields, rows, at) }));
  migration.state.parts.set(`invoke:${node.name}`, { ...saved, calls } satisfies SavedCalls);
  events.report(migration);
}

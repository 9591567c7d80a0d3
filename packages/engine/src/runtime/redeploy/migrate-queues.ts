import { countOf } from "@millrace/shared/counts";
import type { Position } from "../../columns/batch.ts";
import { operationsOf, type PlanNode } from "../../plan/plan.ts";
import type { SavedMarkedQueue } from "../marked-queue.ts";
import type { SavedDuplicates } from "../operators/duplicates.ts";
import { edgesOf, isStateless, matchEdges, namedAfter, namedBefore, type Edge } from "./edges.ts";
import { timeText, type Migration } from "./migration.ts";
import { WaitingEvents } from "./waiting-events.ts";

/** `isDrained` is false in a preview, where the old code has yet to pass on what waits before `map` and its like. */
export function migrateQueues(migration: Migration, isDrained: boolean): void {
  const [before, after] = [migration.before, migration.after].map(({ plan }) => edgesOf(plan, migration));
  const matches = matchEdges(migration, before, after);
  const queues = new Map<Edge, SavedMarkedQueue>();
  for (const old of before) migration.state.parts.delete(old.part);
  for (const old of before) {
    const saved = migration.oldPart<SavedMarkedQueue>(old.part);
    const edge = after.find((now) => matches.get(now) === old);
    if (!saved) continue;
    noteDedupe(migration, old.consumer, edge?.consumer, saved);
    if (edge) {
      const events = new WaitingEvents(placeOf(edge, migration.after), old.producer.fields, edge.producer.fields);
      queues.set(edge, saved);
      migration.state.parts.set(edge.part, { ...saved, rows: events.convert(saved.rows) });
      events.report(migration);
    } else if (saved.rows.length > 0 && (isDrained || !isStateless(old.consumer))) {
      migration.note("events", placeOf(old, migration.before), "dropped", countOf(saved.rows.length, "event"));
    }
  }
  refuseLaggards(migration, after, queues);
}

function placeOf({ consumer }: Edge, { plan }: Migration["after"]): string {
  return `before ${namedAfter(consumer, plan).at(0)?.name ?? consumer.name}`;
}

function noteDedupe(migration: Migration, old: PlanNode, node: PlanNode | undefined, saved: SavedMarkedQueue): void {
  const { seen = [] } = (saved.marks?.duplicates ?? {}) as Partial<SavedDuplicates>;
  const keys = seen.reduce((count, { time }) => count + time.length, 0);
  if (keys === 0) return;
  const isKept = node?.kind === "transact" && node.dedupe !== null;
  const detail = `${countOf(keys, "key")} of its dedupe${isKept ? ", with the outcomes that they had" : ""}`;
  migration.note("operator", (node ?? old).name, isKept ? "kept" : "dropped", detail);
}

/** Time can't go back, so an operator can't be joined to events that are earlier than those it has had. */
function refuseLaggards(migration: Migration, edges: readonly Edge[], queues: Map<Edge, SavedMarkedQueue>): void {
  const { formerNodes, startsAt, renames, before, after } = migration;
  const reachedBy = (old: PlanNode): number =>
    migration.oldPart<Position>(`port:${migration.pathOf(old)}`)?.time ?? -Infinity;
  const nextFrom = (node: PlanNode): number => {
    const old = formerNodes.get(node);
    if (old && namedBefore(node)[0] === node) return reachedBy(old);
    const inputs = edges.filter(({ consumer }) => consumer === node && node.kind !== "source");
    return inputs.length === 0 ? startsAt : Math.min(...inputs.map(nextIn));
  };
  const nextIn = (edge: Edge): number => queues.get(edge)?.rows.time.at(0) ?? nextFrom(edge.producer);
  const refuse = (edge: Edge, what: string, reached: number, remedy: string): void => {
    const inputs = namedBefore(edge.producer).map(({ name }) => name);
    const state = reached === Infinity ? "has ended" : `has got to ${timeText(reached)}`;
    const detail = `${what} ${state}, and events from ${inputs.join(" and ")} may be earlier. ${remedy}`;
    migration.note("events", placeOf(edge, after), "refused", detail);
  };

  for (const edge of edges) {
    const reached = queues.get(edge)?.frontier.time ?? -Infinity;
    if (nextFrom(edge.producer) < reached)
      refuse(edge, "its input", reached, "Deploy when they have caught up, or give the operator a new name");
    if (edge.consumer.kind !== "transact" || edge.producer.kind === "expired") continue;
    for (const table of new Set(operationsOf(edge.consumer.transaction).map(({ table }) => table))) {
      const name = renames.formerName("table", table.name);
      const member = before.plan.groups.find(({ tables }) => tables.some((old) => old.name === name))?.members[0];
      const tableTime = member ? Math.min(startsAt, reachedBy((member.node ?? member.expired) as PlanNode)) : -Infinity;
      if (nextIn(edge) < tableTime)
        refuse(edge, `the table ${table.name}`, tableTime, "Deploy when they have caught up");
    }
  }
}

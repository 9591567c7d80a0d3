import { isDeclaredTable, type JobPlan, type PlanNode } from "../../plan/plan.ts";
import type { Migration } from "./migration.ts";

/** A queue between two nodes, and the name of its part. */
export interface Edge {
  readonly producer: PlanNode;
  readonly consumer: PlanNode;
  readonly part: string;
}

export function isStateless({ kind }: PlanNode): boolean {
  return kind === "map" || kind === "filter" || kind === "flatMap";
}

export function isUnnamed(node: PlanNode): boolean {
  return isStateless(node) || node.kind === "union";
}

/** Queries have queues of their own. */
export function edgesOf({ nodes }: JobPlan, migration: Migration): Edge[] {
  return nodes.flatMap((consumer) => {
    const isOwnProducer = consumer.kind === "source" && isDeclaredTable(consumer);
    const producers = isOwnProducer ? [consumer] : consumer.kind === "query" ? [] : consumer.inputs;
    const part = `queue:${migration.pathOf(consumer)}`;
    return producers.map((producer, place) => ({
      producer,
      consumer,
      part: place > 0 ? `${part}:${place + 1}` : part,
    }));
  });
}

/**
 * For each queue of the new version, the old one whose events it takes over. A union has no name, and edits before it
 * change its path, so its queues are known by the named operators that they lie between.
 */
export function matchEdges(migration: Migration, before: readonly Edge[], after: readonly Edge[]): Map<Edge, Edge> {
  const { formerNodes } = migration;
  const shares = (now: PlanNode[], old: PlanNode[]): boolean =>
    now.some((node) => old.includes(formerNodes.get(node) as PlanNode));
  const corresponds = (now: Edge, old: Edge): boolean =>
    now.consumer.kind === "union"
      ? old.consumer.kind === "union" &&
        shares(namedBefore(now.producer), namedBefore(old.producer)) &&
        shares(namedAfter(now.consumer, migration.after.plan), namedAfter(old.consumer, migration.before.plan))
      : formerNodes.get(now.consumer) === old.consumer;
  const isUnedited = (now: Edge, old: Edge): boolean =>
    formerNodes.get(now.consumer) === old.consumer && formerNodes.get(now.producer) === old.producer;

  const matches = new Map<Edge, Edge>();
  const left = new Set(before);
  for (const isMatch of [isUnedited, corresponds]) {
    for (const now of after.filter((edge) => !matches.has(edge))) {
      const old = [...left].find((edge) => isMatch(now, edge));
      if (old && left.delete(old)) matches.set(now, old);
    }
  }
  return matches;
}

export function namedBefore(node: PlanNode): PlanNode[] {
  return isUnnamed(node) ? node.inputs.flatMap(namedBefore) : [node];
}

export function namedAfter(node: PlanNode, plan: JobPlan): PlanNode[] {
  if (!isUnnamed(node)) return [node];
  return plan.nodes.filter(({ inputs }) => inputs.includes(node)).flatMap((next) => namedAfter(next, plan));
}

import type { GroupPlan, PlanNode } from "./plan.ts";

/** The nodes whose events can become rows of this one, itself included. A query's rows stem from no one event. */
export function causesOf(node: PlanNode): Set<PlanNode> {
  const causes = new Set([node]);
  // A Set's iterator also visits what is added on the way.
  for (const cause of causes) if (cause.kind !== "query") for (const input of cause.inputs) causes.add(input);
  return causes;
}

/** Whether this node goes on only once a query has seen an instant whole. Operators that share tables wait together. */
export function waitsForQuery(node: PlanNode, groups: readonly GroupPlan[]): boolean {
  const awaited = new Set([node]);
  for (const each of awaited) {
    if (each.kind === "query") return true;
    const group = groups.find(({ members }) => members.some(({ node, expired }) => each === node || each === expired));
    for (const input of each.inputs) awaited.add(input);
    for (const member of group?.members ?? []) if (member.node) awaited.add(member.node);
  }
  return false;
}

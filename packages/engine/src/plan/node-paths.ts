import type { JobPlan, PlanNode } from "./plan.ts";

const UNNAMED: readonly PlanNode["kind"][] = ["map", "filter", "flatMap", "union"];

/**
 * A name for each node that edits elsewhere in the job leave alone, under which its state is stored: `source:orders`,
 * or the way from such a node, `source:orders/filter`. A second node with the same path gets `#2`.
 */
export function nodePaths(
  { nodes }: Pick<JobPlan, "nodes">,
  nameOf = (node: PlanNode): string => node.name,
): Map<PlanNode, string> {
  const paths = new Map<PlanNode, string>();
  const uses = new Map<string, number>();
  for (const node of nodes) {
    const { kind, inputs } = node;
    const path = UNNAMED.includes(kind) ? `${paths.get(inputs[0])}/${kind}` : `${kind}:${nameOf(node)}`;
    const use = (uses.get(path) ?? 0) + 1;
    uses.set(path, use);
    paths.set(node, use === 1 ? path : `${path}#${use}`);
  }
  return paths;
}

import { memoize } from "../algebra/memoize.ts";
import { signatureOf } from "../algebra/signature.ts";
import { clocksOf, mapInputs, nodesOf } from "../algebra/walk.ts";
import { inputsOf, type LogicalNode } from "../plan.ts";

/** The same plans, in which equal subplans are one object. */
export function share(roots: readonly LogicalNode[]): LogicalNode[] {
  const known = new Map<string, LogicalNode>();
  const visit: (node: LogicalNode) => LogicalNode = memoize((node: LogicalNode) => {
    const signature = signatureOf(node);
    if (!known.has(signature)) known.set(signature, mapInputs(node, visit));
    return known.get(signature)!;
  });
  return roots.map((root) => visit(root));
}

/** The nodes that have more than one reader. */
export function sharedNodes(roots: readonly LogicalNode[]): Set<LogicalNode> {
  const [read, shared] = [new Set<LogicalNode>(), new Set<LogicalNode>()];
  const reads = nodesOf(roots).flatMap((node) => [...inputsOf(node), ...clocksOf(node)]);
  for (const node of [...roots, ...reads]) (read.has(node) ? shared : read).add(node);
  return shared;
}

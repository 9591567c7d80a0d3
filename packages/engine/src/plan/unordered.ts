import type { JobPlan, PlanNode } from "./plan.ts";

/* Under `atsi`, an invoke operator's results leave in no order. */

const ORDER_FREE: readonly PlanNode["kind"][] = ["map", "filter", "flatMap", "output"];

/** The nearest invoke operator from which this node's input stems, if any. */
export function invokeBefore(node: PlanNode): PlanNode | undefined {
  for (const input of node.inputs) {
    const found = input.kind === "invoke" ? input : invokeBefore(input);
    if (found) return found;
  }
  return undefined;
}

/** Why the job can't run under `atsi`, or null if it can. */
export function whyNotUnordered({ nodes }: JobPlan): string | null {
  const reader = nodes.find((node) => !ORDER_FREE.includes(node.kind) && invokeBefore(node));
  if (!reader) return null;
  const what = reader.name === reader.kind ? `a ${reader.kind}` : `the ${reader.kind} operator "${reader.name}"`;
  return (
    `The scheme atsi passes on the results of "${invokeBefore(reader)?.name}" out of order, and they reach ${what}, ` +
    "which needs its input in time order. Only map, filter, flatMap and output may follow under atsi: use opatsi"
  );
}

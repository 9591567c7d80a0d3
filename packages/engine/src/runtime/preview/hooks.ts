import type { Field } from "../../columns/field.ts";
import type { InvocationPlan } from "../../plan/invocation-plan.ts";
import type { JobPlan } from "../../plan/plan.ts";
import type { Changes } from "../../query/kernel.ts";
import { nodeIdOf } from "../description/describe-topology.ts";
import type { Input } from "../sources/feeds/input.ts";
import type { Wiring } from "../wiring/wire-operators.ts";

/** Makes a run a preview: it shows what each operator emits, and calls no `invoke` function. */
export interface PreviewHooks {
  /** Called once the job is built, and before anything is opened. It may refuse the job. */
  inputsFor(plan: JobPlan): Readonly<Record<string, Input>>;
  /** `id` is the operator's node in the topology. The rows are valid only during the call. */
  onRows(id: string, fields: readonly Field[], rows: Changes, isRelation: boolean): void;
}

/** A preview has no archives, which are the other users of a port's tap. */
export function tapOperators({ plan, portOf }: Wiring, hooks: PreviewHooks): void {
  for (const node of plan.nodes) {
    const id = nodeIdOf(plan, node);
    portOf(node).tap = {
      hasRoom: () => true,
      add: (rows) => hooks.onRows(id, node.fields, rows, rows.diff !== undefined),
    };
  }
}

/** A function may write anywhere, so in its place stands one that finds nothing. */
export function uncalled({ result }: InvocationPlan): Extract<InvocationPlan["target"], { kind: "function" }> {
  return { kind: "function", call: () => (result.shape === "rows" ? [] : null) };
}

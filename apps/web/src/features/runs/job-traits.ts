import type { ExecutionSettings, JobDescription, TopologyNodeKind } from "@millrace/shared";
import { countOf } from "../../common/format.ts";

/** The kinds of operator that a job has. They decide which settings and figures apply to it. */
export interface JobTraits {
  transacts: boolean;
  invokes: boolean;
  queries: boolean;
}

export function traitsOf(description: JobDescription | null): JobTraits {
  const has = (kind: TopologyNodeKind): boolean =>
    description?.topology.nodes.some((node) => node.kind === kind) ?? false;
  return { transacts: has("transact"), invokes: has("invoke"), queries: description?.explanation != null };
}

/** How a run is executed, in a few words each. */
export function summarizeSettings(
  { strategy, threads, scheme, scheduler }: ExecutionSettings,
  traits: JobTraits,
): string[] {
  return [
    traits.transacts && [`${strategy} strategy`, countOf(threads, "thread")],
    traits.invokes && scheme && `${scheme} scheme`,
    traits.queries && scheduler && `${scheduler} scheduler`,
  ].flatMap((words) => words || []);
}

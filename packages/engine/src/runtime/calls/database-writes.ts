import type { CompiledJob } from "../../compiler/compile-job.ts";
import { loadJob } from "../load-job.ts";
import type { TypedValues } from "../parameters.ts";

/** Builds the job, and tells whether a run would change its database, by a call or by preparing it. */
export function writesToDatabase(compiled: CompiledJob, params: TypedValues = {}): boolean {
  const { nodes, preparations } = loadJob(compiled, params).plan;
  const targets = nodes.flatMap((node) => (node.kind === "invoke" ? [node.invocation.target] : []));
  return preparations.length > 0 || targets.some((target) => target.kind === "sql" && target.sql.writes);
}

import * as api from "../api/index.ts";
import { Job, type JobBuilder } from "../api/job.ts";
import { fieldsOf } from "../columns/column-type.ts";
import type { Field } from "../columns/field.ts";
import type { CompiledJob } from "../compiler/compile-job.ts";
import { JobModule } from "../compiler/job-module.ts";
import { JobError, messageOf, UsageError } from "../errors.ts";
import { groupOperators, refuseFeedback } from "../plan/groups.ts";
import { PlanBuilder } from "../plan/plan-builder.ts";
import type { JobPlan } from "../plan/plan.ts";
import { pending, takeFailure } from "../user-code/failure.ts";
import { refusePromise } from "../user-code/plain-data.ts";
import { withPurityGuard } from "../user-code/purity.ts";
import { parseParameters, type TypedValues } from "./parameters.ts";
import { bindEmbeddedQueries } from "./queries/planning/embedded-queries.ts";
import { refuseCrossingQueries } from "./queries/planning/partition-local.ts";
import { planScript, type JobQueries } from "./queries/planning/script-job.ts";

export interface BuiltJob {
  readonly plan: JobPlan;
  readonly module: JobModule;
}

export interface LoadedJob extends BuiltJob {
  /** Null for a TypeScript job without any. */
  readonly queries: JobQueries | null;
}

/** Builds a job and compiles its queries. `standIn` gives values to required parameters that aren't set. */
export function loadJob(
  compiled: CompiledJob,
  params: TypedValues = {},
  standIn?: (field: Field) => unknown,
): LoadedJob {
  if (compiled.scriptFile !== undefined) {
    // It has no parameters, so this refuses any that is set.
    parseParameters([], params, "parameter");
    return { ...planScript(compiled.code, compiled.scriptFile), module: new JobModule(compiled) };
  }
  const built = buildJob(compiled, params, standIn);
  const queries = built.plan.nodes.some(({ kind }) => kind === "query") ? bindEmbeddedQueries(built) : null;
  if (queries) refuseCrossingQueries(built.plan, queries);
  refuseFeedback(built.plan.groups);
  return { ...built, queries };
}

/** Runs a job's code on this thread to get its plan. That is all that its transactions need. */
export function buildJob(
  compiled: CompiledJob,
  params: TypedValues = {},
  standIn?: (field: Field) => unknown,
): BuiltJob {
  const module = new JobModule(compiled);
  try {
    return { module, plan: withPurityGuard(() => buildPlan(module, params, standIn)) };
  } catch (error) {
    if (error instanceof JobError || error instanceof UsageError) throw error;
    const location = module.locate(error instanceof Error ? error.stack : null);
    throw new JobError([{ message: messageOf(error), location }]);
  } finally {
    pending.failure = null;
  }
}

function buildPlan(module: JobModule, typed: TypedValues, standIn?: (field: Field) => unknown): JobPlan {
  const job = module.evaluate(api);
  if (!(job instanceof Job))
    throw new TypeError('The file must export a job: export default job("name", (j) => { … })');
  const params = fieldsOf(job.params);
  const values = parseParameters(params, typed, "parameter", standIn);
  const builder = new PlanBuilder(
    () => module.locate(new Error().stack),
    params.map((field) => ({ field, value: values[field.name] })),
    job.partitions,
  );
  // The builder checks at run time what the API's types promise.
  refusePromise(job.build(builder as unknown as JobBuilder, values));
  builder.close();
  if (pending.failure) throw new TypeError(`abort("${takeFailure().reason}") was called outside a transaction`);
  const tables = [...builder.tables.values()];
  const { nodes, preparations } = builder;
  const { name, partitions } = job;
  return { name, partitions, params, tables, nodes, groups: groupOperators(nodes, tables), preparations };
}

import type { ExecutionSettings } from "@millrace/shared";
import type { NamedQuery, Script } from "@millrace/shared/cql";
import { MAX_SOURCE_BYTES, SOURCE_LIMIT } from "@millrace/shared/limits";
import { JobError, UsageError } from "../../../errors.ts";
import type { JobPlan } from "../../../plan/plan.ts";
import { fieldsOfColumns } from "../../../query/fields.ts";
import { isSameName } from "../../../same-name.ts";
import { fileLocator, type BoundQuery, type Catalog, type OptimizedQuery } from "./catalog.ts";
import type { PlannedQueries } from "./describe-queries.ts";
import { SharedPlan } from "./shared-plan.ts";

/** What messages call a text that is registered. */
const FILE = "query";

/** Compiles a text against a running job, and adds its names to the catalog. Nothing changes if it is refused. */
export function compileRegistered(
  { catalog, plan }: PlannedQueries,
  text: string,
  jobPlan: JobPlan,
  settings: ExecutionSettings,
): { added: BoundQuery[]; hasViews: boolean } {
  const running = plan.queries;
  const { queries, views } = bindRegistered(catalog, text, running, jobPlan);
  const added = catalog.optimize(queries, running).map((query) => asOutput(query, text));
  refuseUnordered({ catalog, plan: new SharedPlan(added) }, settings);
  catalog.views = [...catalog.views, ...views];
  return { added, hasViews: views.length > queries.length };
}

/** Changes nothing. `names` are those that its queries got before, since a bare Select's depends on what else there is. */
export function bindRegistered(
  catalog: Catalog,
  text: string,
  running: readonly NamedQuery[],
  { nodes }: JobPlan,
  names?: readonly string[],
): Pick<Script, "queries" | "views"> {
  if (Buffer.byteLength(text) > MAX_SOURCE_BYTES)
    throw new JobError([
      { message: `The text is larger than the limit of ${SOURCE_LIMIT} for a job's source`, location: null },
    ]);
  const script = catalog.compile(text, fileLocator(FILE, text));
  if (script.sources.length > 0)
    throw catalog.refusal("A running job can't get a new stream or table", script.sources[0].at);
  if (script.queries.length + script.views.length === 0)
    throw new JobError([{ message: "The text has no query", location: null }]);
  const queries = script.queries.map((query, at) => ({ ...query, name: names?.[at] ?? query.name }));
  const taken = [...running, ...nodes.filter(({ kind }) => kind === "output")];
  const repeated = queries.find(({ name }) => taken.some((other) => isSameName(other.name, name)));
  if (repeated)
    throw catalog.refusal(
      `The job already has an output "${repeated.name}". Write CREATE QUERY with another name`,
      repeated.at,
    );
  return { queries, views: script.views.map((view) => queries[script.queries.indexOf(view)] ?? view) };
}

/** Under `atsi` an invoke operator's results are in no order, which a query can't read. */
export function refuseUnordered({ catalog, plan }: PlannedQueries, { scheme }: ExecutionSettings): void {
  for (const { node } of scheme === "atsi" ? plan.vertices : []) {
    const origin = node.kind === "scan" ? catalog.inputs.get(node.name)?.origin : undefined;
    if (origin && "kind" in origin && origin.kind === "invoke")
      throw new UsageError(
        `A query reads "${origin.name}", whose results the scheme atsi passes on out of order: use opatsi`,
      );
  }
}

export function asOutput(query: OptimizedQuery, text: string | null): BoundQuery {
  return { ...query, node: null, fields: fieldsOfColumns(query.plan.columns), text };
}

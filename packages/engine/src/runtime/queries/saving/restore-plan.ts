import type { LogicalNode } from "@millrace/shared/cql";
import { UsageError } from "../../../errors.ts";
import { fieldsOfColumns } from "../../../query/fields.ts";
import type { JobPlan } from "../../../plan/plan.ts";
import type { BoundQuery, OptimizedQuery } from "../planning/catalog.ts";
import type { PlannedQueries } from "../planning/describe-queries.ts";
import { retrace } from "../planning/history.ts";
import { asOutput } from "../planning/registered-queries.ts";
import type { JobQueries } from "../planning/script-job.ts";
import { SharedPlan, type Vertex } from "../planning/shared-plan.ts";
import { restoreNodes, withNamesOf } from "./saved-plan.ts";
import type { SavedOperator, SavedOutlet, SavedOutput, SavedQueries } from "./saved-queries.ts";

/** The state that a network's first operators begin with. */
export interface Resumption {
  readonly start: number | null;
  readonly operators: Map<Vertex, SavedOperator["state"]>;
  readonly outlets: Map<BoundQuery, SavedOutlet>;
  readonly outputs: readonly SavedOutput[];
}

/** The plan that a snapshot's queries ran under. Those that start afresh join it as registered ones do. */
export function restorePlan(
  saved: SavedQueries,
  job: JobQueries,
  jobPlan: JobPlan,
  startOf: (query: BoundQuery) => number,
): { planned: PlannedQueries; resumption: Resumption } {
  const { catalog } = job;
  const { queries: known, refusals } = retrace(job, jobPlan, saved.history);
  for (const refusal of refusals.values()) throw refusal;
  const find = (name: string): BoundQuery => {
    const query = known.find((each) => each.name === name);
    if (query) return query;
    throw new UsageError(`The stored state has a query "${name}", which the job doesn't`);
  };

  const plan = new SharedPlan([]);
  const nodes = restoreNodes(saved.operators, catalog);
  const vertices: Vertex[] = [];
  for (const [place, { startTime, settlesAt, inputs, clocks }] of saved.operators.entries()) {
    const [read, watched] = [inputs, clocks].map((places) => places.map((at) => vertices[at]));
    vertices.push(plan.adopt({ node: nodes[place], startTime, settlesAt, inputs: read, clocks: watched }));
  }

  const queries = saved.queries.map(({ name, running }): BoundQuery => {
    if (running === null) return find(name);
    const root = nodes[running.root];
    return running.endsAfter === null ? under(find(name), root) : asOutput(standIn(name, root), null);
  });
  const isFresh = (_: BoundQuery, at: number): boolean => saved.queries[at].running === null;
  const kept = queries.filter((query, at) => !isFresh(query, at));
  const written = queries.filter(isFresh).map((query) => ({ ...query, plan: query.written }));
  const fresh = catalog.optimize(written, kept).values();
  const outlets = new Map<BoundQuery, SavedOutlet>();
  saved.queries.forEach(({ running }, at) => {
    const query = running ? queries[at] : (fresh.next().value as BoundQuery);
    if (running === null) return plan.add(query, startOf(query));
    plan.addOver(query, vertices[running.root], running.startTime);
    if (running.endsAfter !== null) plan.leaving.set(query, running.endsAfter);
    outlets.set(query, running.outlet);
  });
  plan.prune();
  const operators = new Map(vertices.map((vertex, at) => [vertex, saved.operators[at].state]));
  return { planned: { catalog, plan }, resumption: { start: saved.start, operators, outlets, outputs: saved.outputs } };
}

function under(query: BoundQuery, root: LogicalNode): BoundQuery {
  const plan = withNamesOf(root, query.plan.columns);
  return { ...query, plan, fields: query.node ? query.fields : fieldsOfColumns(plan.columns) };
}

/** A query that has been deregistered is known by its plan alone. */
function standIn(name: string, plan: LogicalNode): OptimizedQuery {
  return { name, plan, written: plan, at: plan.at };
}

import type { QueryDescription } from "@millrace/shared";
import { typeName } from "../../columns/field.ts";
import { isSameName } from "../../same-name.ts";
import type { LoadedJob } from "../load-job.ts";
import { unknownName } from "../parameters.ts";
import type { RunContext } from "../run-context.ts";
import type { Amendment } from "./amendments.ts";
import { yieldsRelation, type BoundQuery } from "./planning/catalog.ts";
import { planQueries, type PlannedQueries } from "./planning/describe-queries.ts";
import { bindEmbeddedQueries } from "./planning/embedded-queries.ts";
import { compacted, type Step } from "./planning/history.ts";
import { compileRegistered } from "./planning/registered-queries.ts";
import { JOB_START, SharedPlan } from "./planning/shared-plan.ts";
import { restorePlan, type Resumption } from "./saving/restore-plan.ts";
import type { SavedQueries } from "./saving/saved-queries.ts";

/** Which queries a run has, and how it came by them. It changes their plan, which the operators then follow. */
export class Roster {
  /** Null until the run has a query. */
  planned: PlannedQueries | null = null;
  history: readonly Step[] = [];

  /** `onFirst` is called when the run gets its first query. */
  constructor(
    private readonly job: LoadedJob,
    private readonly context: RunContext,
    private readonly onFirst: () => void,
  ) {
    const planned = planQueries(job);
    if (planned) this.follow(planned);
  }

  get queries(): BoundQuery[] {
    return this.planned?.plan.queries ?? [];
  }

  /** The start of a query that is added now. */
  get nextInstant(): number {
    const { latest } = this.context.clock;
    return latest === -Infinity ? JOB_START : latest + 1;
  }

  restore(saved: SavedQueries, startOf: (query: BoundQuery) => number): Resumption {
    const { job } = this;
    const { planned, resumption } = restorePlan(saved, job.queries ?? bindEmbeddedQueries(job), job.plan, startOf);
    this.history = saved.history;
    this.follow(planned);
    return resumption;
  }

  /** Returns the queries that it has added. Nothing changes if it is refused. */
  apply(amendment: Amendment): BoundQuery[] {
    if (amendment.kind === "register") return this.add(amendment.text, amendment.startTime);
    const query = this.find(amendment.name);
    const { plan, catalog } = this.planned as PlannedQueries;
    plan.leaving.set(query, amendment.endsAfter);
    catalog.forget(query.name);
    this.history = compacted([...this.history, { removed: query.name }]);
    return [];
  }

  find(name: string): BoundQuery {
    const { queries } = this;
    const query = queries.find((each) => each.name === name) ?? queries.find((each) => isSameName(each.name, name));
    if (query) return query;
    throw unknownName(
      "query",
      name,
      queries.map((each) => each.name),
    );
  }

  describe(query: BoundQuery): QueryDescription {
    const { name, fields, plan, text, node } = query;
    const startTime = this.planned?.plan.startOf(query) ?? JOB_START;
    return {
      name,
      columns: fields.map((field) => ({ name: field.name, type: typeName(field.type) })),
      isRelation: yieldsRelation(plan),
      text,
      startTime: startTime === JOB_START ? null : startTime,
      isRemovable: node === null,
    };
  }

  private add(text: string, startTime: number): BoundQuery[] {
    const planned = this.planned ?? { catalog: bindEmbeddedQueries(this.job).catalog, plan: new SharedPlan([]) };
    const { added, hasViews } = compileRegistered(planned, text, this.job.plan, this.context.settings);
    for (const query of added) planned.plan.add(query, startTime);
    this.history = [...this.history, { text, queries: added.map(({ name }) => name), hasViews }];
    this.follow(planned);
    return added;
  }

  private follow(planned: PlannedQueries): void {
    if (this.planned === null) this.onFirst();
    this.planned = planned;
  }
}

import type { Queryable } from "@millrace/shared";
import type { JobPlan } from "../../../plan/plan.ts";
import type { PlannedQueries } from "./describe-queries.ts";
import { readableOrigins } from "./embedded-queries.ts";
import { inputOf } from "./inputs.ts";

/** What one more query could read. For a job that has none, this doesn't load the parser. */
export function describeQueryable(plan: JobPlan, planned: PlannedQueries | null): Queryable[] {
  const sources =
    planned?.catalog.sources ?? readableOrigins(plan).map((origin) => inputOf(origin, origin.name).source);
  return [
    ...sources.map(({ name, yields, columns, key, isFixed = false, time = null }) => {
      return { name, yields, columns, key, isFixed, time, isView: false };
    }),
    ...(planned?.catalog.views ?? []).map(({ name, plan: { yields, columns } }) => {
      return { name, yields, columns, key: [], isView: true };
    }),
  ];
}

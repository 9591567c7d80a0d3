import { JobError } from "../../../errors.ts";
import type { JobPlan } from "../../../plan/plan.ts";
import { isSameName } from "../../../same-name.ts";
import type { BoundQuery } from "./catalog.ts";
import { asOutput, bindRegistered } from "./registered-queries.ts";
import type { JobQueries } from "./script-job.ts";

/** A text that was registered, and the names that it got. */
export interface Registration {
  readonly text: string;
  readonly queries: readonly string[];
  readonly hasViews: boolean;
}

/** What was done to a running job's queries. The order counts, since a text may read a query that was removed later. */
export type Step = Registration | { readonly removed: string };

/** Takes the steps again, which leaves the catalog as they did. A text that no longer compiles is passed over. */
export function retrace(
  { catalog, declared }: JobQueries,
  plan: JobPlan,
  history: readonly Step[],
): { queries: BoundQuery[]; refusals: Map<Registration, JobError> } {
  let queries = [...declared];
  const refusals = new Map<Registration, JobError>();
  for (const step of history) {
    if ("removed" in step) {
      queries = queries.filter(({ name }) => name !== step.removed);
      catalog.forget(step.removed);
      continue;
    }
    try {
      const script = bindRegistered(catalog, step.text, queries, plan, step.queries);
      queries.push(...script.queries.map((query) => asOutput({ ...query, written: query.plan }, step.text)));
      catalog.views = [...catalog.views, ...script.views];
    } catch (error) {
      if (!(error instanceof JobError)) throw error;
      refusals.set(step, error);
    }
  }
  return { queries, refusals };
}

/** The removals of a registration's queries, as far as they have come to pass. */
export function removalsOf(history: readonly Step[], registration: Registration): Step[] {
  const later = history.slice(history.indexOf(registration));
  return registration.queries.flatMap(
    (name) => later.find((step) => "removed" in step && isSameName(step.removed, name)) ?? [],
  );
}

/** Without the texts that have left no trace, so that queries which come and go don't pile up. */
export function compacted(history: readonly Step[]): readonly Step[] {
  let kept = history;
  for (const step of history.toReversed()) {
    if ("removed" in step || step.hasViews) continue;
    const removals = removalsOf(kept, step);
    if (removals.length < step.queries.length) continue;
    const meanwhile = kept.slice(kept.indexOf(step) + 1, Math.max(...removals.map((each) => kept.indexOf(each))));
    if (meanwhile.some((other) => "text" in other && step.queries.some((name) => mayRead(other, name)))) continue;
    kept = kept.filter((other) => other !== step && !removals.includes(other));
  }
  return kept;
}

function mayRead({ text }: Registration, name: string): boolean {
  // A quote within a name is written twice.
  return text.toLowerCase().includes(name.toLowerCase().split(/["`\]]/)[0]);
}

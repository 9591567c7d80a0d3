import type { JobError } from "../../../errors.ts";
import type { LoadedJob } from "../../load-job.ts";
import type { BoundQuery, Catalog } from "../planning/catalog.ts";
import { bindEmbeddedQueries } from "../planning/embedded-queries.ts";
import { removalsOf, retrace, type Step } from "../planning/history.ts";
import { fingerprintOf, SAME_NAMES, type FormerNames } from "./fingerprint.ts";

/** The queries that one version of a job has, with those that were registered. */
export interface Version {
  readonly catalog: Catalog;
  readonly queries: readonly BoundQuery[];
}

export interface Succession {
  readonly before: Version;
  readonly after: Version;
  readonly history: readonly Step[];
  /** Why a registered query doesn't compile against the new code, by its name. */
  readonly refusals: ReadonlyMap<string, JobError>;
  formerOf(query: BoundQuery): BoundQuery | null;
}

/**
 * Registered texts are compiled anew against the edited job. A declared query that was deregistered stays so for as
 * long as it is unchanged.
 */
export function migrateHistory(
  history: readonly Step[],
  oldJob: LoadedJob,
  newJob: LoadedJob,
  names: FormerNames,
): Succession {
  const [old, edited] = [oldJob, newJob].map((job) => job.queries ?? bindEmbeddedQueries(job));
  const formerName = ({ name, text }: BoundQuery): string | null =>
    text === null ? names.formerName("operator", name) : name;

  const ofRegistered = new Set(history.flatMap((step) => ("text" in step ? removalsOf(history, step) : [])));
  let steps = history.flatMap((step): Step[] => {
    if ("text" in step || ofRegistered.has(step)) return [step];
    const was = old.declared.find(({ name }) => name === step.removed);
    const query = edited.declared.find((each) => formerName(each) === step.removed);
    if (!was || !query) return [];
    const isSame =
      fingerprintOf(was, old.catalog, SAME_NAMES).digest === fingerprintOf(query, edited.catalog, names).digest;
    return isSame ? [{ removed: query.name }] : [];
  });

  const trace = (job: typeof old, { plan }: LoadedJob, taken: readonly Step[]): ReturnType<typeof retrace> => {
    const { views } = job.catalog;
    try {
      return retrace(job, plan, taken);
    } finally {
      job.catalog.views = views;
    }
  };
  const refusals = new Map<string, JobError>();
  // A refused text takes the removals of its queries along, which changes what the later ones meet.
  for (let traced; ;) {
    traced = trace(edited, newJob, steps);
    const [refused] = traced.refusals;
    if (!refused) {
      const before = { catalog: old.catalog, queries: trace(old, oldJob, history).queries };
      const after = { catalog: edited.catalog, queries: traced.queries };
      const isFormerOf = (query: BoundQuery, was: BoundQuery): boolean =>
        was.name === formerName(query) && was.text === query.text;
      return {
        before,
        after,
        history: steps,
        refusals,
        formerOf: (query) => before.queries.find((was) => isFormerOf(query, was)) ?? null,
      };
    }
    const [registration, error] = refused;
    const removals = removalsOf(steps, registration);
    for (const name of registration.queries) refusals.set(name, error);
    steps = steps.filter((step) => step !== registration && !removals.includes(step));
  }
}

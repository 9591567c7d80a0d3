import { describeJob, generateRows, UsageError, writesToDatabase, type CompiledJob } from "@millrace/engine";
import { sqlitePathOf } from "@millrace/shared";
import { pointsOf, type Contest, type Point } from "./contest.ts";
import { freshRuns } from "./fresh-runs.ts";
import { withRowsMadeAhead } from "./made-ahead.ts";
import { settingInWords, type ComparisonPlan, type SharedOptions } from "./plan.ts";
import { optionsAt } from "./point-options.ts";

export class WritesNotAllowed extends UsageError {
  constructor() {
    super("The job writes to your database, and each run of the comparison would do so again");
  }
}

/** Checks every point before any runs. It runs job code, and throws a JobError or a UsageError. */
export function contestOf(plan: ComparisonPlan): Contest {
  const { variants, sweeps, rounds, goal } = plan;
  const jobs = [...new Map(variants.map(({ job }) => [job.code, job])).values()];
  const optionsOf = ({ sweep, value }: Point): SharedOptions =>
    optionsAt(jobs[0], plan.options, sweep === null ? undefined : sweeps[sweep], value ?? "");
  for (const { kind, name } of sweeps) {
    if (kind === "setting" && variants.some(({ settings }) => settings[name] !== undefined))
      throw new UsageError(`The ${settingInWords(name)} can't be both varied and swept`);
  }
  const points = pointsOf(sweeps).map(optionsOf);
  for (const options of points) checkGenerators(jobs[0], options);
  const writes = points.flatMap((options) => jobs.map((job) => leavesWrites(job, options))).includes(true);
  if (writes && !plan.allowWrites) throw new WritesNotAllowed();

  const warnings = [...idleSettings(plan), ...(writes ? [KEPT_WRITES] : [])];
  return {
    job: describeJob(jobs[0], plan.options.params).name,
    ...{ goal, rounds, sweeps, warnings, phases: [], repeatsInput: true },
    variants: variants.map(({ job, ...described }) => described),
    async enter(point) {
      const shared = optionsOf(point);
      const inputs = withRowsMadeAhead(jobs, shared);
      if (jobs.length > 1 && Object.values(inputs).some(({ kind }) => kind === "generator")) warnings.push(OWN_INPUT);
      return variants.map(({ job, settings }) =>
        freshRuns(job, () => ({ ...shared, inputs, settings: { ...shared.settings, ...settings } })),
      );
    },
  };
}

const OWN_INPUT = "Each version ran its own generator, so the input is identical only if their generators are.";
const KEPT_WRITES =
  "Each run met the database as the run before had left it, which may change both its results and its speed.";

function checkGenerators(job: CompiledJob, { params, inputs = {} }: SharedOptions): void {
  for (const [stream, input] of Object.entries(inputs)) {
    if (input.kind === "generator" && input.settings && job.scriptFile === undefined)
      generateRows(job, params, stream, { ...input, events: 0 });
  }
}

/** Whether the job writes to a database that outlasts a run. It builds the job in any case, which checks it. */
function leavesWrites(job: CompiledJob, { params, databaseUrl }: SharedOptions): boolean {
  return writesToDatabase(job, params) && databaseUrl !== undefined && sqlitePathOf(databaseUrl) !== ":memory:";
}

/** Warns of a varied setting that nothing in the job obeys. */
function idleSettings({ variants, options }: ComparisonPlan): string[] {
  const descriptions = variants.map(({ job }) => describeJob(job, options.params));
  const has = (wanted: string): boolean =>
    descriptions.some(({ topology }) => topology.nodes.some(({ kind }) => kind === wanted));
  const lacks = {
    strategy: !has("transact") && "transactions",
    scheme: !has("invoke") && "invoke operator",
    reorderQueue: !has("invoke") && "invoke operator",
    scheduler: descriptions.every(({ explanation }) => explanation === null) && "queries",
  };
  return Object.entries(lacks)
    .filter(([name, lacking]) => lacking && variants.some(({ settings }) => name in settings))
    .map(([name, lacking]) => `The job has no ${lacking}, so the ${settingInWords(name)} makes no difference.`);
}

import type { CompiledJob } from "@millrace/engine";
import type { ComparisonSpec } from "../../api/comparison-types.ts";
import type { Job } from "../../api/job-types.ts";
import { runSetupSchema } from "../../api/setup-schemas.ts";
import type { JobChecker } from "../../checking/job-checker.ts";
import { nameVariants, settingInWords, sharedOptionsOf } from "../../compare/plan.ts";
import type { ComparisonPlan, PlannedVariant } from "../../compare/plan.ts";
import { badRequest } from "../refusal.ts";
import { resolveSetup } from "../runs/bindings.ts";
import type { Workspace } from "../workspace.ts";

const MOST_LABELS_IN_TITLE = 4;
const PLURALS: Record<string, string | undefined> = {
  strategy: "strategies",
  reorderQueue: "reorder queues",
  scheduler: "schedulers",
  batchSize: "batch sizes",
};

/** Refuses at once what is missing or can't be repeated. The function that it gives compiles the code. */
export function plannerOf(
  workspace: Workspace,
  checker: JobChecker,
  job: Job,
  spec: ComparisonSpec,
): () => Promise<ComparisonPlan> {
  const { sweeps, rounds, goal, allowWrites, settings } = spec;
  for (const [name, { kind }] of Object.entries(spec.inputs)) {
    if (kind !== "generator" && kind !== "upload" && kind !== "archive")
      badRequest(`The input of "${name}" is live. A comparison needs a generator, a file or an archive`);
  }
  const options = { ...sharedOptionsOf(resolveSetup(workspace, runSetupSchema.parse(spec))), settings };
  const programs = spec.variants.map(({ version = job.version }) => workspace.jobs.versions.get(job.id, version));
  return async () => {
    const compiled = new Map<number, CompiledJob>();
    const variants: PlannedVariant[] = [];
    for (const [at, named] of nameVariants(spec.variants).entries()) {
      const program = programs[at];
      const code = compiled.get(program.version) ?? (await checker.compileChecked(program));
      compiled.set(program.version, code);
      variants.push({ ...named, job: code });
    }
    return { variants, sweeps, rounds, goal, allowWrites, options };
  };
}

export function titleOf({ variants, sweeps }: ComparisonSpec): string {
  const labels = nameVariants(variants).map(({ label }) => label);
  const varied = new Set(variants.flatMap(({ settings }) => Object.keys(settings)));
  const plural = PLURALS[[...varied].join()] ?? "variants";
  const subject = labels.length > MOST_LABELS_IN_TITLE ? `${labels.length} ${plural}` : labels.join(", ");
  const swept = sweeps.map(({ kind, name }) => (kind === "setting" ? settingInWords(name) : name));
  return swept.length === 0 ? subject : `${subject} against ${swept.join(", ")}`;
}

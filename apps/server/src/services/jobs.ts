import type { FlinkService } from "../api/flink-schemas.ts";
import type { Job, JobSummary } from "../api/job-types.ts";
import type { JobDraft, JobService } from "../api/services.ts";
import { notFound } from "../catalog/not-found.ts";
import type { Comparisons } from "./comparisons/comparisons.ts";
import { readExamples } from "./examples.ts";
import type { Runs } from "./runs/runs.ts";
import { TEMPLATES } from "./templates.ts";
import type { Workspace } from "./workspace.ts";

/** Leaves room in a name for what makes it unique. */
const MAX_STEM_LENGTH = 90;

/** The nearest thing to a text that a job may be named. */
function stemOf(text: string): string {
  const words = text.replace(/^[^\p{L}\p{N}]+/u, "").match(/[\p{L}\p{M}\p{N}._-]+/gu) ?? ["untitled"];
  return [...words.join("-")].slice(0, MAX_STEM_LENGTH).join("");
}

export class Jobs implements JobService {
  constructor(
    private readonly workspace: Workspace,
    private readonly runs: Runs,
    private readonly comparisons: Comparisons,
    private readonly flink: FlinkService,
  ) {}

  list(): JobSummary[] {
    const { jobs, runs } = this.workspace;
    return jobs.list().map((job) => ({ ...job, lastRun: runs.latest(job.id) }));
  }

  get(id: number): Job {
    return this.workspace.jobs.get(id);
  }

  create({ name, nameHint, language = "typescript", source, example }: JobDraft): Job {
    const template =
      example === undefined
        ? { language, source: TEMPLATES[language] }
        : (readExamples().find((each) => each.name === example) ?? notFound(`example "${example}"`));
    name ??= this.unusedName(stemOf(nameHint ?? example ?? ""));
    const program = { language: template.language, source: source ?? template.source };
    return this.announce(this.workspace.jobs.create({ name, ...program, example: example ?? null }));
  }

  save(id: number, source: string, version: number): Job {
    return this.announce(this.workspace.jobs.save(id, source, version));
  }

  saveDraft(id: number, source: string, revision: number, createdAt?: number): Job {
    // A tab can outlive its server, and find another data folder's jobs under the same ids.
    if (createdAt !== undefined && createdAt !== this.get(id).createdAt) notFound(`job ${id} that was created then`);
    return this.announce(this.workspace.jobs.saveDraft(id, source, revision));
  }

  rename(id: number, name: string): Job {
    return this.announce(this.workspace.jobs.rename(id, name));
  }

  async delete(id: number): Promise<void> {
    const job = this.get(id);
    const { jobs, runs, backups } = this.workspace;
    // Asked afresh each time, since another tab may start a run meanwhile.
    for (let run = runs.latest(id); run; run = runs.latest(id)) await this.runs.delete(run.id);
    for (const backup of backups.list(id)) await backups.delete(backup.id);
    await this.comparisons.cancelAllOf(id);
    for (const run of this.flink.list(id)) await this.flink.delete(run.id);
    jobs.delete(id);
    this.announce(job);
  }

  private unusedName(stem: string): string {
    const taken = new Set(this.workspace.jobs.list().map(({ name }) => name));
    let name = stem;
    for (let number = 2; taken.has(name); number++) name = `${stem}-${number}`;
    return name;
  }

  private announce(job: Job): Job {
    this.workspace.feed.publish({ kind: "job", jobId: job.id });
    return job;
  }
}

import type { Job } from "../api/job-types.ts";
import type { JobVersion, VersionReason, VersionService, VersionSummary } from "../api/version-types.ts";
import type { Workspace } from "./workspace.ts";

/** Keeps a job's draft as a version, and tells the tabs. Whatever records a job's `version` calls this first. */
export function pinDraft({ jobs, feed }: Workspace, jobId: number, reason: VersionReason): Job {
  const job = jobs.keep(jobId, reason);
  feed.publish({ kind: "job", jobId });
  return job;
}

export class Versions implements VersionService {
  constructor(private readonly workspace: Workspace) {}

  list(jobId: number): VersionSummary[] {
    const { jobs } = this.workspace;
    return jobs.versions.list(jobs.get(jobId).id);
  }

  get(jobId: number, version: number): JobVersion {
    return this.workspace.jobs.versions.get(jobId, version);
  }

  keep(jobId: number, note?: string): JobVersion {
    const { version } = pinDraft(this.workspace, jobId, "saved");
    return note ? this.annotate(jobId, version, note) : this.get(jobId, version);
  }

  annotate(jobId: number, version: number, note: string): JobVersion {
    const annotated = this.workspace.jobs.versions.annotate(jobId, version, note);
    this.workspace.feed.publish({ kind: "job", jobId });
    return annotated;
  }

  restore(jobId: number, version: number): Job {
    const job = this.workspace.jobs.restore(jobId, version);
    this.workspace.feed.publish({ kind: "job", jobId });
    return job;
  }
}

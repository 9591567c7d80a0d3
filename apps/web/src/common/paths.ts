import type { SourceLocation } from "@millrace/shared";
import { serverPath } from "../api/server-path.ts";

export function editPath(jobId: number, location?: SourceLocation): string {
  return `/jobs/${jobId}/edit${location ? `?line=${location.line}&column=${location.column}` : ""}`;
}

/** Without `version`, the draft's changes. */
export function versionsPath(jobId: number, version?: number): string {
  return `/jobs/${jobId}/versions${version === undefined ? "" : `?version=${version}`}`;
}

export function runPath(run: { jobId: number; number: number | string }): string {
  return `/jobs/${run.jobId}/runs/${run.number}`;
}

export function outputPath(run: { jobId: number; number: number }, name: string): string {
  return `${runPath(run)}/output?${new URLSearchParams({ name })}`;
}

export function batchPath(run: { jobId: number; number: number }, batch: number): string {
  return `${runPath(run)}/batches/${batch}`;
}

/** `name` picks one output, table, kind of problem or sink. */
export function downloadPath(runId: number, kind: string, format?: "jsonl" | "csv", name?: string): string {
  const query = new URLSearchParams({ ...(format && { format }), ...(name !== undefined && { name }) });
  return serverPath(`/downloads/${runId}/${kind}${query.size > 0 ? `?${query}` : ""}`);
}

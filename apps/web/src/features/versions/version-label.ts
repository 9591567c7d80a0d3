import type { VersionReason, VersionSummary } from "millrace/router";
import { truncate } from "../../common/format.ts";

const REASONS: Record<VersionReason, string> = {
  created: "The job was created",
  saved: "Saved",
  run: "Kept for a run",
  deployed: "Kept for a deploy",
  compared: "Kept for a comparison",
  replaced: "The draft, before it was replaced",
  restored: "Restored",
};

/** Its note, or else how it came about. */
export function describeVersion({ note, reason, restoredFrom }: VersionSummary): string {
  return note || (restoredFrom === null ? REASONS[reason] : `Restored from version ${restoredFrom}`);
}

/** For a list to choose from. */
export function versionLabel({ version, note }: VersionSummary): string {
  return `Version ${version}${note && `: ${truncate(note, 40)}`}`;
}

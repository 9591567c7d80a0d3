import type { Unsaved } from "./draft.ts";

// Session storage belongs to one tab, so two tabs on one job never overwrite each other's unsaved text.

/** It is part of the name, so that a release neither reads nor overwrites a form that it doesn't know. */
const VERSION = 1;
const itemOf = (jobKey: string): string => `millrace-draft-v${VERSION}-${jobKey}`;

export function readStash(jobKey: string): Unsaved | null {
  try {
    return JSON.parse(sessionStorage.getItem(itemOf(jobKey)) ?? "null") as Unsaved | null;
  } catch {
    return null;
  }
}

export function writeStash(jobKey: string, unsaved: Unsaved | null): void {
  try {
    // Removed first, so that an older text can't come back if this one doesn't fit.
    sessionStorage.removeItem(itemOf(jobKey));
    if (unsaved) sessionStorage.setItem(itemOf(jobKey), JSON.stringify(unsaved));
  } catch {
    // The storage is full or forbidden. The browser still asks before it leaves unsaved text.
  }
}

import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { CheckResult, Job, Language } from "millrace/router";
import { useEffect, useSyncExternalStore } from "react";
import { client } from "../../api/trpc.ts";
import { Draft, type DraftState } from "./draft.ts";

/** Drafts outlive their pages, so that leaving one loses nothing. */
const drafts = new Map<string, Draft>();

window.addEventListener("beforeunload", (event) => {
  const unsaved = [...drafts.values()].filter((draft) => draft.getState().status !== "saved");
  for (const draft of unsaved) void draft.save();
  if (unsaved.length > 0) event.preventDefault();
});

/** Tells a job from a deleted one that had the same id. */
export function jobKey({ id, createdAt }: Job): string {
  return `${id}-${createdAt}`;
}

function draftOf(job: Job): Draft {
  const key = jobKey(job);
  if (!drafts.has(key)) drafts.set(key, new Draft(job, (edit) => client.jobs.save.mutate({ id: job.id, ...edit })));
  return drafts.get(key)!;
}

export function useDraft(job: Job): [DraftState, Draft] {
  const draft = draftOf(job);
  useEffect(() => draft.receive(job), [draft, job]);
  return [useSyncExternalStore(draft.subscribe, draft.getState), draft];
}

/** What the server makes of a source. A check that is no longer wanted is cancelled. */
export function useCheck(language: Language, source: string): UseQueryResult<CheckResult> {
  return useQuery({
    queryKey: ["check", language, source],
    queryFn: ({ signal }) => client.jobs.check.mutate({ language, source }, { signal }),
    staleTime: Infinity,
  });
}

import { useQuery, type UseQueryOptions, type UseQueryResult } from "@tanstack/react-query";
import type { CheckResult, Job, JobVersion, Language } from "millrace/router";
import { useEffect, useSyncExternalStore } from "react";
import { client, errorCode } from "../../api/trpc.ts";
import { readStash, writeStash } from "./draft-stash.ts";
import { Draft, type DraftState, type DraftStores } from "./draft.ts";

type JobIdentity = Pick<Job, "id" | "createdAt">;

/** Drafts outlive their pages, so that leaving one loses nothing. */
const drafts = new Map<string, Draft>();

window.addEventListener("beforeunload", (event) => {
  const unsaved = [...drafts.values()].filter((draft) => draft.getState().status !== "saved");
  for (const draft of unsaved) void draft.save();
  if (unsaved.length > 0) event.preventDefault();
});

/** Tells a job from one with the same id in another data folder, which may be served at this address next. */
export function jobKey({ id, createdAt }: JobIdentity): string {
  return `${id}-${createdAt}`;
}

/** The first call takes up text that was unsaved before a reload, and saves it. */
export function draftOf(job: Job): Draft {
  const key = jobKey(job);
  const stores: DraftStores = {
    save: (edit) => client.jobs.saveDraft.mutate({ id: job.id, createdAt: job.createdAt, ...edit }),
    isRefusal: (error) => errorCode(error) !== undefined,
    stash: (unsaved) => writeStash(key, unsaved),
  };
  if (!drafts.has(key)) drafts.set(key, new Draft(job, stores, readStash(key)));
  return drafts.get(key)!;
}

export function forgetDraft(job: JobIdentity): void {
  drafts.delete(jobKey(job));
  writeStash(jobKey(job), null);
}

/** Tries conflicts again too, since one may be with this tab's own save, whose answer was lost. */
export async function retryDrafts(): Promise<void> {
  const failed = [...drafts.values()].filter((draft) => draft.getState().status === "failed");
  await Promise.all(failed.map((draft) => draft.save()));
}

/** This tab's text, saved or not. */
export async function currentSource(job: JobIdentity): Promise<string> {
  const state = drafts.get(jobKey(job))?.getState();
  const unsaved = state ? state.status !== "saved" && state : readStash(jobKey(job));
  return (unsaved || (await client.jobs.get.query({ id: job.id }))).source;
}

export async function saveOrThrow(draft: Draft): Promise<void> {
  const error = await draft.save();
  if (error) throw new Error(`The job's code could not be saved: ${error.message}`);
}

export async function keepVersion(job: Job, note?: string): Promise<JobVersion> {
  await saveOrThrow(draftOf(job));
  return client.versions.keep.mutate({ jobId: job.id, note });
}

export function useDraft(job: Job): [DraftState, Draft] {
  const draft = draftOf(job);
  useEffect(() => draft.receive(job), [draft, job]);
  return [useSyncExternalStore(draft.subscribe, draft.getState), draft];
}

/** What the server makes of a source. A check that is no longer wanted is cancelled. */
export function checkOptions(language: Language, source: string): UseQueryOptions<CheckResult> {
  return {
    queryKey: ["check", language, source],
    queryFn: ({ signal }) => client.jobs.check.mutate({ language, source }, { signal }),
    staleTime: Infinity,
  };
}

export function useCheck(language: Language, source: string): UseQueryResult<CheckResult> {
  return useQuery(checkOptions(language, source));
}

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { JobDescription } from "@millrace/shared";
import type { Job } from "millrace/router";
import { checkOptions } from "../editor/use-draft.ts";

interface Partitioning {
  /** Undefined until that is known. Code that speaks of partitions, and doesn't build at present, counts. */
  isPartitioned: boolean | undefined;
  description: JobDescription | null;
}

/** A check costs the server a process, so only a job that may be partitioned gets one. */
export function usePartitioning({ language, source }: Job): Partitioning {
  const enabled = language === "typescript" && /\bpartition(s|By)\b/.test(source);
  const { data, isError } = useQuery({ ...checkOptions(language, source), enabled, placeholderData: keepPreviousData });
  if (!enabled) return { isPartitioned: false, description: null };
  if (!data) return { isPartitioned: isError || undefined, description: null };
  const { description } = data;
  return { isPartitioned: description === null || description.partitions !== undefined, description };
}

import type { GraphFocus, GraphPart } from "@millrace/shared";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { useSearchParams } from "react-router";
import { trpc } from "../../../api/trpc.ts";
import { useRun } from "../../runs/run-layout.tsx";
import { readView, writeView, type PartView } from "./part-query.ts";

export interface PartNavigation {
  view: PartView;
  /** Changes the view within its focus, without a step in the browser's history. */
  adjust: (changes: Partial<PartView>) => void;
  follow: (focus: GraphFocus, changes?: Partial<PartView>) => void;
  /** The query string that `follow` goes to. */
  searchFor: (focus: GraphFocus) => string;
}

const AFRESH = { from: 0, expanded: [], selected: null };

/** A render may lag behind the URL, and a quick second change must not undo the first. */
export function latestQuery(): URLSearchParams {
  return new URLSearchParams(location.search);
}

function changed(query: URLSearchParams, changes: Partial<PartView>): URLSearchParams {
  return writeView(query, { ...readView(query), ...changes });
}

export function usePartNavigation(): PartNavigation {
  const [query, setQuery] = useSearchParams();
  const view = useMemo(() => readView(query), [query]);
  return {
    view,
    adjust: (changes) => setQuery(changed(latestQuery(), changes), { replace: true, preventScrollReset: true }),
    follow: (focus, changes) =>
      setQuery(changed(latestQuery(), { ...AFRESH, focus, ...changes }), { preventScrollReset: true }),
    searchFor: (focus) => changed(query, { ...AFRESH, focus }).toString(),
  };
}

/** The part that the URL names. The one before stays until it has come. */
export function usePart(batch: number): { part: GraphPart | null | undefined; error: { message: string } | null } {
  const runId = useRun().id;
  const { focus, from, count, whole, expanded } = usePartNavigation().view;
  const request = { runId, batch, focus, from, count, whole, expanded };
  const { data, error } = useQuery(
    trpc.batches.part.queryOptions(request, { staleTime: Infinity, placeholderData: keepPreviousData }),
  );
  return { part: data, error };
}

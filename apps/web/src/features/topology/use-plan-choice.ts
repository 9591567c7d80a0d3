import { useSearchParams } from "react-router";

/** The output or query whose plan alone is shown, and the id of the node whose figures are open. */
export interface PlanChoice {
  plan: string | null;
  node: string | null;
}

/** It lives in the URL, so that the topology, the query list and the operator table agree. */
export function usePlanChoice(): [PlanChoice, (changes: Partial<PlanChoice>) => void] {
  const [search, setSearch] = useSearchParams();
  function choose(changes: Partial<PlanChoice>): void {
    const next = new URLSearchParams(search);
    for (const [key, value] of Object.entries(changes)) {
      if (value === null) next.delete(key);
      else next.set(key, value);
    }
    setSearch(next, { replace: true, preventScrollReset: true });
  }
  return [{ plan: search.get("plan"), node: search.get("node") }, choose];
}

import { useState } from "react";
import { useSearchParams } from "react-router";

/** The chosen tab, kept in the URL under `param`. A link that doesn't name one, such as one to a line, leaves it be. */
export function useTab(param: string, first: string): [string, (tab: string) => void] {
  const [search, setSearch] = useSearchParams();
  const named = search.get(param);
  const [last, setLast] = useState(named ?? first);
  if (named !== null && named !== last) setLast(named);

  function choose(tab: string): void {
    const next = new URLSearchParams(search);
    next.set(param, tab);
    // Or the cursor would go back there.
    next.delete("line");
    next.delete("column");
    setSearch(next, { replace: true });
  }
  return [named ?? last, choose];
}

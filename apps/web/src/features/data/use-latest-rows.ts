import { useDocumentVisibility } from "@mantine/hooks";
import type { OutputRow, RunDetail } from "millrace/router";
import { useEffect, useRef, useState } from "react";
import { isActive } from "../../api/live.ts";
import { client, errorCode } from "../../api/trpc.ts";

const POLL_MS = 500;
const MAX_ROWS = 200;

interface LatestRows {
  /** The newest first. Undefined until the first answer. */
  rows?: OutputRow[];
  error: Error | null;
}

/** Asks only once the last answer is in, so a fast job or a slow page can't make answers pile up. */
export function useLatestRows(run: RunDetail, output: string, isPaused: boolean): LatestRows {
  const [state, setState] = useState<LatestRows>({ error: null });
  const newest = useRef(-1);
  const isWatched = useDocumentVisibility() === "visible" && !isPaused;
  const [id, isLive] = [run.id, isActive(run)];

  useEffect(() => {
    if (!isWatched) return;
    let isCurrent = true as boolean;
    let timer: number | undefined;
    function take(fresh: OutputRow[]): void {
      // A run that has gone back to a snapshot gives rows again.
      const from = fresh.at(0)?.index ?? Infinity;
      newest.current = fresh.at(-1)?.index ?? newest.current;
      setState((earlier) => {
        if (fresh.length === 0 && earlier.rows && !earlier.error) return earlier;
        const kept = earlier.rows?.filter(({ index }) => index < from) ?? [];
        return { rows: [...fresh.toReversed(), ...kept].slice(0, MAX_ROWS), error: null };
      });
    }
    async function poll(): Promise<void> {
      const answer = await client.data.latestRows
        .query({ runId: id, output, after: newest.current })
        .catch((error: Error) => error);
      if (!isCurrent) return;
      if (answer instanceof Error) setState((earlier) => ({ ...earlier, error: answer }));
      else take(answer);
      const isUnanswered = answer instanceof Error && errorCode(answer) === undefined;
      if (isLive || isUnanswered) timer = window.setTimeout(() => void poll(), POLL_MS);
    }
    void poll();
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [id, output, isLive, isWatched]);
  return state;
}

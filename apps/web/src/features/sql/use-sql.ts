import type { SqlResult } from "@millrace/shared";
import type { SqlRequest } from "millrace/router";
import { useEffect, useRef, useState } from "react";
import { client } from "../../api/trpc.ts";

export interface SqlAnswer {
  id: number;
  request: SqlRequest;
  result: SqlResult;
}

interface SqlState {
  answer: SqlAnswer | null;
  error: Error | null;
  isRunning: boolean;
}

/** One query at a time. Another one, or leaving the page, cancels it on the server too. */
export function useSql(): SqlState & { run: (request: SqlRequest) => void; cancel: () => void } {
  const [state, setState] = useState<SqlState>({ answer: null, error: null, isRunning: false });
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);

  function run(request: SqlRequest): void {
    running.current?.abort();
    const { signal } = (running.current = new AbortController());
    const settle = (answer: SqlAnswer | null, error: Error | null): void => {
      if (!signal.aborted) setState({ answer, error, isRunning: false });
    };
    setState((earlier) => ({ ...earlier, error: null, isRunning: true }));
    client.sql.run.mutate(request, { signal }).then(
      (result) => settle({ id: performance.now(), request, result }, null),
      (error: Error) => settle(null, error),
    );
  }

  function cancel(): void {
    running.current?.abort();
    setState({ answer: null, error: null, isRunning: false });
  }

  return { ...state, run, cancel };
}

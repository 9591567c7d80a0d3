import { useEffect } from "react";
import { client } from "../../api/trpc.ts";

/** Less than the time for which the server keeps an idle process. */
const RENEW_MS = 4 * 60_000;

/** For a page that links to batches: readies the batch page's code and the process that will rebuild a graph. */
export function useBatchWarmUp(): void {
  useEffect(() => {
    // Neither is needed until a batch is opened, which reports its own failures.
    const warmUp = (): void => void client.batches.warmUp.mutate().catch(() => {});
    warmUp();
    import("./batch-page.tsx").catch(() => {});
    const timer = setInterval(() => document.hidden || warmUp(), RENEW_MS);
    return () => clearInterval(timer);
  }, []);
}

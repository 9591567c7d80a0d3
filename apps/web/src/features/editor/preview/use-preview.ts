import { useLocalStorage } from "@mantine/hooks";
import type { JobDescription } from "@millrace/shared";
import type { PreviewResult } from "@millrace/shared/preview";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { client, queryClient, trpc } from "../../../api/trpc.ts";
import { useJob } from "../../jobs/job-context.ts";
import { jobKey } from "../use-draft.ts";
import { requestOf, sampleOf, type Sample } from "./sample.ts";

interface Answer {
  /** The text that was previewed. */
  source: string;
  result: PreviewResult | null;
  error: Error | null;
}

export interface Preview {
  /** The latest one. It stays in view while the next is made. */
  answer: Answer | null;
  isRunning: boolean;
  sample: Sample;
  choose: (change: Partial<Sample>) => void;
  start: () => void;
  cancel: () => void;
}

/** A job's previews. `readSource` gives the text as it is in the editor, saved or not. */
export function usePreview(readSource: () => string, description: JobDescription | null): Preview {
  const { job, runs } = useJob();
  const [chosen, setChosen] = useLocalStorage<Partial<Sample>>({
    key: `millrace-sample-1 ${jobKey(job)}`,
    defaultValue: {},
    getInitialValueInEffect: false,
  });
  const lastRunOptions = trpc.runs.get.queryOptions({ id: runs.at(0)?.id ?? 0 }, { enabled: runs.length > 0 });
  const lastRun = useQuery(lastRunOptions);
  const [answer, setAnswer] = useState<Answer | null>(null);
  const [isRunning, setRunning] = useState(false);
  const running = useRef<AbortController>(null);

  // Not sooner, or it would slow the first check. If the server can't be reached, the preview itself will say so.
  const hasBuilt = description !== null;
  useEffect(() => void (hasBuilt && client.previews.warmUp.mutate().catch(() => {})), [hasBuilt]);
  useEffect(() => () => running.current?.abort(), []);

  async function start(): Promise<void> {
    running.current?.abort();
    const { signal } = (running.current = new AbortController());
    const next: Answer = { source: readSource(), result: null, error: null };
    setRunning(true);
    try {
      const last = runs.length > 0 ? await queryClient.ensureQueryData(lastRunOptions) : undefined;
      const request = {
        language: job.language,
        source: next.source,
        ...requestOf(sampleOf(chosen, last), description),
      };
      next.result = await client.previews.run.mutate(request, { signal });
    } catch (error) {
      next.error = error as Error;
    }
    if (signal.aborted) return;
    setAnswer(next);
    setRunning(false);
  }

  return {
    answer,
    isRunning,
    sample: sampleOf(chosen, lastRun.data),
    choose: ({ params, inputs, ...rest }) =>
      setChosen((old) => ({
        ...old,
        ...rest,
        params: { ...old.params, ...params },
        inputs: { ...old.inputs, ...inputs },
      })),
    start: () => void start(),
    cancel() {
      running.current?.abort();
      setRunning(false);
    },
  };
}

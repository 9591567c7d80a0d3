import type { RunSummary } from "millrace/router";
import { client } from "../../api/trpc.ts";

type NewJob = Parameters<typeof client.jobs.create.mutate>[0];
type Setup = Omit<Parameters<typeof client.runs.start.mutate>[0], "jobId">;

/** Leaves no job behind if its run is refused, so that trying again makes no second one. */
export async function createAndRun(job: NewJob, setup: Setup): Promise<RunSummary> {
  const { id } = await client.jobs.create.mutate(job);
  try {
    return await client.runs.start.mutate({ jobId: id, ...setup });
  } catch (error) {
    // The run's error is the one to show.
    await client.jobs.delete.mutate({ id }).catch(() => {});
    throw error;
  }
}

import { Button, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { RunDetail, RunSummary } from "millrace/router";
import type { ReactElement } from "react";
import { Link, Outlet, useOutletContext, useParams } from "react-router";
import { trpc } from "../../api/trpc.ts";
import { EmptyState } from "../../common/empty-state.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { Loading } from "../../common/loading.tsx";
import { findRun, useJob } from "../jobs/job-context.ts";
import { RunAlerts } from "./run-alerts.tsx";
import { RunHeader } from "./run-header.tsx";
import { NoRuns } from "./runs-page.tsx";

/** For the pages under `/jobs/:jobId/runs/:runNumber`. */
export function useRun(): RunDetail {
  return useOutletContext();
}

function RunFrame({ id }: Pick<RunSummary, "id">): ReactElement {
  const { job } = useJob();
  const { data: run, error } = useQuery(trpc.runs.get.queryOptions({ id }));
  if (!run) return error ? <ErrorAlert title="The run could not be loaded" error={error} /> : <Loading />;
  return (
    <>
      <RunHeader run={run} edited={job.version !== run.jobVersion} />
      <RunAlerts run={run} />
      <Outlet context={run} />
    </>
  );
}

export function RunLayout(): ReactElement {
  const { job, runs } = useJob();
  const run = findRun(runs, useParams().runNumber);
  if (runs.length === 0) return <NoRuns />;
  if (!run) {
    return (
      <EmptyState
        title="This job has no such run"
        action={
          <Button component={Link} to={`/jobs/${job.id}/runs`}>
            Show its runs
          </Button>
        }
      >
        It may have been deleted.
      </EmptyState>
    );
  }
  return (
    <Stack gap="sm" p="sm">
      <RunFrame key={run.id} id={run.id} />
    </Stack>
  );
}

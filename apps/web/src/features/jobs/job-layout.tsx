import { Badge, Button, Group, Text } from "@mantine/core";
import { useDisclosure, useHotkeys } from "@mantine/hooks";
import { IconPlayerPlayFilled } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import type { Job, RunSummary } from "millrace/router";
import { lazy, Suspense, useEffect, type ReactElement } from "react";
import { Link, NavLink, Outlet, useMatch, useParams } from "react-router";
import { isActive } from "../../api/live.ts";
import { errorCode, trpc } from "../../api/trpc.ts";
import { formatCompact } from "../../common/format.ts";
import { Loading } from "../../common/loading.tsx";
import { editPath, runPath } from "../../common/paths.ts";
import { TopBar } from "../../common/top-bar.tsx";
import { isDataView } from "../data/data-routes.ts";
import { draftOf, jobKey } from "../editor/use-draft.ts";
import { usePartitioning } from "../instances/use-partitioning.ts";
import { countProblems } from "../runs/run-cells.tsx";
import { findRun, type JobContext } from "./job-context.ts";
import { JobTitle } from "./job-title.tsx";
import { MissingJob } from "./missing-job.tsx";

const RunDialog = lazy(async () => ({ default: (await import("../run-dialog/run-dialog.tsx")).RunDialog }));

function JobTabs({ job, runs }: { job: Job; runs: RunSummary[] }): ReactElement {
  const jobId = job.id;
  const { isPartitioned } = usePartitioning(job);
  const { runNumber, flinkNumber } = useParams();
  const run = findRun(runs, runNumber);
  const base = runPath({ jobId, number: run ? (runNumber ?? run.number) : "latest" });
  const problems = run ? countProblems(run) : 0;
  const onCodePage = ["edit", "versions"].includes(useMatch("/jobs/:jobId/:view")?.params.view ?? "");
  const onBatchPage = useMatch("/jobs/:jobId/runs/:runNumber/batches/*") !== null;
  const onDataPage = isDataView(useMatch("/jobs/:jobId/runs/:runNumber/:view")?.params.view);
  return (
    <Group component="nav" aria-label="Job" gap={0} ml="md" wrap="nowrap">
      <Link className="page-link" to={editPath(jobId)} aria-current={onCodePage ? "page" : undefined}>
        Edit
      </Link>
      <NavLink className="page-link" to={base} end={!onBatchPage}>
        Monitor
      </NavLink>
      <Link className="page-link" to={`${base}/output`} aria-current={onDataPage ? "page" : undefined}>
        Data
        {problems > 0 && (
          <Badge color="orange" size="sm" ml={6} miw="fit-content">
            {formatCompact(problems)}
          </Badge>
        )}
      </Link>
      <NavLink className="page-link" to={`${base}/health`}>
        Health
      </NavLink>
      <NavLink className="page-link" to={`/jobs/${jobId}/runs`} end={flinkNumber === undefined}>
        Runs
      </NavLink>
      <NavLink className="page-link" to={`/jobs/${jobId}/compare`}>
        Compare
      </NavLink>
      <NavLink className="page-link" to={`/jobs/${jobId}/http`}>
        HTTP
      </NavLink>
      {isPartitioned && (
        <NavLink className="page-link" to={`/jobs/${jobId}/instances`}>
          Instances
        </NavLink>
      )}
    </Group>
  );
}

function JobFrame({ job, runs }: { job: Job; runs: RunSummary[] }): ReactElement {
  const [dialogOpened, dialog] = useDisclosure();
  useHotkeys([["mod+Enter", dialog.open]], [], true);
  useEffect(() => draftOf(job).receive(job), [job]);

  return (
    <>
      <TopBar>
        <Text c="dimmed" aria-hidden>
          /
        </Text>
        <JobTitle job={job} />
        <JobTabs job={job} runs={runs} />
        <Button
          ml="auto"
          flex="none"
          leftSection={<IconPlayerPlayFilled size={13} />}
          title="Ctrl+Enter"
          onClick={dialog.open}
        >
          {runs.some((run) => run.isDurable && isActive(run)) ? "Redeploy…" : "Run…"}
        </Button>
      </TopBar>
      <main>
        <Outlet context={{ job, runs, openRunDialog: dialog.open } satisfies JobContext} />
      </main>
      <Suspense>{dialogOpened && <RunDialog job={job} lastRun={findRun(runs)} onClose={dialog.close} />}</Suspense>
    </>
  );
}

export function JobLayout(): ReactElement {
  const jobId = Number(useParams().jobId);
  const { data: job, error: jobError } = useQuery(trpc.jobs.get.queryOptions({ id: jobId }));
  const { data: runs, error: runsError } = useQuery(trpc.runs.list.queryOptions({ jobId }));

  const isGone = errorCode(jobError) === "NOT_FOUND";
  if (!job || !runs || isGone) {
    const error = jobError ?? runsError;
    return (
      <>
        <TopBar />
        {error ? <MissingJob known={isGone ? job : undefined} error={error} /> : <Loading />}
      </>
    );
  }

  // The browser's Back can lead straight to another job, and no dialog or form of this one may go along.
  return <JobFrame key={jobKey(job)} job={job} runs={runs} />;
}

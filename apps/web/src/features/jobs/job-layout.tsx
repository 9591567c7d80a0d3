import { Badge, Button, Group, Text } from "@mantine/core";
import { useDisclosure, useHotkeys } from "@mantine/hooks";
import { IconPlayerPlayFilled } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import type { RunSummary } from "millrace/router";
import { lazy, Suspense, type ReactElement } from "react";
import { Link, NavLink, Outlet, useMatch, useParams } from "react-router";
import { isActive } from "../../api/live.ts";
import { trpc } from "../../api/trpc.ts";
import { EmptyState, Loading } from "../../common/empty-state.tsx";
import { formatCompact } from "../../common/format.ts";
import { editPath, runPath } from "../../common/paths.ts";
import { TopBar } from "../../common/top-bar.tsx";
import { countProblems } from "../runs/run-cells.tsx";
import { findRun, type JobContext } from "./job-context.ts";
import { JobName } from "./job-name.tsx";

const RunDialog = lazy(async () => ({ default: (await import("../run-dialog/run-dialog.tsx")).RunDialog }));

function JobTabs({ jobId, runs }: { jobId: number; runs: RunSummary[] }): ReactElement {
  const run = findRun(runs, useParams().runNumber);
  const base = runPath(run ?? { jobId, number: "latest" });
  const problems = run ? countProblems(run) : 0;
  const onBatchPage = useMatch("/jobs/:jobId/runs/:runNumber/batches/*") !== null;
  return (
    <Group component="nav" aria-label="Job" gap={0} ml="md" wrap="nowrap">
      <NavLink className="page-link" to={editPath(jobId)}>
        Edit
      </NavLink>
      <NavLink className="page-link" to={base} end={!onBatchPage}>
        Monitor
      </NavLink>
      <NavLink className="page-link" to={`${base}/output`}>
        Output
      </NavLink>
      <NavLink className="page-link" to={`${base}/sql`}>
        SQL
      </NavLink>
      <NavLink className="page-link" to={`${base}/problems`}>
        Problems
        {problems > 0 && (
          <Badge color="orange" size="sm" ml={6} miw="fit-content">
            {formatCompact(problems)}
          </Badge>
        )}
      </NavLink>
      <NavLink className="page-link" to={`${base}/health`}>
        Health
      </NavLink>
      <NavLink className="page-link" to={`/jobs/${jobId}/runs`} end>
        Runs
      </NavLink>
      <NavLink className="page-link" to={`/jobs/${jobId}/http`}>
        HTTP
      </NavLink>
    </Group>
  );
}

export function JobLayout(): ReactElement {
  const jobId = Number(useParams().jobId);
  const { data: job, error: jobError } = useQuery(trpc.jobs.get.queryOptions({ id: jobId }));
  const { data: runs, error: runsError } = useQuery(trpc.runs.list.queryOptions({ jobId }));
  const [dialogOpened, dialog] = useDisclosure();
  useHotkeys([["mod+Enter", dialog.open]], [], true);

  if (!job || !runs) {
    const error = jobError ?? runsError;
    return (
      <>
        <TopBar />
        {error ? (
          <EmptyState
            title="This job could not be opened"
            action={
              <Button component={Link} to="/">
                Show all jobs
              </Button>
            }
          >
            {error.message}
          </EmptyState>
        ) : (
          <Loading />
        )}
      </>
    );
  }

  return (
    <>
      <title>{`${job.name} · Millrace`}</title>
      <TopBar>
        <Text c="dimmed" aria-hidden>
          /
        </Text>
        <JobName job={job} />
        <JobTabs jobId={jobId} runs={runs} />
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
      <main key={jobId}>
        <Outlet context={{ job, runs, openRunDialog: dialog.open } satisfies JobContext} />
      </main>
      <Suspense>{dialogOpened && <RunDialog job={job} lastRun={findRun(runs)} onClose={dialog.close} />}</Suspense>
    </>
  );
}

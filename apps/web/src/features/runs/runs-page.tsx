import { Anchor, Box, Button, Table } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { RunSummary } from "millrace/router";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { client, trpc } from "../../api/trpc.ts";
import { ConfirmDelete } from "../../common/confirm-delete.tsx";
import { EmptyState } from "../../common/empty-state.tsx";
import { formatDateTime, NO_VALUE } from "../../common/format.ts";
import { runPath } from "../../common/paths.ts";
import { FlinkRunList } from "../flink/flink-run-list.tsx";
import { useFlinkRuns } from "../flink/flink-runs.ts";
import { BackupsPanel } from "../health/backups-panel.tsx";
import { useJob } from "../jobs/job-context.ts";
import { summarizeSettings } from "./job-traits.ts";
import { RunCells, RunHeadings } from "./run-cells.tsx";

export function NoRuns(): ReactElement {
  const { openRunDialog } = useJob();
  return (
    <Box className="panel" m="sm" py="xl">
      <EmptyState title="This job has not run yet" action={<Button onClick={openRunDialog}>Set up a run</Button>}>
        Feed it from a generator, a file or a live source, and its figures, output and problems will show here.
      </EmptyState>
    </Box>
  );
}

export function RunsPage(): ReactElement {
  const { job, runs } = useJob();
  const { data: flinkRuns = [] } = useFlinkRuns(job);
  return (
    <>
      {runs.length + flinkRuns.length === 0 && <NoRuns />}
      {runs.length > 0 && <RunTable runs={runs} />}
      {flinkRuns.length > 0 && <FlinkRunList runs={flinkRuns} />}
      <Box m="sm">
        <BackupsPanel jobId={job.id} />
      </Box>
    </>
  );
}

function RunTable({ runs }: { runs: RunSummary[] }): ReactElement {
  const keepRuns = useQuery(trpc.info.queryOptions()).data?.keepRuns ?? Infinity;
  return (
    <Box className="panel" m="sm">
      <Table highlightOnHover aria-label="Runs">
        {runs.length >= keepRuns && (
          <Table.Caption pb="xs">
            Beyond the last {keepRuns} that have ended, the server deletes old runs (serve --keep-runs).
          </Table.Caption>
        )}
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Run</Table.Th>
            <Table.Th>Settings</Table.Th>
            <RunHeadings />
            <Table.Th className="numeric">Started</Table.Th>
            <Table.Td w={48} />
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {runs.map((run) => (
            <Table.Tr key={run.id}>
              <Table.Td>
                <Anchor component={Link} to={runPath(run)} inherit fw={500}>
                  Run {run.number}
                </Anchor>
              </Table.Td>
              <Table.Td>
                {summarizeSettings(run.settings, {
                  transacts: run.totals.batches > 0,
                  invokes: true,
                  queries: true,
                }).join(" · ") || NO_VALUE}
              </Table.Td>
              <RunCells run={run} />
              <Table.Td className="numeric" c="dimmed">
                {formatDateTime(run.startedAt)}
              </Table.Td>
              <Table.Td>
                <ConfirmDelete
                  name={`run ${run.number}`}
                  consequence="Its state, output, problems and figures will be deleted for good."
                  onDelete={() => client.runs.delete.mutate({ id: run.id })}
                />
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Box>
  );
}

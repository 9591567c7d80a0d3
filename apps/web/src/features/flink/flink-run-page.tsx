import { Alert, Anchor, Button, Code, Group, Stack, Text, Title } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import type { FlinkRun } from "millrace/router";
import type { ReactElement } from "react";
import { useParams } from "react-router";
import { refresh } from "../../api/live.ts";
import { serverPath } from "../../api/server-path.ts";
import { client, trpc } from "../../api/trpc.ts";
import { EmptyState } from "../../common/empty-state.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { countOf, figureText, formatDateTime, formatDuration, NO_VALUE } from "../../common/format.ts";
import { Loading } from "../../common/loading.tsx";
import { Panel } from "../../common/panel.tsx";
import { StatStrip } from "../../common/stats.tsx";
import { useJob } from "../jobs/job-context.ts";
import { useFlinkRuns } from "./flink-runs.ts";
import { PhaseBadge } from "./phase-badge.tsx";
import { TaskTable } from "./task-table.tsx";

export function FlinkRunPage(): ReactElement {
  const { flinkNumber } = useParams();
  const { data: runs, error, isLoading } = useFlinkRuns(useJob().job);
  const run = runs?.find(({ number }) => String(number) === flinkNumber);
  if (run) return <FlinkRunView run={run} />;
  if (isLoading) return <Loading />;
  return (
    <EmptyState title="There is no such run on Flink">{error?.message ?? "The Runs tab lists them all."}</EmptyState>
  );
}

function FlinkRunView({ run }: { run: FlinkRun }): ReactElement {
  const { id, number, setup, staged, status, url, outputRows, failure, silence, endedAt } = run;
  const { data: sql } = useQuery(trpc.flink.sql.queryOptions({ id }, { enabled: staged !== null }));
  const cancelling = useMutation({
    mutationFn: () => client.flink.cancel.mutate({ id }),
    onSettled: () => refresh(trpc.flink.list.queryKey()),
  });
  return (
    <Stack p="sm" gap="sm">
      <Group gap="sm" mih={30}>
        <Title order={1} fz="md">
          Flink run {number}
        </Title>
        <span role="status" aria-label="Run status" style={{ display: "flex" }}>
          <PhaseBadge run={run} />
        </span>
        <Text size="xs" c="dimmed" flex={1}>
          {setup.address} · {formatDateTime(run.startedAt)}
        </Text>
        {url && (
          <Anchor href={url} target="_blank" rel="noreferrer" size="xs">
            Open in Flink
          </Anchor>
        )}
        {outputRows !== null && (
          <Button
            component="a"
            href={serverPath(`/downloads/flink/${id}/output`)}
            variant="default"
            leftSection={<IconDownload size={15} />}
          >
            Download output
          </Button>
        )}
        {endedAt === null && (
          <Button color="red" variant="light" disabled={run.phase === "cancelling"} onClick={() => cancelling.mutate()}>
            Cancel
          </Button>
        )}
      </Group>
      <ErrorAlert title="The run was not cancelled" error={cancelling.error} />
      <ErrorAlert title="The run failed" error={failure === null ? null : { message: failure }} />
      {silence !== undefined && (
        <Alert color="orange" p="sm" title="The cluster doesn't answer, so these figures may be old">
          {silence}
        </Alert>
      )}
      {failure === null && status?.lastFailure && (
        <Alert color="orange" p="sm" title={`Flink has restarted the job ${countOf(status.restarts, "time")}`}>
          {status.lastFailure}
        </Alert>
      )}
      {staged && staged.leftOut > 0 && (
        <Alert color="orange" p="sm">
          {countOf(staged.leftOut, "record")} of the input could not be read.{" "}
          <Anchor href={serverPath(`/downloads/flink/${id}/problems`)} inherit underline="always">
            Download them with their causes
          </Anchor>
        </Alert>
      )}
      <StatStrip
        figures={[
          { label: "Events", value: figureText(staged?.events), hint: "From files, archives and generators" },
          {
            label: "Output rows",
            value: figureText(outputRows),
            hint: "Counted at the end, and without those sent to a topic",
          },
          { label: "Checkpoints", value: figureText(status?.checkpoints) },
          { label: "Restarts", value: figureText(status?.restarts) },
          { label: "Time on Flink", value: status ? formatDuration(status.durationMs) : NO_VALUE },
        ]}
      />
      {status && status.tasks.length > 0 && <TaskTable tasks={status.tasks} />}
      {sql && (
        <Panel title="Flink SQL">
          <Code block tabIndex={0} mah={480} m="sm" mt={0}>
            {sql}
          </Code>
        </Panel>
      )}
    </Stack>
  );
}

import { Button, Group, Progress, Text } from "@mantine/core";
import { IconPlayerPauseFilled, IconPlayerPlayFilled, IconPlayerStopFilled } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import type { RunDetail } from "millrace/router";
import { useEffect, type ReactElement } from "react";
import { canContinue, isActive } from "../../api/live.ts";
import { client } from "../../api/trpc.ts";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { formatCount, formatDateTime } from "../../common/format.ts";
import { AddQuery } from "../queries/add-query.tsx";
import { DownloadMenu } from "./download-menu.tsx";
import { summarizeSettings, traitsOf } from "./job-traits.ts";
import { LiveSettings } from "./live-settings.tsx";
import { StatusBadge } from "./status-badge.tsx";

const FAILURES = { stop: "The run was not stopped", pause: "The run was not paused", resume: "The run did not resume" };

export function RunHeader({ run, edited }: { run: RunDetail; edited: boolean }): ReactElement {
  const control = useMutation({
    mutationFn: (action: keyof typeof FAILURES) => client.runs[action].mutate({ id: run.id }),
  });
  const { reset } = control;
  // A refusal is about the run as it was then.
  useEffect(reset, [reset, run.status, run.jobVersion]);
  const traits = traitsOf(run.description);
  const facts = [
    `version ${run.jobVersion}${edited ? ", code edited since" : ""}`,
    ...summarizeSettings(run.settings, traits),
    ...(traits.transacts ? [`batches of up to ${formatCount(run.settings.batchSize)}`] : []),
    formatDateTime(run.startedAt),
  ].join(" · ");
  return (
    <>
      <Group gap="sm" wrap="nowrap">
        <Text component="h2" fw={600} flex="none">
          Run {run.number}
        </Text>
        <Group role="status" aria-label="Run status">
          <StatusBadge status={run.status} />
        </Group>
        {isActive(run) && run.progress !== null && (
          <Progress w={100} flex="none" value={run.progress * 100} aria-label="Input read" />
        )}
        <Text size="xs" c="dimmed" flex={1} truncate title={facts}>
          {facts}
        </Text>
        <Group gap="xs" wrap="nowrap">
          {run.status === "running" && <AddQuery run={run} />}
          {(run.status === "running" || run.status === "paused") && <LiveSettings run={run} />}
          <DownloadMenu run={run} />
          {run.status === "running" && (
            <Button
              variant="default"
              leftSection={<IconPlayerPauseFilled size={13} />}
              onClick={() => control.mutate("pause")}
            >
              Pause
            </Button>
          )}
          {(isActive(run) ? run.isPaused && run.status !== "stopping" : canContinue(run) && !run.failure?.stuck) && (
            <Button
              variant="light"
              leftSection={<IconPlayerPlayFilled size={13} />}
              onClick={() => control.mutate("resume")}
            >
              Resume
            </Button>
          )}
          {isActive(run) && (
            <Button
              color="red"
              variant="light"
              leftSection={<IconPlayerStopFilled size={13} />}
              onClick={() => control.mutate("stop")}
            >
              {run.status === "stopping" ? "Force stop" : "Stop"}
            </Button>
          )}
        </Group>
      </Group>
      <ErrorAlert title={FAILURES[control.variables ?? "stop"]} error={control.error} />
    </>
  );
}

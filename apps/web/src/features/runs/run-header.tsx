import { Button, Group, Menu, Progress, Text } from "@mantine/core";
import { IconDownload, IconPlayerStopFilled } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import type { RunDetail } from "millrace/router";
import type { ReactElement } from "react";
import { isActive } from "../../api/live.ts";
import { trpc } from "../../api/trpc.ts";
import { ErrorAlert } from "../../common/empty-state.tsx";
import { formatCount, formatDateTime } from "../../common/format.ts";
import { AddQuery } from "../queries/add-query.tsx";
import { summarizeSettings, traitsOf } from "./job-traits.ts";
import { LiveSettings } from "./live-settings.tsx";
import { StatusBadge } from "./status-badge.tsx";

const DOWNLOADS = [
  ["output", "Output rows"],
  ["state", "Final tables"],
  ["problems", "Problems"],
] as const;

function DownloadMenu({ downloads }: Pick<RunDetail, "downloads">): ReactElement {
  return (
    <Menu position="bottom-end" shadow="md">
      <Menu.Target>
        <Button variant="default" leftSection={<IconDownload size={14} />}>
          Download
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>As JSON Lines</Menu.Label>
        {DOWNLOADS.map(([kind, label]) => (
          <Menu.Item key={kind} component="a" href={downloads[kind] ?? undefined} download disabled={!downloads[kind]}>
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

export function RunHeader({ run, edited }: { run: RunDetail; edited: boolean }): ReactElement {
  const stop = useMutation(trpc.runs.stop.mutationOptions());
  const traits = traitsOf(run.description);
  const facts = [
    ...summarizeSettings(run.settings, traits),
    ...(traits.transacts ? [`batches of up to ${formatCount(run.settings.batchSize)}`] : []),
    formatDateTime(run.startedAt),
  ];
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
        <Text size="xs" c="dimmed" flex={1} truncate>
          {[...facts, ...(edited ? ["code edited since"] : [])].join(" · ")}
        </Text>
        <Group gap="xs" wrap="nowrap">
          {run.status === "running" && <AddQuery run={run} />}
          {run.status === "running" && <LiveSettings run={run} />}
          <DownloadMenu downloads={run.downloads} />
          {isActive(run) && (
            <Button
              color="red"
              variant="light"
              leftSection={<IconPlayerStopFilled size={13} />}
              onClick={() => stop.mutate({ id: run.id })}
            >
              {run.status === "stopping" ? "Force stop" : "Stop"}
            </Button>
          )}
        </Group>
      </Group>
      <ErrorAlert title="The run was not stopped" error={stop.error} />
    </>
  );
}

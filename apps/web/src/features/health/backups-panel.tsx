import { Box, Button, Group, Table, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import type { Backup, RunSummary, SinkBinding } from "millrace/router";
import { useState, type ReactElement, type ReactNode } from "react";
import { useNavigate } from "react-router";
import { refresh } from "../../api/live.ts";
import { client, trpc } from "../../api/trpc.ts";
import { ActionDialog } from "../../common/action-dialog.tsx";
import { ChoiceField } from "../../common/choice-field.tsx";
import { ConfirmDelete } from "../../common/confirm-delete.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { formatBytes, formatDateTime } from "../../common/format.ts";
import { Panel } from "../../common/panel.tsx";
import { runPath } from "../../common/paths.ts";

const WHEN_AHEAD = { stop: "Stop the run", skip: "Skip the rows that it has", append: "Send them all as new rows" };

function RestoreDialog({ backup, onClose }: { backup: Backup; onClose: () => void }): ReactElement {
  const navigate = useNavigate();
  const [whenAhead, setWhenAhead] = useState<NonNullable<SinkBinding["whenAhead"]>>("stop");

  async function restore(): Promise<void> {
    const run = await client.backups.restore.mutate({ id: backup.id, whenAhead });
    await refresh(trpc.runs.list.queryKey({ jobId: run.jobId }));
    await navigate(runPath(run));
  }

  return (
    <ActionDialog
      title={`Restore the backup of ${formatDateTime(backup.createdAt)}?`}
      consequence={`A new run starts with the state, the code and the set-up that run ${backup.runNumber} had then.`}
      verb="Restore"
      action={restore}
      onClose={onClose}
    >
      <ChoiceField
        label="If a sink has had later rows"
        choices={WHEN_AHEAD}
        value={whenAhead}
        onChange={setWhenAhead}
      />
    </ActionDialog>
  );
}

/** A job's backups. With a run, another can be made of it; without, it shows nothing unless there are some. */
export function BackupsPanel({ jobId, run }: { jobId: number; run?: RunSummary }): ReactNode {
  const { data: backups = [], error } = useQuery(trpc.backups.list.queryOptions({ jobId }));
  const create = useMutation(trpc.backups.create.mutationOptions());
  const [restored, setRestored] = useState<Backup | null>(null);
  if (!run && backups.length === 0) return null;
  const control = run?.isDurable && (
    <Button
      variant="default"
      size="compact-xs"
      loading={create.isPending}
      onClick={() => create.mutate({ runId: run.id })}
    >
      Back up run {run.number}
    </Button>
  );
  return (
    <Panel title="Backups" aside={control}>
      {(error ?? create.error) && (
        <Box px="sm" pb="sm">
          <ErrorAlert
            title={error ? "The backups could not be loaded" : "No backup was made"}
            error={error ?? create.error}
          />
        </Box>
      )}
      {backups.length === 0 ? (
        <Text size="xs" c="dimmed" px="sm" pb="sm">
          None yet. A backup copies a durable run's state while it goes on, and stays until you delete it or the job.
        </Text>
      ) : (
        <Table>
          <Table.Tbody>
            {backups.map((backup) => (
              <Table.Tr key={backup.id}>
                <Table.Td>{formatDateTime(backup.createdAt)}</Table.Td>
                <Table.Td>
                  Run {backup.runNumber}, version {backup.jobVersion}
                </Table.Td>
                <Table.Td className="numeric">{formatBytes(backup.sizeBytes)}</Table.Td>
                <Table.Td w={140}>
                  <Group gap={6} justify="end" wrap="nowrap">
                    <Button variant="default" size="compact-xs" onClick={() => setRestored(backup)}>
                      Restore…
                    </Button>
                    <ConfirmDelete
                      name="this backup"
                      consequence="It will be deleted for good. Runs that started from it go on."
                      onDelete={() => client.backups.delete.mutate({ id: backup.id })}
                    />
                  </Group>
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
      {restored && <RestoreDialog backup={restored} onClose={() => setRestored(null)} />}
    </Panel>
  );
}

import { Button, Group, SimpleGrid, Stack, Text } from "@mantine/core";
import type { JobDescription } from "@millrace/shared";
import { useIsMutating, useMutation } from "@tanstack/react-query";
import type { Job, Upload } from "millrace/router";
import { useState, type ReactElement, type ReactNode, type SyntheticEvent } from "react";
import { useNavigate } from "react-router";
import { refresh } from "../../api/live.ts";
import { client, trpc } from "../../api/trpc.ts";
import { ErrorAlert } from "../../common/empty-state.tsx";
import { runPath } from "../../common/paths.ts";
import { ConnectionDialog } from "../connections/connection-dialog.tsx";
import { useDraft } from "../editor/use-draft.ts";
import { ExecutionFields } from "../runs/execution-fields.tsx";
import { traitsOf } from "../runs/job-traits.ts";
import { DatabaseFields } from "./database-fields.tsx";
import { InputFields, UPLOAD_KEY } from "./input-fields.tsx";
import { ParameterFields } from "./parameter-fields.tsx";
import { toSetup, type RunForm } from "./run-form.ts";

export function Section({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <Stack gap={6}>
      <Text component="h3" size="sm" fw={600}>
        {title}
      </Text>
      {children}
    </Stack>
  );
}

interface SetupFormProps {
  job: Job;
  description: JobDescription;
  uploads: Upload[];
  initial: RunForm;
  /** Whether the dialog for a new connection lies over this one. */
  covered: boolean;
  onCovered: (covered: boolean) => void;
  onClose: () => void;
}

export function SetupForm({
  job,
  description,
  uploads,
  initial,
  covered,
  onCovered,
  onClose,
}: SetupFormProps): ReactElement {
  const navigate = useNavigate();
  const [, draft] = useDraft(job);
  const [form, setForm] = useState(initial);
  const traits = traitsOf(description);
  const uploading = useIsMutating({ mutationKey: UPLOAD_KEY }) > 0;
  const start = useMutation({
    async mutationFn() {
      const saveError = await draft.save();
      if (saveError) throw new Error(`The job's code could not be saved: ${saveError.message}`);
      return client.runs.start.mutate({ jobId: job.id, ...toSetup(form, traits) });
    },
    async onSuccess(run) {
      await refresh(trpc.runs.list.queryKey({ jobId: job.id }));
      await navigate(runPath(run));
      onClose();
    },
  });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    start.mutate();
  }

  const { params, streams, tables } = description;
  const inputs = [
    ...streams.map(({ name, columns, generators }) => ({ kind: "Stream" as const, name, columns, generators })),
    ...tables.map(({ name, key, columns }) => ({
      kind: "Table" as const,
      name,
      columns: [...key, ...columns],
      generators: [],
    })),
  ];
  const unfed = streams.length > 0 && streams.every(({ name }) => form.inputs[name].kind === "none");

  return (
    <form onSubmit={submit}>
      <Stack gap="md">
        {params.length > 0 && (
          <Section title="Parameters">
            <SimpleGrid cols={4} spacing="xs">
              <ParameterFields
                parameters={params}
                values={form.params}
                onChange={(values) => setForm({ ...form, params: values })}
              />
            </SimpleGrid>
          </Section>
        )}
        <Section title="Input">
          {inputs.map((input) => (
            <InputFields
              key={input.name}
              {...input}
              uploads={uploads}
              value={form.inputs[input.name]}
              onChange={(value) =>
                setForm((current) => ({ ...current, inputs: { ...current.inputs, [input.name]: value } }))
              }
            />
          ))}
        </Section>
        {traits.invokes && (
          <Section title="Database">
            <DatabaseFields
              value={form.database}
              onChange={(database) => setForm({ ...form, database })}
              onNewConnection={() => onCovered(true)}
            />
          </Section>
        )}
        <Section title="Execution">
          <ExecutionFields
            traits={traits}
            columns={4}
            value={form.execution}
            onChange={(execution) => setForm({ ...form, execution })}
          />
        </Section>
        <ErrorAlert title="The run did not start" error={start.error} />
        <Group justify="end" gap="xs" className="dialog-actions">
          {unfed && (
            <Text size="xs" c="dimmed" flex={1}>
              Choose a generator or upload a file for at least one stream.
            </Text>
          )}
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" disabled={uploading || unfed} loading={start.isPending}>
            Start run
          </Button>
        </Group>
      </Stack>
      {covered && (
        <ConnectionDialog
          connection={null}
          onSaved={({ id }) => setForm({ ...form, database: { ...form.database, connectionId: id } })}
          onClose={() => onCovered(false)}
        />
      )}
    </form>
  );
}

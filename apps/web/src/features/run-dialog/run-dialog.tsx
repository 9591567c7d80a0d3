import { Button, Group, Modal, SimpleGrid, Stack, Text } from "@mantine/core";
import type { JobDescription } from "@millrace/shared";
import { skipToken, useIsMutating, useMutation, useQuery } from "@tanstack/react-query";
import type { Job, Upload } from "millrace/router";
import { useState, type ReactElement, type ReactNode, type SyntheticEvent } from "react";
import { useNavigate } from "react-router";
import { refresh } from "../../api/live.ts";
import { client, trpc } from "../../api/trpc.ts";
import { DiagnosticList } from "../../common/diagnostic-list.tsx";
import { ErrorAlert, Loading } from "../../common/empty-state.tsx";
import { runPath } from "../../common/paths.ts";
import { useCheck, useDraft } from "../editor/use-draft.ts";
import { ExecutionFields } from "../runs/execution-fields.tsx";
import { InputFields, UPLOAD_KEY } from "./input-fields.tsx";
import { ParameterFields } from "./parameter-fields.tsx";
import { startingForm, toSetup, type RunForm } from "./run-form.ts";

function Section({ title, children }: { title: string; children: ReactNode }): ReactElement {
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
  onClose: () => void;
}

function SetupForm({ job, description, uploads, initial, onClose }: SetupFormProps): ReactElement {
  const navigate = useNavigate();
  const [, draft] = useDraft(job);
  const [form, setForm] = useState(initial);
  const uploading = useIsMutating({ mutationKey: UPLOAD_KEY }) > 0;
  const start = useMutation({
    async mutationFn() {
      const saveError = await draft.save();
      if (saveError) throw new Error(`The job's code could not be saved: ${saveError.message}`);
      return client.runs.start.mutate({ jobId: job.id, ...toSetup(form) });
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
        <Section title="Execution">
          <SimpleGrid cols={4} spacing="xs">
            <ExecutionFields value={form.execution} onChange={(execution) => setForm({ ...form, execution })} />
          </SimpleGrid>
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
    </form>
  );
}

interface RunDialogProps {
  job: Job;
  /** The run whose choices the form starts from. */
  lastRunId: number | undefined;
  onClose: () => void;
}

export function RunDialog({ job, lastRunId, onClose }: RunDialogProps): ReactElement {
  const [{ source }] = useDraft(job);
  // Fixed while the dialog is open, so that a run started elsewhere doesn't reset the form.
  const [basisId] = useState(lastRunId);
  const check = useCheck(source);
  const info = useQuery(trpc.info.queryOptions());
  const uploads = useQuery(trpc.uploads.list.queryOptions());
  const basis = useQuery(trpc.runs.get.queryOptions(basisId === undefined ? skipToken : { id: basisId }));
  const error = check.error ?? info.error ?? uploads.error;
  const { description, diagnostics = [] } = check.data ?? {};

  return (
    <Modal opened onClose={onClose} title={`Run ${job.name}`} size={740} closeOnClickOutside={false}>
      <Stack gap="md">
        <ErrorAlert title="The run can't be set up" error={error} />
        {diagnostics.length > 0 && (
          <Section title={description ? "The job has type errors, but can still run" : "Fix the job before running it"}>
            <DiagnosticList jobId={job.id} diagnostics={diagnostics} onOpen={onClose} />
          </Section>
        )}
        {description && info.data && uploads.data && !basis.isLoading ? (
          <SetupForm
            key={source}
            job={job}
            description={description}
            uploads={uploads.data}
            initial={startingForm(description, info.data.defaults, uploads.data, basis.data?.setup)}
            onClose={onClose}
          />
        ) : (
          !error && description !== null && <Loading />
        )}
      </Stack>
    </Modal>
  );
}

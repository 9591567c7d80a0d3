import { Box, Button, Group, SegmentedControl, Stack, Text } from "@mantine/core";
import type { JobDescription } from "@millrace/shared";
import { useIsMutating, useMutation } from "@tanstack/react-query";
import type { Connection, Job, RunSummary, Upload } from "millrace/router";
import { useState, type ReactElement, type SyntheticEvent } from "react";
import { useNavigate } from "react-router";
import { isActive, refresh } from "../../api/live.ts";
import { client, trpc } from "../../api/trpc.ts";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { runPath } from "../../common/paths.ts";
import { ConnectionDialog } from "../connections/connection-dialog.tsx";
import { saveOrThrow, useDraft } from "../editor/use-draft.ts";
import { FlinkForm } from "../flink/flink-form.tsx";
import { traitsOf } from "../runs/job-traits.ts";
import { DeployReview, type Deploy } from "./deploy-review.tsx";
import { UPLOAD_KEY } from "./input-fields.tsx";
import { toSetup, type RunForm } from "./run-form.ts";
import { SetupFields } from "./setup-fields.tsx";

/** What the dialog for a new connection was opened for, while it lies over this one. */
export type Cover = "database" | "any" | null;

interface SetupFormProps {
  job: Job;
  description: JobDescription;
  uploads: Upload[];
  connections: Connection[];
  initial: RunForm;
  /** A run whose state the job can go on from. While it is live, there is no other choice. */
  continuable: RunSummary | undefined;
  cover: Cover;
  onCover: (cover: Cover) => void;
  onClose: () => void;
}

export function SetupForm({
  job,
  initial,
  continuable,
  cover,
  onCover,
  onClose,
  ...known
}: SetupFormProps): ReactElement {
  const navigate = useNavigate();
  const [, draft] = useDraft(job);
  const [form, setForm] = useState(initial);
  const [goesOn, setGoesOn] = useState(continuable !== undefined && isActive(continuable));
  const [deploy, setDeploy] = useState<Deploy | null>(null);
  const [isOnFlink, setOnFlink] = useState(false);
  const continued = goesOn ? continuable : undefined;
  const uploading = useIsMutating({ mutationKey: UPLOAD_KEY }) > 0;

  async function show(run: RunSummary): Promise<void> {
    await refresh(trpc.runs.list.queryKey({ jobId: job.id }));
    await navigate(runPath(run));
    onClose();
  }

  const proceed = useMutation({
    async mutationFn() {
      await saveOrThrow(draft);
      const setup = toSetup({ ...form, durable: form.durable || goesOn }, traitsOf(known.description));
      if (!continued) return show(await client.runs.start.mutate({ jobId: job.id, ...setup }));
      const { version } = await client.jobs.get.query({ id: job.id });
      setDeploy({ version, setup, diff: await client.runs.diff.mutate({ id: continued.id, version, setup }) });
    },
  });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    proceed.mutate();
  }

  if (continued && deploy)
    return <DeployReview run={continued} deploy={deploy} onBack={() => setDeploy(null)} onDeployed={show} />;

  const connectionDialog = cover && (
    <ConnectionDialog
      connection={null}
      onlyPostgres={cover === "database"}
      onSaved={({ id }) =>
        cover === "database" && setForm({ ...form, database: { ...form.database, connectionId: id } })
      }
      onClose={() => onCover(null)}
    />
  );
  const target = job.language === "cql" && (
    <SegmentedControl
      aria-label="Where to run"
      data={[
        { value: "here", label: "On this server" },
        { value: "flink", label: "On Apache Flink" },
      ]}
      value={isOnFlink ? "flink" : "here"}
      onChange={(choice) => setOnFlink(choice === "flink")}
    />
  );
  const fields = (
    <SetupFields
      {...known}
      isContinued={goesOn}
      isOnFlink={isOnFlink}
      form={form}
      setForm={setForm}
      onNewConnection={onCover}
    />
  );
  if (isOnFlink) {
    return (
      <>
        {target}
        <FlinkForm job={job} bindings={() => toSetup(form, traitsOf(known.description))} onClose={onClose}>
          {fields}
        </FlinkForm>
        {connectionDialog}
      </>
    );
  }

  const { streams } = known.description;
  const unfed = streams.length > 0 && streams.every(({ name }) => form.inputs[name].kind === "none");
  return (
    <>
      {target}
      <form onSubmit={submit}>
        <Stack gap="md">
          {continuable && !isActive(continuable) && (
            <SegmentedControl
              aria-label="State"
              data={[
                { value: "afresh", label: "Start a new run with empty state" },
                { value: "continue", label: `Continue run ${continuable.number} with its state` },
              ]}
              value={goesOn ? "continue" : "afresh"}
              onChange={(choice) => setGoesOn(choice === "continue")}
            />
          )}
          {fields}
          <Group justify="end" gap="xs" className="dialog-actions">
            {/* Beside the button, so that it is in view however the dialog is scrolled. */}
            {proceed.error && (
              <Box w="100%">
                <ErrorAlert
                  title={continued ? "The run can't go on with this" : "The run did not start"}
                  error={proceed.error}
                />
              </Box>
            )}
            {unfed && (
              <Text size="xs" c="dimmed" flex={1}>
                Choose an input for at least one stream.
              </Text>
            )}
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" disabled={uploading || unfed} loading={proceed.isPending}>
              {continued ? "Review changes" : "Start run"}
            </Button>
          </Group>
        </Stack>
        {connectionDialog}
      </form>
    </>
  );
}

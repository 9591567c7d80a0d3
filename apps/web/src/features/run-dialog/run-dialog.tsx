import { Modal, Stack } from "@mantine/core";
import { skipToken, useQuery } from "@tanstack/react-query";
import type { Job, RunSummary } from "millrace/router";
import { useState, type ReactElement } from "react";
import { canContinue, isActive } from "../../api/live.ts";
import { trpc } from "../../api/trpc.ts";
import { DiagnosticList } from "../../common/diagnostic-list.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { Loading } from "../../common/loading.tsx";
import { useCheck, useDraft } from "../editor/use-draft.ts";
import { startingForm } from "./run-form.ts";
import { Section } from "./section.tsx";
import { SetupForm, type Cover } from "./setup-form.tsx";

interface RunDialogProps {
  job: Job;
  /** The run whose choices the form starts from. */
  lastRun: RunSummary | undefined;
  onClose: () => void;
}

export function RunDialog({ job, lastRun, onClose }: RunDialogProps): ReactElement {
  const [{ source }] = useDraft(job);
  // Fixed while the dialog is open, so that a run started elsewhere doesn't reset the form.
  const [basisId] = useState(lastRun?.id);
  const [cover, setCover] = useState<Cover>(null);
  const check = useCheck(job.language, source);
  const info = useQuery(trpc.info.queryOptions());
  const uploads = useQuery(trpc.uploads.list.queryOptions());
  const connections = useQuery(trpc.connections.list.queryOptions());
  const basis = useQuery(trpc.runs.get.queryOptions(basisId === undefined ? skipToken : { id: basisId }));
  const applied = useQuery(trpc.comparisons.appliedSettings.queryOptions({ jobId: job.id }));
  const error = check.error ?? info.error ?? uploads.error ?? connections.error;
  const last = basis.data && { ...basis.data.setup, ...(isActive(basis.data) && { settings: basis.data.settings }) };
  const continuable = basis.data && canContinue(basis.data) ? basis.data : undefined;
  // What a comparison chose is for the next run, and not for one that is live.
  const chosen = basis.data && isActive(basis.data) ? {} : applied.data;
  const { description, diagnostics = [] } = check.data ?? {};

  return (
    <Modal
      opened
      onClose={onClose}
      title={`${continuable && isActive(continuable) ? "Redeploy" : "Run"} ${job.name}`}
      size={740}
      closeOnClickOutside={false}
      closeOnEscape={!cover}
      trapFocus={!cover}
    >
      <Stack gap="md">
        <ErrorAlert title="The run can't be set up" error={error} />
        {diagnostics.length > 0 && (
          <Section title={description ? "The job has type errors, but can still run" : "Fix the job before running it"}>
            <DiagnosticList jobId={job.id} diagnostics={diagnostics} onOpen={onClose} />
          </Section>
        )}
        {description &&
        info.data &&
        uploads.data &&
        connections.data &&
        !basis.isLoading &&
        applied.isFetchedAfterMount ? (
          <SetupForm
            key={source}
            job={job}
            description={description}
            uploads={uploads.data}
            initial={startingForm(description, info.data.defaults, uploads.data, last, chosen)}
            connections={connections.data}
            continuable={continuable}
            cover={cover}
            onCover={setCover}
            onClose={onClose}
          />
        ) : (
          !error && description !== null && <Loading />
        )}
      </Stack>
    </Modal>
  );
}

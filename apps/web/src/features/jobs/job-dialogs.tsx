import { TextInput } from "@mantine/core";
import type { Job } from "millrace/router";
import { useState, type ReactElement } from "react";
import { useNavigate, useParams } from "react-router";
import { client } from "../../api/trpc.ts";
import { ActionDialog } from "../../common/action-dialog.tsx";
import { forgetDraft } from "../editor/use-draft.ts";

/** The Jobs page says why a deletion failed, if the dialog has gone with the job's own page. */
export interface JobsPageState {
  notDeleted?: string;
}

interface JobDialogProps {
  job: Omit<Job, "source">;
  onClose: () => void;
}

export function RenameJobDialog({ job, onClose }: JobDialogProps): ReactElement {
  const [name, setName] = useState(job.name);
  return (
    <ActionDialog
      title={`Rename ${job.name}`}
      consequence="The name is part of the URLs that producers post to, so those change with it."
      verb="Rename"
      action={() => client.jobs.rename.mutate({ id: job.id, name })}
      onClose={onClose}
    >
      <TextInput
        label="Job name"
        data-autofocus
        autoComplete="off"
        value={name}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => setName(target.value)}
      />
    </ActionDialog>
  );
}

export function DeleteJobDialog({ job, onClose }: JobDialogProps): ReactElement {
  const navigate = useNavigate();
  const isOnItsPage = useParams().jobId !== undefined;

  async function remove(): Promise<void> {
    // Left first, or the page would go on asking for a job that is gone.
    if (isOnItsPage) await navigate("/", { flushSync: true });
    try {
      await client.jobs.delete.mutate({ id: job.id });
      forgetDraft(job);
    } catch (error) {
      if (!isOnItsPage) throw error;
      await navigate("/", { replace: true, state: { notDeleted: (error as Error).message } satisfies JobsPageState });
    }
  }

  return (
    <ActionDialog
      title={`Delete ${job.name}?`}
      consequence="A live run is ended. The job's code, versions, runs and backups are deleted for good."
      verb="Delete"
      isDestructive
      action={remove}
      onClose={onClose}
    />
  );
}

import { Menu, Modal, Text } from "@mantine/core";
import { IconCopy, IconDownload, IconHistory, IconPencil, IconTrash } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import type { Job } from "millrace/router";
import { useState, type ReactElement } from "react";
import { Link, useNavigate } from "react-router";
import { client } from "../../api/trpc.ts";
import { editPath, versionsPath } from "../../common/paths.ts";
import { currentSource } from "../editor/use-draft.ts";
import { DeleteJobDialog, RenameJobDialog } from "./job-dialogs.tsx";
import { exportSource } from "./job-file.ts";

interface JobMenuProps {
  job: Omit<Job, "source">;
  position: "bottom-start" | "bottom-end";
  /** The button that opens it. */
  children: ReactElement;
}

/** What can be done with a job as a whole. Copies and exports hold this tab's text, saved or not. */
export function JobMenu({ job, position, children }: JobMenuProps): ReactElement {
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<"rename" | "delete" | null>(null);
  const action = useMutation({ mutationFn: (work: () => Promise<void>) => work() });

  async function duplicate(): Promise<void> {
    const copy = { nameHint: `${job.name}-copy`, language: job.language, source: await currentSource(job) };
    await navigate(editPath((await client.jobs.create.mutate(copy)).id));
  }

  async function download(): Promise<void> {
    exportSource(job.name, job.language, await currentSource(job));
  }

  return (
    <>
      <Menu position={position} shadow="md" width={180}>
        <Menu.Target>{children}</Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<IconPencil size={15} />} onClick={() => setDialog("rename")}>
            Rename…
          </Menu.Item>
          <Menu.Item leftSection={<IconCopy size={15} />} onClick={() => action.mutate(duplicate)}>
            Duplicate
          </Menu.Item>
          <Menu.Item leftSection={<IconHistory size={15} />} component={Link} to={versionsPath(job.id)}>
            Versions
          </Menu.Item>
          <Menu.Item leftSection={<IconDownload size={15} />} onClick={() => action.mutate(download)}>
            Export the code
          </Menu.Item>
          <Menu.Divider />
          <Menu.Item color="red" leftSection={<IconTrash size={15} />} onClick={() => setDialog("delete")}>
            Delete…
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {dialog === "rename" && <RenameJobDialog job={job} onClose={() => setDialog(null)} />}
      {dialog === "delete" && <DeleteJobDialog job={job} onClose={() => setDialog(null)} />}
      {action.error && (
        <Modal opened onClose={action.reset} title="Not done">
          <Text size="sm">{action.error.message}</Text>
        </Modal>
      )}
    </>
  );
}

import { Button, Group, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState, type ReactElement } from "react";
import { refresh } from "../../api/live.ts";
import { client, trpc } from "../../api/trpc.ts";

/** Tells the server which folder to watch. */
export function FolderForm({ jobId, folder }: { jobId: number; folder: string | undefined }): ReactElement {
  const [typed, setTyped] = useState(folder ?? "");
  const watching = useMutation({
    mutationFn: (wanted: string | null) => client.instances.watch.mutate({ jobId, folder: wanted }),
    onSuccess: () => refresh(trpc.instances.get.queryKey({ jobId })),
  });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        watching.mutate(typed);
      }}
    >
      <TextInput
        label="Shared folder"
        description="The instances' --data-dir, by its full path on this server. The server only reads it."
        placeholder="/mnt/shared/job"
        value={typed}
        error={watching.error?.message.replace(/^folder: /, "")}
        onChange={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <Group gap="xs" mt="xs">
        <Button type="submit" disabled={typed.trim() === (folder ?? "")}>
          Watch
        </Button>
        {folder !== undefined && (
          <Button variant="default" onClick={() => watching.mutate(null)}>
            Stop watching
          </Button>
        )}
      </Group>
    </form>
  );
}

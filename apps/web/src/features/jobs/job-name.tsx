import { Button, Popover, Stack, Text, TextInput, UnstyledButton } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { Job } from "millrace/router";
import { useState, type ReactElement, type SyntheticEvent } from "react";
import { trpc } from "../../api/trpc.ts";

/** The job's name, which a click lets the user change. */
export function JobName({ job }: { job: Job }): ReactElement {
  const [name, setName] = useState<string | null>(null);
  const rename = useMutation(trpc.jobs.rename.mutationOptions({ onSuccess: () => setName(null) }));

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    rename.mutate({ id: job.id, name: name ?? "" });
  }

  return (
    <Popover
      opened={name !== null}
      onDismiss={() => setName(null)}
      trapFocus
      returnFocus
      position="bottom-start"
      shadow="md"
    >
      <Popover.Target>
        <UnstyledButton title="Rename" miw={0} maw={260} onClick={() => setName(job.name)}>
          <Text component="h1" size="md" fw={600} truncate>
            {job.name}
          </Text>
        </UnstyledButton>
      </Popover.Target>
      <Popover.Dropdown>
        <form onSubmit={submit}>
          <Stack gap="xs" w={240}>
            <TextInput
              label="Job name"
              value={name ?? job.name}
              error={rename.error?.message}
              onChange={(event) => setName(event.target.value)}
            />
            <Button type="submit" loading={rename.isPending}>
              Rename
            </Button>
          </Stack>
        </form>
      </Popover.Dropdown>
    </Popover>
  );
}

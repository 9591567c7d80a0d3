import { ActionIcon, Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconTrash } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { ErrorAlert } from "./empty-state.tsx";

interface ConfirmDeleteProps {
  name: string;
  /** What will be lost. */
  consequence: string;
  onDelete: () => Promise<unknown>;
}

export function ConfirmDelete({ name, consequence, onDelete }: ConfirmDeleteProps): ReactElement {
  const [opened, { open, close }] = useDisclosure();
  const deletion = useMutation({ mutationFn: onDelete, onSuccess: close });
  return (
    <>
      <ActionIcon variant="subtle" color="gray" aria-label={`Delete ${name}`} onClick={open}>
        <IconTrash size={15} />
      </ActionIcon>
      <Modal opened={opened} onClose={close} title={`Delete ${name}?`}>
        <Stack>
          <Text size="sm">{consequence}</Text>
          <ErrorAlert title="Not deleted" error={deletion.error} />
          <Group justify="end" gap="xs">
            <Button variant="default" onClick={close} data-autofocus>
              Cancel
            </Button>
            <Button color="red" loading={deletion.isPending} onClick={() => deletion.mutate()}>
              Delete
            </Button>
          </Group>
        </Stack>
      </Modal>
    </>
  );
}

import { ActionIcon, Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconTrash } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { ErrorAlert } from "./error-alert.tsx";

interface ConfirmDeleteProps {
  verb?: "Delete" | "Remove" | "Revoke";
  name: string;
  /** What will be lost. */
  consequence: string;
  onDelete: () => Promise<unknown>;
}

export function ConfirmDelete({ verb = "Delete", name, consequence, onDelete }: ConfirmDeleteProps): ReactElement {
  const [opened, { open, close }] = useDisclosure();
  const deletion = useMutation({ mutationFn: onDelete, onSuccess: close });
  return (
    <>
      <ActionIcon variant="subtle" color="gray" aria-label={`${verb} ${name}`} onClick={open}>
        <IconTrash size={15} />
      </ActionIcon>
      <Modal opened={opened} onClose={close} title={`${verb} ${name}?`}>
        <Stack>
          <Text size="sm">{consequence}</Text>
          <ErrorAlert title={`Not ${verb.toLowerCase()}d`} error={deletion.error} />
          <Group justify="end" gap="xs">
            <Button variant="default" onClick={close} data-autofocus>
              Cancel
            </Button>
            <Button color="red" loading={deletion.isPending} onClick={() => deletion.mutate()}>
              {verb}
            </Button>
          </Group>
        </Stack>
      </Modal>
    </>
  );
}

import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { ReactElement, ReactNode, SyntheticEvent } from "react";
import { ErrorAlert } from "./error-alert.tsx";

interface ActionDialogProps {
  title: string;
  /** What will happen. */
  consequence: string;
  verb: string;
  isDestructive?: boolean;
  /** Fields that the action needs. */
  children?: ReactNode;
  action: () => Promise<unknown>;
  onClose: () => void;
}

/** Asks before it acts, and stays open with the cause if the action fails. */
export function ActionDialog({
  title,
  consequence,
  verb,
  isDestructive,
  children,
  action,
  onClose,
}: ActionDialogProps): ReactElement {
  const acting = useMutation({ mutationFn: action, onSuccess: onClose });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    acting.mutate();
  }

  return (
    <Modal opened onClose={onClose} title={title}>
      <form onSubmit={submit}>
        <Stack>
          <Text size="sm">{consequence}</Text>
          {children}
          <ErrorAlert title="Not done" error={acting.error} />
          <Group justify="end" gap="xs">
            <Button variant="default" onClick={onClose} data-autofocus>
              Cancel
            </Button>
            <Button type="submit" color={isDestructive ? "red" : undefined} loading={acting.isPending}>
              {verb}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}

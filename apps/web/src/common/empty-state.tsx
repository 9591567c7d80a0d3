import { Center, Stack, Text } from "@mantine/core";
import type { ReactElement, ReactNode } from "react";

interface EmptyStateProps {
  title: string;
  /** What to do next. */
  children?: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ title, children, action }: EmptyStateProps): ReactElement {
  return (
    <Stack align="center" justify="center" gap={6} p="xl" flex={1} ta="center">
      <Text fw={600} size="sm">
        {title}
      </Text>
      {children && (
        <Text c="dimmed" size="sm" maw={460}>
          {children}
        </Text>
      )}
      {action && <Center mt="xs">{action}</Center>}
    </Stack>
  );
}

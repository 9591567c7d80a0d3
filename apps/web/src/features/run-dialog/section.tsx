import { Group, Stack, Text } from "@mantine/core";
import type { ReactElement, ReactNode } from "react";

interface SectionProps {
  title: string;
  /** A control at the end of the title's line. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Section({ title, aside, children }: SectionProps): ReactElement {
  return (
    <Stack gap={6}>
      <Group justify="space-between">
        <Text component="h3" size="sm" fw={600}>
          {title}
        </Text>
        {aside}
      </Group>
      {children}
    </Stack>
  );
}

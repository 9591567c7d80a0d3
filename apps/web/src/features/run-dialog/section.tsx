import { Stack, Text } from "@mantine/core";
import type { ReactElement, ReactNode } from "react";

export function Section({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <Stack gap={6}>
      <Text component="h3" size="sm" fw={600}>
        {title}
      </Text>
      {children}
    </Stack>
  );
}

import { Box, Group, Text, Title, type BoxProps } from "@mantine/core";
import type { ReactElement, ReactNode } from "react";

interface PanelProps extends BoxProps {
  title: string;
  /** Follows the title in a quieter voice, such as a unit. */
  note?: ReactNode;
  /** A legend or controls, at the end of the title's line. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, note, aside, children, className = "", ...box }: PanelProps): ReactElement {
  return (
    <Box component="section" aria-label={title} className={`panel ${className}`} {...box}>
      <Group justify="space-between" px="sm" py={8} style={{ gap: "4px 16px" }}>
        <Group gap={8} align="baseline">
          <Title order={2} fz="sm">
            {title}
          </Title>
          {note && (
            <Text size="xs" c="dimmed">
              {note}
            </Text>
          )}
        </Group>
        {aside}
      </Group>
      {children}
    </Box>
  );
}

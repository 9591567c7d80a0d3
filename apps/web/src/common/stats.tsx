import { Box, Group, Stack, Text, Tooltip } from "@mantine/core";
import type { ReactElement, ReactNode } from "react";

export interface Figure {
  label: string;
  value: ReactNode;
  /** Says exactly what is measured. */
  hint?: string;
}

/** A page's headline figures, in one line. */
export function StatStrip({ figures }: { figures: Figure[] }): ReactElement {
  return (
    <Box className="panel" px="md" py={10}>
      <Group justify="space-between" gap="md">
        {figures.map(({ label, value, hint }) => (
          <Tooltip key={label} label={hint} disabled={!hint} position="bottom-start">
            <Box role="group" aria-label={label} flex="1 1 0" style={{ whiteSpace: "nowrap" }}>
              <Text size="xs" c="dimmed">
                {label}
              </Text>
              <Text fz={18} fw={600} lh={1.3} style={{ fontVariantNumeric: "tabular-nums" }}>
                {value}
              </Text>
            </Box>
          </Tooltip>
        ))}
      </Group>
    </Box>
  );
}

/** Labelled values, one a line. */
export function FactList({ facts }: { facts: Figure[] }): ReactElement {
  return (
    <Stack component="dl" gap={4} m={0}>
      {facts.map(({ label, value, hint }) => (
        <Group key={label} justify="space-between" align="baseline" wrap="nowrap" gap="md" title={hint}>
          <Text component="dt" size="xs" c="dimmed" flex="none">
            {label}
          </Text>
          <Text component="dd" size="xs" ta="right" style={{ overflowWrap: "anywhere" }}>
            {value}
          </Text>
        </Group>
      ))}
    </Stack>
  );
}

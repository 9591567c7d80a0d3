import { Anchor, Box, Group, Text } from "@mantine/core";
import type { PreviewResult } from "@millrace/shared/preview";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { EmptyState } from "../../../common/empty-state.tsx";
import { editPath } from "../../../common/paths.ts";

const COLORS = { log: undefined, warn: "orange", error: "red" };

export function ConsoleLines({ jobId, lines, isCut }: PreviewResult["console"] & { jobId: number }): ReactElement {
  if (lines.length === 0)
    return <EmptyState title="Nothing was printed">Call console.log in a TypeScript job to see it here.</EmptyState>;
  return (
    <Box className="scroll-area" role="log" aria-label="Console output" tabIndex={0} px="sm" py={6}>
      {lines.map(({ level, text, location }, at) => (
        <Group key={at} gap="sm" align="baseline" wrap="nowrap">
          <Box w={56} flex="none">
            {location && (
              <Anchor component={Link} to={editPath(jobId, location)} replace size="xs">
                Line {location.line}
              </Anchor>
            )}
          </Box>
          <Text size="xs" ff="monospace" c={COLORS[level]} style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
            {level !== "log" && <b>{level}: </b>}
            {text}
          </Text>
        </Group>
      ))}
      {isCut && (
        <Text size="xs" c="dimmed" mt={4}>
          Only the first {lines.length} lines are kept.
        </Text>
      )}
    </Box>
  );
}

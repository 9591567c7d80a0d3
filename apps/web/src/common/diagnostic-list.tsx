import { Anchor, Group, Stack, Text } from "@mantine/core";
import type { Diagnostic } from "@millrace/shared";
import { IconCircleX } from "@tabler/icons-react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { editPath } from "./paths.ts";

interface DiagnosticListProps {
  jobId: number;
  diagnostics: Diagnostic[];
  onOpen?: () => void;
}

/** Each links to its line in the editor. */
export function DiagnosticList({ jobId, diagnostics, onOpen }: DiagnosticListProps): ReactElement {
  return (
    <Stack component="ul" gap={4} m={0} p={0}>
      {diagnostics.map(({ message, location }, index) => (
        <Group component="li" key={index} gap={8} wrap="nowrap" align="start">
          <IconCircleX size={15} color="var(--mantine-color-red-text)" style={{ flex: "none", marginTop: 1 }} />
          {location && (
            <Anchor component={Link} to={editPath(jobId, location)} onClick={onOpen} size="xs" flex="none">
              Line {location.line}
            </Anchor>
          )}
          <Text size="xs" style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
            {message}
          </Text>
        </Group>
      ))}
    </Stack>
  );
}

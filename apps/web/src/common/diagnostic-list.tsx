import { Anchor, Group, Stack, Text } from "@mantine/core";
import type { Diagnostic } from "@millrace/shared";
import { IconAlertTriangle, IconCircleX } from "@tabler/icons-react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { editPath } from "./paths.ts";

export interface CodeProblem extends Diagnostic {
  /** A warning doesn't keep the job from running. */
  isWarning?: boolean;
  /** Just past the text that it is about, if that is known. */
  end?: { line: number; column: number };
}

interface DiagnosticListProps {
  /** The job in whose editor each line is linked to. */
  jobId?: number;
  diagnostics: CodeProblem[];
  onOpen?: () => void;
}

export function DiagnosticList({ jobId, diagnostics, onOpen }: DiagnosticListProps): ReactElement {
  return (
    <Stack component="ul" gap={4} m={0} p={0}>
      {diagnostics.map(({ message, location, isWarning }, index) => {
        const [Icon, color, label] = isWarning
          ? [IconAlertTriangle, "orange", "Warning"]
          : [IconCircleX, "red", "Error"];
        return (
          <Group component="li" key={index} gap={8} wrap="nowrap" align="start">
            <Icon
              size={15}
              role="img"
              aria-label={label}
              color={`var(--mantine-color-${color}-text)`}
              style={{ flex: "none", marginTop: 1 }}
            />
            {location &&
              (jobId === undefined ? (
                <Text size="xs" c="dimmed" flex="none">
                  Line {location.line}
                </Text>
              ) : (
                <Anchor component={Link} to={editPath(jobId, location)} onClick={onOpen} size="xs" flex="none">
                  Line {location.line}
                </Anchor>
              ))}
            <Text size="xs" style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
              {message}
            </Text>
          </Group>
        );
      })}
    </Stack>
  );
}

import { Group, Text } from "@mantine/core";
import { IconCircleCheck, IconCircleX } from "@tabler/icons-react";
import type { ConnectionTest } from "millrace/router";
import type { ReactNode } from "react";
import { formatDuration } from "../../common/format.ts";

interface TestResultProps {
  test: { data?: ConnectionTest; error: { message: string } | null };
}

/** Shows nothing until a test has ended. */
export function TestResult({ test: { data, error } }: TestResultProps): ReactNode {
  const result = error ? { ok: false as const, message: error.message } : data;
  if (!result) return null;
  const Icon = result.ok ? IconCircleCheck : IconCircleX;
  return (
    <Group role="status" gap={6} wrap="nowrap" align="start">
      <Icon
        size={15}
        color={`var(--mantine-color-${result.ok ? "teal" : "red"}-text)`}
        style={{ flex: "none", marginTop: 1 }}
      />
      <Text size="xs" style={{ overflowWrap: "anywhere" }}>
        {result.ok
          ? `Connected to ${result.version}. Round trip: ${formatDuration(result.roundTripMs)}`
          : result.message}
      </Text>
    </Group>
  );
}

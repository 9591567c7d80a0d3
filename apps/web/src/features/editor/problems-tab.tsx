import { Box, Button, Text } from "@mantine/core";
import type { ReactElement } from "react";
import { DiagnosticList, type CodeProblem } from "../../common/diagnostic-list.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";

interface ProblemsTabProps {
  jobId: number;
  problems: CodeProblem[];
  /** The server has answered for the text as it is now. */
  isChecked: boolean;
  error: Error | null;
  /** Null while a check is under way. */
  onRetry: (() => void) | null;
}

export function ProblemsTab({ jobId, problems, isChecked, error, onRetry }: ProblemsTabProps): ReactElement {
  return (
    <Box component="section" aria-label="Problems in the code" className="scroll-area" p="sm">
      <ErrorAlert title="The job could not be checked" error={error} />
      <DiagnosticList jobId={jobId} diagnostics={problems} />
      {(error || problems.some(({ location }) => !location)) && (
        // Such as a time-out, which need not be the text's fault.
        <Button variant="default" size="compact-xs" mt="xs" loading={!onRetry} onClick={onRetry ?? undefined}>
          Check again
        </Button>
      )}
      {problems.length === 0 && !error && (
        <Text size="xs" c="dimmed">
          {isChecked ? "None. Press Ctrl+Shift+Enter to preview the job, or Ctrl+Enter to run it." : "Checking…"}
        </Text>
      )}
    </Box>
  );
}

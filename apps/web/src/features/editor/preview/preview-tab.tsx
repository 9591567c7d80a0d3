import { Box, Button, Flex, Group, Loader, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { JobDescription } from "@millrace/shared";
import { IconEye } from "@tabler/icons-react";
import type { ReactElement } from "react";
import { DiagnosticList } from "../../../common/diagnostic-list.tsx";
import { EmptyState } from "../../../common/empty-state.tsx";
import { ErrorAlert } from "../../../common/error-alert.tsx";
import { countOf, formatDuration } from "../../../common/format.ts";
import { useJob } from "../../jobs/job-context.ts";
import { notesOf } from "./notes.ts";
import { PreviewView } from "./preview-view.tsx";
import { SampleDialog } from "./sample-dialog.tsx";
import type { Preview } from "./use-preview.ts";

interface PreviewTabProps {
  preview: Preview;
  /** As it is in the editor now. */
  source: string;
  description: JobDescription | null;
  partId: string;
  onPart: (id: string) => void;
}

function statusOf({ answer, isRunning }: Preview, source: string): string {
  if (isRunning) return "Previewing…";
  if (!answer?.result?.outcome) return "";
  const { outcome, elapsedMs } = answer.result;
  const aborts = outcome.totals.aborted > 0 ? `, ${countOf(outcome.totals.aborted, "abort")}` : "";
  const note = answer.source === source ? "Sinks and archives were off." : "The code has changed since.";
  return `${countOf(outcome.totals.events, "event")} in ${formatDuration(elapsedMs)}${aborts}. ${note}`;
}

export function PreviewTab({ preview, source, description, partId, onPart }: PreviewTabProps): ReactElement {
  const { job } = useJob();
  const [isChoosing, sampleDialog] = useDisclosure();
  const { answer, isRunning, sample } = preview;
  const result = answer?.result;
  const failures = [...(result?.diagnostics ?? []), ...(result?.outcome?.failure ? [result.outcome.failure] : [])];
  const notes = result?.outcome ? notesOf(result.outcome) : [];

  return (
    <Flex component="section" aria-label="Preview" direction="column" flex={1} mih={0}>
      <Group gap="xs" px="sm" py={8} wrap="nowrap" flex="none">
        <Button
          variant="light"
          w={104}
          flex="none"
          title={isRunning ? undefined : "Ctrl+Shift+Enter"}
          leftSection={isRunning ? <Loader size={12} /> : <IconEye size={14} />}
          onClick={isRunning ? preview.cancel : preview.start}
        >
          {isRunning ? "Cancel" : "Preview"}
        </Button>
        <Button variant="default" flex="none" disabled={!description} onClick={sampleDialog.open}>
          Sample…
        </Button>
        <Text size="xs" c="dimmed" role="status">
          {statusOf(preview, source)}
        </Text>
      </Group>
      {(failures.length > 0 || notes.length > 0 || answer?.error) && (
        <Stack gap={4} px="sm" pb={8} flex="none" mah="50%" className="scroll-area">
          <ErrorAlert title="The preview could not be made" error={answer?.error ?? null} />
          {failures.length > 0 && (
            <Box role="alert">
              <DiagnosticList jobId={job.id} diagnostics={failures} />
            </Box>
          )}
          {notes.map((note) => (
            <Text key={note} size="xs" role="note">
              {note}
            </Text>
          ))}
        </Stack>
      )}
      {result && (result.outcome || result.console.lines.length > 0) && (
        <PreviewView result={result} chosenId={partId} onChoose={onPart} />
      )}
      {!answer && (
        <EmptyState title="See what each operator makes of a sample">
          Preview runs the code as it is now on {countOf(sample.events, "event")} of each stream. It writes to no sink,
          archive or database of yours.
        </EmptyState>
      )}
      {isChoosing && description && (
        <SampleDialog description={description} preview={preview} onClose={sampleDialog.close} />
      )}
    </Flex>
  );
}

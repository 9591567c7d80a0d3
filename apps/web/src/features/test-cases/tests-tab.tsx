import { Button, FileButton, Group, Stack, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useRef, type ReactElement } from "react";
import { client, trpc } from "../../api/trpc.ts";
import { EmptyState } from "../../common/empty-state.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { Loading } from "../../common/loading.tsx";
import { useDraft } from "../editor/use-draft.ts";
import { useJob } from "../jobs/job-context.ts";
import { TestCaseRow } from "./test-case-row.tsx";

const TYPING_PAUSE_MS = 800;

/** The job's test cases, run on the draft whenever it has changed. */
export function TestsTab(): ReactElement {
  const { job } = useJob();
  const [source] = useDebouncedValue(useDraft(job)[0].source, TYPING_PAUSE_MS);
  const { data: cases, error, refetch } = useQuery(trpc.testCases.list.queryOptions({ jobId: job.id }));
  const clearChoice = useRef<() => void>(null);
  const importing = useMutation({
    mutationFn: async (file: File) =>
      client.testCases.import.mutate({ jobId: job.id, fileName: file.name, text: await file.text() }),
    onSuccess: () => refetch(),
    // Otherwise a file that was refused, and then mended, could not be chosen again.
    onSettled: () => clearChoice.current?.(),
  });
  if (job.language === "cql")
    return <EmptyState title="A CQL job has no test cases">They are made from batches of transactions.</EmptyState>;
  if (!cases) return error ? <ErrorAlert title="The test cases could not be loaded" error={error} /> : <Loading />;

  return (
    <Stack gap={6} px="sm" py={6} style={{ overflow: "auto" }}>
      <Group justify="space-between" wrap="nowrap">
        <Text size="xs" c="dimmed">
          {cases.length > 0
            ? "Each case runs on your draft when you pause."
            : "No test cases yet. Run the job, open one of its batches, and choose Save as test."}
        </Text>
        <FileButton accept=".json" resetRef={clearChoice} onChange={(file) => file && importing.mutate(file)}>
          {(props) => (
            <Button variant="subtle" size="compact-xs" flex="none" loading={importing.isPending} {...props}>
              Import a case
            </Button>
          )}
        </FileButton>
      </Group>
      <ErrorAlert title="The case was not imported" error={importing.error} />
      {cases.map((saved) => (
        <TestCaseRow key={saved.id} saved={saved} source={source} onDeleted={refetch} />
      ))}
    </Stack>
  );
}

import { ActionIcon, Badge, Button, Group, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { CaseVerdict } from "@millrace/shared";
import { IconDownload } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import type { SavedTestCase } from "millrace/router";
import type { ReactElement } from "react";
import { client, queryClient } from "../../api/trpc.ts";
import { ActionDialog } from "../../common/action-dialog.tsx";
import { ConfirmDelete } from "../../common/confirm-delete.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { countOf } from "../../common/format.ts";
import { saveFile } from "../../common/save-file.ts";
import { Differences } from "./differences.tsx";

interface TestCaseRowProps {
  saved: SavedTestCase;
  source: string;
  onDeleted: () => Promise<unknown>;
}

export function TestCaseRow({ saved: { id, name, events }, source, onDeleted }: TestCaseRowProps): ReactElement {
  const [isAccepting, accepting] = useDisclosure();
  const { data: verdict, error } = useQuery({
    queryKey: ["verdict", id, source],
    queryFn: ({ signal }) => client.testCases.run.mutate({ id, source }, { signal }),
    staleTime: Infinity,
  });
  const download = useMutation({
    mutationFn: async () =>
      saveFile(`${name.replace(/[^\p{L}\p{N}]+/gu, "-")}.case.json`, await client.testCases.export.query({ id })),
  });
  const failure = error?.message ?? verdict?.failure;

  async function accept(): Promise<void> {
    await client.testCases.accept.mutate({ id, source });
    await queryClient.resetQueries({ queryKey: ["verdict", id] });
  }

  return (
    <Stack component="section" aria-label={name} gap={4}>
      <Group gap="xs" wrap="nowrap">
        <Outcome verdict={verdict} couldRun={!failure} />
        <Text size="sm" truncate>
          {name}
        </Text>
        <Text size="xs" c="dimmed" flex="1 0 auto">
          {countOf(events, "event")}
        </Text>
        {verdict && verdict.differenceCount > 0 && (
          <Button variant="default" size="compact-xs" flex="none" onClick={accepting.open}>
            Accept…
          </Button>
        )}
        <ActionIcon variant="subtle" color="gray" aria-label={`Download ${name}`} onClick={() => download.mutate()}>
          <IconDownload size={15} />
        </ActionIcon>
        <ConfirmDelete
          name={name}
          consequence="Its rows, events and expected results will be gone."
          onDelete={() => client.testCases.delete.mutate({ id }).then(onDeleted)}
        />
      </Group>
      <ErrorAlert title="Not downloaded" error={download.error} />
      {failure ? (
        <Text size="xs" ff="monospace" style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
          {failure}
        </Text>
      ) : (
        verdict && !verdict.passed && <Differences verdict={verdict} />
      )}
      {isAccepting && (
        <ActionDialog
          title={`Accept the new results of ${name}?`}
          consequence="From now on the case expects what your draft does. What it expected before is not kept."
          verb="Accept"
          action={accept}
          onClose={accepting.close}
        />
      )}
    </Stack>
  );
}

function Outcome({ verdict, couldRun }: { verdict: CaseVerdict | undefined; couldRun: boolean }): ReactElement {
  const [color, text] = !couldRun
    ? ["orange", "Can't run"]
    : !verdict
      ? ["gray", "Running"]
      : verdict.passed
        ? ["teal", "Passed"]
        : ["red", "Failed"];
  return (
    <Badge role="status" color={color} variant="light" w={80} flex="none">
      {text}
    </Badge>
  );
}

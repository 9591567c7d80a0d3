import { Alert, Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import type { Job } from "millrace/router";
import type { ReactElement } from "react";
import { client, errorCode } from "../../api/trpc.ts";
import { CodeDiff } from "../versions/code-diff.tsx";
import type { Draft } from "./draft.ts";

interface SaveFailureProps {
  /** As the server holds it now. */
  job: Job;
  draft: Draft;
  error: Error;
}

function Conflict({ job, draft }: Omit<SaveFailureProps, "error">): ReactElement {
  const [isComparing, comparison] = useDisclosure();
  const settle = useMutation({
    async mutationFn(winner: "mine" | "theirs") {
      const theirs = await client.jobs.get.query({ id: job.id });
      if (winner === "theirs") return draft.discardFor(theirs);
      // Unlike an autosave, this keeps what it replaces.
      const { source } = draft.getState();
      await draft.overwrite(await client.jobs.save.mutate({ id: job.id, source, version: theirs.version }));
    },
  });
  const choices = (
    <>
      <Button variant="default" disabled={settle.isPending} onClick={() => settle.mutate("theirs")}>
        Load theirs
      </Button>
      <Button variant="default" disabled={settle.isPending} onClick={() => settle.mutate("mine")}>
        Keep mine
      </Button>
    </>
  );
  return (
    <>
      <span style={{ flex: "1 1 220px" }}>Saved elsewhere while you were editing. {settle.error?.message}</span>
      <Button variant="default" onClick={comparison.open}>
        Compare…
      </Button>
      {choices}
      <Modal opened={isComparing} onClose={comparison.close} title="Two edits of this job" size="min(1200px, 94vw)">
        <Stack gap="sm">
          <div className="panel" style={{ height: "60dvh" }}>
            <CodeDiff
              language={job.language}
              before={{ label: "Saved elsewhere", source: job.source }}
              after={{ label: "Yours", source: draft.getState().source }}
            />
          </div>
          <Group gap="xs">
            <Text size="xs" c="dimmed" flex={1}>
              If you keep yours, theirs stays as a version. If you load theirs, Undo brings yours back.
            </Text>
            {choices}
          </Group>
        </Stack>
      </Modal>
    </>
  );
}

export function SaveFailure({ job, draft, error }: SaveFailureProps): ReactElement {
  const code = errorCode(error);
  return (
    <Alert color="orange" p="xs" radius={0} flex="none">
      <Group gap="xs">
        {code === "CONFLICT" ? (
          <Conflict job={job} draft={draft} />
        ) : (
          <>
            <span style={{ flex: 1 }}>
              {code
                ? `Your changes are not saved: ${error.message}`
                : "Your changes are kept in this tab, and will be saved when the server is back."}
            </span>
            <Button variant="default" onClick={() => void draft.save()}>
              Try again
            </Button>
          </>
        )}
      </Group>
    </Alert>
  );
}

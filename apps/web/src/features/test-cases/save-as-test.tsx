import { Button, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconCheck, IconFlask } from "@tabler/icons-react";
import type { RunSummary } from "millrace/router";
import { useState, type ReactElement } from "react";
import { Link } from "react-router";
import { refresh } from "../../api/live.ts";
import { client, trpc } from "../../api/trpc.ts";
import { ActionDialog } from "../../common/action-dialog.tsx";
import { editPath } from "../../common/paths.ts";

interface SaveAsTestProps {
  run: Pick<RunSummary, "id" | "jobId" | "number">;
  batch: number;
}

export function SaveAsTest(props: SaveAsTestProps): ReactElement {
  return <SaveOneBatch key={`${props.run.id}-${props.batch}`} {...props} />;
}

function SaveOneBatch({ run, batch }: SaveAsTestProps): ReactElement {
  const [isAsking, { open, close }] = useDisclosure();
  const [name, setName] = useState(`Run ${run.number}, batch ${batch}`);
  const [isSaved, setSaved] = useState(false);

  async function save(): Promise<void> {
    await client.testCases.fromBatch.mutate({ runId: run.id, batch, name });
    await refresh(trpc.testCases.list.queryKey());
    setSaved(true);
  }

  return (
    <>
      {isSaved ? (
        <Button
          variant="default"
          component={Link}
          to={`${editPath(run.jobId)}?tab=tests`}
          leftSection={<IconCheck size={15} />}
        >
          Open in Tests
        </Button>
      ) : (
        <Button variant="default" leftSection={<IconFlask size={15} />} onClick={open}>
          Save as test…
        </Button>
      )}
      {isAsking && (
        <ActionDialog
          title={`Save batch ${batch} as a test case`}
          consequence="The case keeps this batch's events, the rows that they used and their results. The editor runs it on your draft, and shows what differs."
          verb="Save"
          action={save}
          onClose={close}
        >
          <TextInput
            label="Name"
            value={name}
            maxLength={200}
            onChange={(event) => setName(event.currentTarget.value)}
          />
        </ActionDialog>
      )}
    </>
  );
}

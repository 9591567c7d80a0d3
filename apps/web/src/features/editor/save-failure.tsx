import { Alert, Button, Group } from "@mantine/core";
import type { Job } from "millrace/router";
import type { ReactElement } from "react";
import { errorCode } from "../../api/trpc.ts";
import type { Draft } from "./draft.ts";

/** `job` is the version that the server holds now. */
export function SaveFailure({ job, draft, error }: { job: Job; draft: Draft; error: Error }): ReactElement {
  const conflict = errorCode(error) === "CONFLICT";
  return (
    <Alert color="orange" p="xs" radius={0} flex="none">
      <Group gap="xs">
        <span style={{ flex: 1 }}>
          {conflict
            ? "This job was saved elsewhere while you were editing it."
            : `Your changes are not saved: ${error.message}`}
        </span>
        {conflict ? (
          <>
            <Button variant="default" onClick={() => draft.discardFor(job)}>
              Load that version
            </Button>
            <Button variant="default" onClick={() => void draft.overwrite(job)}>
              Keep mine
            </Button>
          </>
        ) : (
          <Button variant="default" onClick={() => void draft.save()}>
            Try again
          </Button>
        )}
      </Group>
    </Alert>
  );
}

import { Button, Group } from "@mantine/core";
import type { Job } from "millrace/router";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { EmptyState } from "../../common/empty-state.tsx";
import { draftOf } from "../editor/use-draft.ts";
import { exportSource } from "./job-file.ts";

/** `known` is the job as this tab had it, if it was deleted elsewhere since. The tab's text may be its last copy. */
export function MissingJob({ known, error }: { known: Job | undefined; error: { message: string } }): ReactElement {
  return (
    <EmptyState
      title={known ? `${known.name} has been deleted` : "This job could not be opened"}
      action={
        <Group gap="xs">
          {known && (
            <Button
              variant="default"
              onClick={() => exportSource(known.name, known.language, draftOf(known).getState().source)}
            >
              Export the code
            </Button>
          )}
          <Button component={Link} to="/">
            Show all jobs
          </Button>
        </Group>
      }
    >
      {known ? "This tab still has its code. Export that, and you can import it as a new job." : error.message}
    </EmptyState>
  );
}

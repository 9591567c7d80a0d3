import { Anchor, Button, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { AppliedVariant } from "millrace/router";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { trpc } from "../../../api/trpc.ts";
import { ErrorAlert } from "../../../common/error-alert.tsx";
import { editPath } from "../../../common/paths.ts";
import type { StyledVariant } from "../drawing/variant-style.tsx";

function describe({ runIds, version }: AppliedVariant, label: string): string {
  if (version !== null) return `The job now has that code, as version ${version}. A live run needs a redeploy.`;
  return runIds.length > 0
    ? `The live run has changed to ${label}, and the next run starts with it.`
    : `The job's next run starts with ${label}.`;
}

export function ApplyWinner({ id, jobId, winner }: { id: number; jobId: number; winner: StyledVariant }): ReactElement {
  const applying = useMutation(trpc.comparisons.applyVariant.mutationOptions());
  return (
    <Stack gap={6} mt={6} align="start">
      <Button loading={applying.isPending} onClick={() => applying.mutate({ id, variant: winner.index })}>
        Apply {winner.label} to the job
      </Button>
      <Text role="status" aria-label="Applied" size="sm">
        {applying.data && (
          <>
            {describe(applying.data, winner.label)}{" "}
            <Anchor component={Link} to={editPath(jobId)} inherit underline="always">
              Open the job
            </Anchor>
          </>
        )}
      </Text>
      <ErrorAlert title="Not applied" error={applying.error} />
    </Stack>
  );
}

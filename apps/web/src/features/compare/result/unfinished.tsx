import { Alert, Button, Group, Progress, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { Comparison } from "millrace/router";
import type { ReactElement } from "react";
import { DiagnosticList } from "../../../common/diagnostic-list.tsx";
import { ErrorAlert } from "../../../common/error-alert.tsx";
import { countOf, formatCount } from "../../../common/format.ts";
import { BusyWarning } from "../busy-warning.tsx";
import { isUnderWay } from "../comparison-status.tsx";
import { useRepeat } from "./use-repeat.ts";

/** Nothing here is animated, since that would take time from the variants. */
function UnderWay({ comparison: { status, progress } }: { comparison: Comparison }): ReactElement {
  const { done, total, step } = progress;
  return (
    <>
      <Stack className="panel" p="sm" gap={8}>
        <Group justify="space-between">
          <Text size="sm" fw={600}>
            {status === "queued" ? "Waiting for another comparison to end" : step}
          </Text>
          <Text size="xs" c="dimmed">
            {total > 0 && `${formatCount(done)} of ${countOf(total, "run")}`}
          </Text>
        </Group>
        <Progress aria-label="Progress" value={total > 0 ? (100 * done) / total : 0} transitionDuration={0} />
        <Text size="xs" c="dimmed">
          Figures fill in as they are measured, and the verdict comes last. It goes on if you leave this page.
        </Text>
      </Stack>
      <BusyWarning />
    </>
  );
}

function WritesQuestion({ comparison, message }: { comparison: Comparison; message: string }): ReactElement {
  const repeating = useMutation({ mutationFn: useRepeat(comparison) });
  return (
    <Alert color="orange" p="sm" title="Nothing ran, because the job writes to a database">
      <Stack gap="xs" align="start">
        {message}
        <Button color="red" loading={repeating.isPending} onClick={() => repeating.mutate({ allowWrites: true })}>
          Yes, write to it in every run
        </Button>
        <ErrorAlert title="The comparison did not start" error={repeating.error} />
      </Stack>
    </Alert>
  );
}

/** Stands in the verdict's place while there is none. */
export function Unfinished({ comparison }: { comparison: Comparison }): ReactElement {
  const { status, failure, result, progress } = comparison;
  if (isUnderWay(comparison)) return <UnderWay comparison={comparison} />;
  if (failure?.needsWrites) return <WritesQuestion comparison={comparison} message={failure.message} />;
  if (failure && status === "failed") {
    return (
      <>
        <ErrorAlert title="The comparison failed" error={failure} />
        {failure.diagnostics.length > 0 && <DiagnosticList diagnostics={failure.diagnostics} />}
      </>
    );
  }
  const ended =
    progress.done > 0 ? `only ${formatCount(progress.done)} of ${countOf(progress.total, "run")}` : "no run";
  return (
    <Alert variant="default" p="sm" title={status === "cancelled" ? "Cancelled" : "The server ended meanwhile"}>
      There is no verdict, since {ended} had ended.{" "}
      {result?.points.length ? "Below is what they measured." : "Run it again for figures."}
    </Alert>
  );
}

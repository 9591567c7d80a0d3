import { Badge } from "@mantine/core";
import type { FlinkRun } from "millrace/router";
import type { ReactElement } from "react";

const STYLES: Record<FlinkRun["phase"], [label: string, color: string]> = {
  staging: ["Writing inputs", "blue"],
  submitting: ["Submitting", "blue"],
  running: ["Running", "blue"],
  cancelling: ["Cancelling", "orange"],
  finished: ["Finished", "teal"],
  cancelled: ["Cancelled", "gray"],
  failed: ["Failed", "red"],
};

export function PhaseBadge({ run: { phase, status } }: { run: FlinkRun }): ReactElement {
  const [label, color] =
    phase === "running" && status?.state === "RESTARTING" ? ["Restarting", "orange"] : STYLES[phase];
  return (
    <Badge color={color} variant="light" miw="fit-content">
      {label}
    </Badge>
  );
}

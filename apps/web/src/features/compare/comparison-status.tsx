import { Badge } from "@mantine/core";
import type { ComparisonStatus, ComparisonSummary } from "millrace/router";
import type { ReactElement } from "react";

const STYLES: Record<ComparisonStatus, { label: string; color: string }> = {
  queued: { label: "Queued", color: "yellow" },
  running: { label: "Running", color: "blue" },
  finished: { label: "Finished", color: "teal" },
  cancelled: { label: "Cancelled", color: "gray" },
  failed: { label: "Failed", color: "red" },
  interrupted: { label: "Interrupted", color: "orange" },
};

export function isUnderWay({ status }: ComparisonSummary): boolean {
  return status === "queued" || status === "running";
}

export function ComparisonBadge({ status }: { status: ComparisonStatus }): ReactElement {
  const { label, color } = STYLES[status];
  return (
    <Badge color={color} variant={status === "cancelled" ? "default" : "light"} miw="fit-content">
      {label}
    </Badge>
  );
}

import { Badge } from "@mantine/core";
import type { RunStatus } from "millrace/router";
import type { ReactElement } from "react";

const STYLES: Record<RunStatus, { label: string; color: string }> = {
  starting: { label: "Starting", color: "blue" },
  running: { label: "Running", color: "blue" },
  paused: { label: "Paused", color: "yellow" },
  deploying: { label: "Deploying", color: "blue" },
  restarting: { label: "Restarting", color: "orange" },
  stopping: { label: "Stopping", color: "orange" },
  finished: { label: "Finished", color: "teal" },
  stopped: { label: "Stopped", color: "gray" },
  failed: { label: "Failed", color: "red" },
  interrupted: { label: "Interrupted", color: "orange" },
};

export function StatusBadge({ status }: { status: RunStatus }): ReactElement {
  const { label, color } = STYLES[status];
  return (
    <Badge
      color={color}
      variant={status === "stopped" ? "default" : "light"}
      miw="fit-content"
      style={{ cursor: "inherit" }}
    >
      {label}
    </Badge>
  );
}

import type { RunSummary } from "millrace/router";
import type { ReactElement } from "react";
import { isActive } from "../../api/live.ts";
import { EmptyState } from "../../common/empty-state.tsx";

/** Stands for the charts of a run that has reported nothing, or no batch. */
export function NoFigures({ run, missing }: { run: RunSummary; missing: "figures" | "batch" }): ReactElement {
  const [title, advice] = isActive(run)
    ? [
        `Waiting for the first ${missing}`,
        run.isPaused
          ? "The run is paused. Resume lets it go on."
          : "If its input has events and nothing comes, the job may be stuck in a loop. Stop ends it.",
      ]
    : missing === "batch" && run.status === "finished"
      ? [
          "This run completed no batch",
          "No event reached a transact operator. Look under Data for its rows and rejected records.",
        ]
      : [
          "Nothing was measured",
          "The run ended before its first work did. Correct the job or its input, and run it again.",
        ];
  return (
    <div className="panel">
      <EmptyState title={title}>{advice}</EmptyState>
    </div>
  );
}

import type { RunDetail } from "millrace/router";
import type { ReactElement } from "react";
import { isActive } from "../../api/live.ts";
import { EmptyState } from "../../common/empty-state.tsx";

export function NotBuilt({ run }: { run: RunDetail }): ReactElement {
  return (
    <EmptyState title="No data">
      {isActive(run) ? "The job is being built." : "The job was not built. Correct it and run it again."}
    </EmptyState>
  );
}

import type { ReactElement } from "react";
import { useRun } from "../runs/run-layout.tsx";
import { SqlWorkbench } from "./sql-workbench.tsx";

export function RunSqlPage(): ReactElement {
  const run = useRun();
  // Its tables change when it starts, and when a query is added or removed.
  const shape = [run.status, ...(run.description?.outputs.map(({ name }) => name) ?? [])].join();
  return <SqlWorkbench runId={run.id} draftKey={`job-${run.jobId}`} shape={shape} />;
}

import { Box, Stack } from "@mantine/core";
import type { ReactElement } from "react";
import { isActive } from "../../api/live.ts";
import { EmptyState } from "../../common/empty-state.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { traitsOf } from "../runs/job-traits.ts";
import { useRun } from "../runs/run-layout.tsx";
import { useFlow } from "../topology/use-flow.ts";
import { AbortsPanel } from "./aborts-panel.tsx";
import { BackupsPanel } from "./backups-panel.tsx";
import { DurabilityPanel } from "./durability-panel.tsx";
import { GrowthPanel } from "./growth-panel.tsx";
import { SinksPanel } from "./sinks-panel.tsx";
import { SourcesPanel } from "./sources-panel.tsx";

export function HealthPage(): ReactElement {
  const run = useRun();
  const { health } = run;
  const { data, error } = useFlow(run);
  const figures = data ?? undefined;
  return (
    <Box className="with-sidebar" style={{ alignItems: "start" }}>
      <Stack gap="sm">
        <ErrorAlert title="The figures could not be loaded" error={error} />
        {figures && traitsOf(run.description).transacts && <AbortsPanel run={run} aborts={figures.aborts} />}
        {health ? (
          <>
            <SourcesPanel run={run} sources={health.sources} figures={figures} />
            <SinksPanel run={run} sinks={health.sinks} />
          </>
        ) : (
          <div className="panel">
            <EmptyState title={isActive(run) ? "Waiting for the first report" : "Nothing was reported"}>
              The run's sources and sinks show here once it has begun its work.
            </EmptyState>
          </div>
        )}
        {figures && <GrowthPanel run={run} growth={figures.growth} />}
        <BackupsPanel jobId={run.jobId} run={run} />
      </Stack>
      <DurabilityPanel run={run} />
    </Box>
  );
}

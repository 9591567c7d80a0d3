import { Box, Stack } from "@mantine/core";
import type { ReactElement } from "react";
import { isActive } from "../../api/live.ts";
import { EmptyState } from "../../common/empty-state.tsx";
import { useRun } from "../runs/run-layout.tsx";
import { BackupsPanel } from "./backups-panel.tsx";
import { DurabilityPanel } from "./durability-panel.tsx";
import { SinksPanel } from "./sinks-panel.tsx";
import { SourcesPanel } from "./sources-panel.tsx";

export function HealthPage(): ReactElement {
  const run = useRun();
  const { health } = run;
  return (
    <Box className="with-sidebar" style={{ alignItems: "start" }}>
      <Stack gap="sm">
        {health ? (
          <>
            <SourcesPanel run={run} sources={health.sources} />
            <SinksPanel run={run} sinks={health.sinks} />
          </>
        ) : (
          <div className="panel">
            <EmptyState title={isActive(run) ? "Waiting for the first report" : "Nothing was reported"}>
              The run's sources and sinks show here once it has begun its work.
            </EmptyState>
          </div>
        )}
        <BackupsPanel jobId={run.jobId} run={run} />
      </Stack>
      <DurabilityPanel run={run} />
    </Box>
  );
}

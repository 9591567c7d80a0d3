import { Box, SimpleGrid, Stack } from "@mantine/core";
import { useThrottledValue } from "@mantine/hooks";
import type { BatchRecord } from "@millrace/shared";
import type { RunDetail } from "millrace/router";
import { useMemo, type ReactElement } from "react";
import { useNavigate } from "react-router";
import { sampleById } from "../../api/batch-history.ts";
import { isActive } from "../../api/live.ts";
import { EmptyState, ErrorAlert, Loading } from "../../common/empty-state.tsx";
import { formatCount, formatDuration, formatRate, formatShare } from "../../common/format.ts";
import { Panel } from "../../common/panel.tsx";
import { editPath } from "../../common/paths.ts";
import { StatStrip, type Figure } from "../../common/stats.tsx";
import { countProblems } from "../runs/run-cells.tsx";
import { useRun } from "../runs/run-layout.tsx";
import { useBatches } from "../runs/use-batches.ts";
import { TopologyGraph } from "../topology/topology-graph.tsx";
import { BatchTable } from "./batch-table.tsx";
import { LatencyChart, ThroughputChart, TimeChart } from "./charts.tsx";
import { SetupPanel } from "./setup-panel.tsx";

const MAX_CHARTED_BATCHES = 120;
/** The browser often shares its cores with the job, so charts are redrawn sparingly. */
const REDRAW_INTERVAL_MS = 1000;
const NO_RECORDS: BatchRecord[] = [];

function totalsOf(run: RunDetail): Figure[] {
  const { events, committed, aborted, outputRows, batches, seconds } = run.totals;
  return [
    { label: "Events", value: formatCount(events) },
    { label: "Throughput", value: formatRate(run.throughput), hint: "Events a second over the whole run" },
    { label: "Committed", value: formatCount(committed) },
    {
      label: "Aborted",
      value: formatCount(aborted),
      hint: `${formatShare(aborted, committed + aborted)} of the transactions`,
    },
    { label: "Output rows", value: formatCount(outputRows) },
    {
      label: "Problems",
      value: formatCount(countProblems(run)),
      hint: "Rejected records, late events and errors in the job's code",
    },
    { label: "Batches", value: formatCount(batches) },
    { label: "Time", value: formatDuration(seconds * 1000), hint: "From the first byte read to the last written" },
  ];
}

function NoBatches({ run }: { run: RunDetail }): ReactElement {
  if (isActive(run))
    return (
      <EmptyState title="Waiting for the first batch">
        If none comes, the job may be stuck in a loop. Stop ends it.
      </EmptyState>
    );
  return (
    <EmptyState title="This run completed no batch">
      {run.status === "finished"
        ? "No event reached a transact operator. Look at Output for its rows and at Problems for rejected records."
        : "It ended before its first transactions did. Correct the job or its input, and run it again."}
    </EmptyState>
  );
}

export function MonitorPage(): ReactElement {
  const run = useRun();
  const navigate = useNavigate();
  const { records, retained = [], error } = useBatches(run);
  const throttled = useThrottledValue(records ?? NO_RECORDS, REDRAW_INTERVAL_MS);
  const shown = isActive(run) && throttled.length > 0 ? throttled : (records ?? NO_RECORDS);
  const charted = useMemo(() => sampleById(shown, MAX_CHARTED_BATCHES), [shown]);

  return (
    <>
      <StatStrip figures={totalsOf(run)} />
      <ErrorAlert title="The batches could not be loaded" error={error} />
      <Box className="with-sidebar" mih={380}>
        {shown.length > 0 ? (
          <Stack gap="sm">
            <ThroughputChart records={charted} />
            <SimpleGrid cols={2} spacing="sm">
              <LatencyChart records={charted} />
              <TimeChart records={charted} />
            </SimpleGrid>
          </Stack>
        ) : (
          <div className="panel">{records ? <NoBatches run={run} /> : <Loading />}</div>
        )}
        <Stack gap="sm">
          <Panel title="Topology" flex={1}>
            {run.description ? (
              <TopologyGraph
                topology={run.description.topology}
                onOpen={(location) => void navigate(editPath(run.jobId, location))}
              />
            ) : (
              <EmptyState title={isActive(run) ? "Building the job…" : "The job was not built"} />
            )}
          </Panel>
          <SetupPanel run={run} />
        </Stack>
      </Box>
      {shown.length > 0 && <BatchTable run={run} records={shown} retained={retained} />}
    </>
  );
}

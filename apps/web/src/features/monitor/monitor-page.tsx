import { Group, SimpleGrid } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { RunDetail } from "millrace/router";
import { Fragment, type ReactElement } from "react";
import { isActive } from "../../api/live.ts";
import { trpc } from "../../api/trpc.ts";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { Loading } from "../../common/loading.tsx";
import { StatStrip } from "../../common/stats.tsx";
import { HealthStrip } from "../health/health-strip.tsx";
import { InvocationCharts } from "../invocation/invocation-charts.tsx";
import { InvocationPanel } from "../invocation/invocation-panel.tsx";
import { QuerySection } from "../queries/query-section.tsx";
import { GeneratorSettings } from "../runs/generator-settings.tsx";
import { traitsOf } from "../runs/job-traits.ts";
import { useRun } from "../runs/run-layout.tsx";
import { POLL_INTERVAL_MS } from "../runs/polling.ts";
import { BatchTable } from "./batch-table.tsx";
import { ChangesPanel } from "./changes-panel.tsx";
import { FlowCharts } from "./flow-charts.tsx";
import { TimeBar } from "./history/time-bar.tsx";
import { TimelineContext, useHistory, type Timeline } from "./history/use-history.ts";
import { NoFigures } from "./no-figures.tsx";
import { RunTopology } from "./run-topology.tsx";
import { SetupPanel } from "./setup-panel.tsx";
import { totalsOf } from "./totals.ts";
import { TransactionCharts } from "./transaction-charts.tsx";

/** The batches of a range that was zoomed to. Otherwise the table has them all. */
function batchesIn({ view, points }: Timeline): { firstBatch?: number; lastBatch?: number } {
  if (typeof view === "string") return {};
  const ids = points.flatMap(({ batches }) => (batches ? [batches.firstId, batches.lastId] : []));
  return ids.length > 0 ? { firstBatch: Math.min(...ids), lastBatch: Math.max(...ids) } : { lastBatch: 0 };
}

function hasBatches(run: RunDetail): boolean {
  return run.totals.batches > 0;
}

export function MonitorPage(): ReactElement {
  const run = useRun();
  const { id, jobId, number } = run;
  const traits = traitsOf(run.description);
  const { timeline, error } = useHistory(run);
  const { data: latest } = useQuery(
    trpc.history.latest.queryOptions(
      { runId: id },
      { enabled: traits.invokes || traits.queries, refetchInterval: isActive(run) && POLL_INTERVAL_MS },
    ),
  );
  // The totals are pushed, and the history is polled, so they can be ahead of it.
  const isOnItsWay = timeline === undefined || (timeline === null && isActive(run) && hasBatches(run));

  return (
    <TimelineContext value={timeline ?? null}>
      <StatStrip figures={totalsOf(run, traits, latest)} />
      <HealthStrip run={run} />
      <RunTopology run={run} />
      {/* Once there are charts, the shell's banner tells of a lost server. */}
      {!timeline && <ErrorAlert title="The figures could not be loaded" error={error} />}
      {isOnItsWay && !error && <Loading />}
      {timeline === null && !isOnItsWay && <NoFigures run={run} missing={traits.transacts ? "batch" : "figures"} />}
      {timeline && (
        <>
          <Group gap="xs" wrap="nowrap">
            <TimeBar />
            <GeneratorSettings run={run} />
          </Group>
          {traits.transacts && (hasBatches(run) ? <TransactionCharts /> : <NoFigures run={run} missing="batch" />)}
          {(traits.queries || !(traits.transacts || traits.invokes)) && <FlowCharts withQueries={traits.queries} />}
          {traits.queries && <QuerySection run={run} />}
          {(traits.invokes ? (latest?.invocations ?? []) : []).map((record) => (
            <Fragment key={record.operator}>
              <InvocationCharts operator={record.operator} isSimulated={record.simulatedRoundTripMs > 0} />
              <InvocationPanel record={record} />
            </Fragment>
          ))}
          {hasBatches(run) && <BatchTable {...{ id, jobId, number }} isLive={isActive(run)} {...batchesIn(timeline)} />}
        </>
      )}
      <SimpleGrid cols={timeline ? 2 : 1} spacing="sm">
        <SetupPanel run={run} />
        {timeline && <ChangesPanel />}
      </SimpleGrid>
    </TimelineContext>
  );
}

import { Box, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Fragment, useMemo, type ReactElement } from "react";
import { useSearchParams } from "react-router";
import { isActive } from "../../api/live.ts";
import { trpc } from "../../api/trpc.ts";
import { EmptyState, ErrorAlert, Loading } from "../../common/empty-state.tsx";
import { StatStrip } from "../../common/stats.tsx";
import { InvocationCharts } from "../invocation/invocation-charts.tsx";
import { InvocationPanel } from "../invocation/invocation-panel.tsx";
import { OperatorTable } from "../queries/operator-table.tsx";
import { QueryList } from "../queries/query-list.tsx";
import { traitsOf } from "../runs/job-traits.ts";
import { useRun } from "../runs/run-layout.tsx";
import { POLL_INTERVAL_MS } from "../runs/use-batches.ts";
import { FlowCharts } from "./flow-charts.tsx";
import { RunTopology } from "./run-topology.tsx";
import { SetupPanel } from "./setup-panel.tsx";
import { toSteps } from "./timeline.ts";
import { totalsOf } from "./totals.ts";
import { Batches, TransactionCharts } from "./transaction-section.tsx";
import { useCharted } from "./use-charted.ts";

function NoSamples({ active }: { active: boolean }): ReactElement {
  return active ? (
    <EmptyState title="Waiting for the first figures">
      If none come, the job may be stuck in a loop. Stop ends it.
    </EmptyState>
  ) : (
    <EmptyState title="Nothing was measured">
      The run ended before it began its work. Correct the job or its input, and run it again.
    </EmptyState>
  );
}

export function MonitorPage(): ReactElement {
  const run = useRun();
  const { id } = run;
  const traits = traitsOf(run.description);
  const [search, setSearch] = useSearchParams();
  const samples = useQuery(trpc.runs.samples.queryOptions({ id }, { structuralSharing: false }));
  const state = useQuery(
    trpc.runs.queries.queryOptions(
      { id },
      { enabled: traits.queries, refetchInterval: isActive(run) && POLL_INTERVAL_MS },
    ),
  );
  const { queries = [], operators = [] } = (traits.queries && state.data) || {};
  const { charted } = useCharted(run, samples.data);
  const steps = useMemo(() => toSteps(charted), [charted]);
  const focus = search.get("plan");
  const focusedQuery = queries.find(({ name }) => name === focus)?.name ?? null;

  function setFocus(name: string | null): void {
    const others = [...search].filter(([key]) => key !== "plan");
    setSearch(name === null ? others : [...others, ["plan", name]], { replace: true, preventScrollReset: true });
  }

  const invocations = (charted.at(-1)?.invocations ?? []).map((record) => (
    <Fragment key={record.operator}>
      <InvocationPanel record={record} />
      <InvocationCharts operator={record.operator} isSimulated={record.simulatedRoundTripMs > 0} steps={steps} />
    </Fragment>
  ));
  const flow = steps.length > 0 && (traits.queries || (!traits.transacts && invocations.length === 0)) && (
    <FlowCharts key="flow" steps={steps} withQueries={traits.queries} />
  );
  const plan = traits.queries && state.data && steps.length > 0 && (
    <Box key="plan" className="with-sidebar">
      <OperatorTable operators={operators} focus={focusedQuery} />
      <QueryList run={run} queries={queries} focus={focusedQuery} onFocus={setFocus} />
    </Box>
  );
  // The first goes beside the topology, and the others below it.
  const [lead, ...others] = [traits.transacts && <TransactionCharts run={run} />, flow, plan, ...invocations].filter(
    Boolean,
  );

  return (
    <>
      <StatStrip figures={totalsOf(run, traits, samples.data?.at(-1))} />
      <ErrorAlert title="The figures could not be loaded" error={samples.error ?? state.error} />
      <Box className="with-sidebar" mih={380}>
        {lead ? (
          <Stack gap="sm">{lead}</Stack>
        ) : (
          <div className="panel">{samples.data ? <NoSamples active={isActive(run)} /> : <Loading />}</div>
        )}
        <Stack gap="sm">
          <RunTopology run={run} operators={operators} focus={focus} onFocus={setFocus} />
          <SetupPanel run={run} />
        </Stack>
      </Box>
      {others}
      {traits.transacts && <Batches run={run} />}
    </>
  );
}

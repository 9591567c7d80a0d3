import { Box, Stack } from "@mantine/core";
import type { GraphPart } from "@millrace/shared";
import { lazy, Suspense, type ReactElement } from "react";
import { useParams, useSearchParams } from "react-router";
import { EmptyState } from "../../common/empty-state.tsx";
import { Loading } from "../../common/loading.tsx";
import { Panel } from "../../common/panel.tsx";
import { useRun } from "../runs/run-layout.tsx";
import { BatchHeader } from "./batch-header.tsx";
import { DecisionPanel, LatencyPanel, TimePanel, WorkersPanel } from "./execution-panels.tsx";
import { Explanation } from "./explanation.tsx";
import { AbortsPanel, ErrorsPanel } from "./failure-panels.tsx";
import { DependenciesPanel, HotKeysPanel, ParallelismPanel } from "./graph-panels.tsx";
import { readWholeNumber } from "./graph/part-query.ts";
import { TpgExplorer } from "./graph/tpg-explorer.tsx";
import { usePart } from "./graph/use-part.ts";
import { NotRetained } from "./not-retained.tsx";
import { OperationPanel } from "./operation-panel.tsx";
import { readReplays } from "./replay/replay-query.ts";
import { TransactionsPanel } from "./transactions-panel.tsx";
import { useBatch, type Batch } from "./use-batch.ts";

const ReplayView = lazy(async () => ({ default: (await import("./replay/replay-view.tsx")).ReplayView }));

interface OverviewProps extends Batch {
  batch: number;
  part: GraphPart | null | undefined;
}

function MissingGraph({ batch, summary, part, error }: OverviewProps): ReactElement {
  if (error) return <EmptyState title="The graph could not be rebuilt">{error.message}</EmptyState>;
  return summary === null || part === null ? <NotRetained batch={batch} /> : <Loading />;
}

function Overview(props: OverviewProps): ReactElement {
  const { batch, record, summary, part, error } = props;
  const { settings } = useRun();
  const statistics = summary?.statistics ?? record?.graph ?? null;
  const figures = {
    record: record ?? null,
    statistics,
    criticalKey: summary?.criticalKey ?? null,
    threads: record && record.strategy !== "serial" ? record.threads : settings.threads,
  };
  // All of it appears at once, so that nothing moves under the reader's eye.
  if (!error && (record === undefined || summary === undefined)) return <Loading />;
  return (
    <>
      {(record ?? summary) && <Explanation figures={figures} linked={Boolean(summary)} />}
      {summary && <ErrorsPanel summary={summary} />}
      <Box className={statistics ? "with-sidebar" : undefined}>
        {summary && part && !error ? (
          <TpgExplorer summary={summary} record={record} part={part} />
        ) : (
          <Panel title="S-TPG" className={summary ? "tpg-panel" : undefined} mih={220}>
            <MissingGraph {...props} />
          </Panel>
        )}
        {statistics && (
          <Stack gap="sm" miw={0}>
            {summary && part && <OperationPanel summary={summary} part={part} />}
            <DependenciesPanel statistics={statistics} transactions={summary?.transactions ?? record!.transactions} />
            <ParallelismPanel statistics={statistics} />
            <HotKeysPanel statistics={statistics} linked={Boolean(summary)} />
          </Stack>
        )}
      </Box>
      {record && (
        <div className="batch-columns">
          <TimePanel record={record} />
          <WorkersPanel record={record} />
          <LatencyPanel record={record} />
        </div>
      )}
      {summary && <AbortsPanel summary={summary} />}
      {part && <TransactionsPanel batch={batch} part={part} />}
      {record?.decision && <DecisionPanel record={record} decision={record.decision} />}
    </>
  );
}

function BatchView({ batch }: { batch: number }): ReactElement {
  const [query] = useSearchParams();
  const loaded = useBatch(batch);
  const { part, error } = usePart(batch);
  const { summary } = loaded;
  const isReplay = readReplays(query).length > 0 && summary !== null && part !== null && !(loaded.error ?? error);
  return (
    <>
      <BatchHeader batch={batch} {...loaded} />
      {isReplay ? (
        <Suspense fallback={<Loading />}>
          {summary && part ? <ReplayView summary={summary} part={part} /> : <Loading />}
        </Suspense>
      ) : (
        <Overview batch={batch} {...loaded} part={part} error={loaded.error ?? error} />
      )}
    </>
  );
}

export function BatchPage(): ReactElement {
  const batch = readWholeNumber(useParams().batch ?? null);
  if (!batch) return <EmptyState title="There is no such batch">Pick one from the table under Monitor.</EmptyState>;
  return <BatchView key={batch} batch={batch} />;
}

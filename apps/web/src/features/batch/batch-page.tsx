import { Badge, Box, Button, Group, SimpleGrid, Stack, Text, Tooltip } from "@mantine/core";
import type { BatchRecord } from "@millrace/shared";
import { IconChevronLeft, IconChevronRight } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import type { RunSummary } from "millrace/router";
import { useState, type ReactElement } from "react";
import { Link, useNavigate, useParams } from "react-router";
import { errorCode, trpc } from "../../api/trpc.ts";
import { EmptyState, Loading } from "../../common/empty-state.tsx";
import { countOf, formatCount, formatDuration } from "../../common/format.ts";
import { Legend } from "../../common/legend.tsx";
import { DEPENDENCIES } from "../../common/palette.ts";
import { Panel } from "../../common/panel.tsx";
import { batchPath, runPath } from "../../common/paths.ts";
import { useRun } from "../runs/run-layout.tsx";
import { useBatches } from "../runs/use-batches.ts";
import { DecisionPanel, LatencyPanel, TimePanel, WorkersPanel } from "./execution-panels.tsx";
import { DependenciesPanel, HotKeysPanel, ParallelismPanel } from "./graph-panels.tsx";
import { TpgExplorer } from "./tpg-explorer.tsx";

const EDGE_LEGEND = DEPENDENCIES.map(({ label, name, color, line }) => ({
  label: `${label} ${name.toLowerCase()}`,
  color,
  line,
}));

function summarize({ strategy, threads, transactions, aborted, durationMs }: BatchRecord): string {
  const parts = [
    `${strategy} on ${countOf(threads, "thread")}`,
    countOf(transactions, "transaction"),
    `${formatCount(aborted)} aborted`,
    formatDuration(durationMs),
  ];
  return parts.join(" · ");
}

function Neighbours({ run, batch, retained }: { run: RunSummary; batch: number; retained: number[] }): ReactElement {
  const navigate = useNavigate();
  const previous = retained.findLast((id) => id < batch);
  const next = retained.find((id) => id > batch);
  return (
    <Button.Group aria-label="Retained batches">
      <Button
        variant="default"
        disabled={!previous}
        leftSection={<IconChevronLeft size={14} />}
        onClick={() => void navigate(batchPath(run, previous!))}
      >
        Previous
      </Button>
      <Button
        variant="default"
        disabled={!next}
        rightSection={<IconChevronRight size={14} />}
        onClick={() => void navigate(batchPath(run, next!))}
      >
        Next
      </Button>
    </Button.Group>
  );
}

function BatchView({ batch }: { batch: number }): ReactElement {
  const run = useRun();
  const { records, retained = [] } = useBatches(run);
  // A graph can take tens of megabytes, so it is let go with the page.
  const { data: graph, error } = useQuery(
    trpc.runs.graph.queryOptions({ id: run.id, batch }, { staleTime: Infinity, gcTime: 0, structuralSharing: false }),
  );
  // Once found, the record stays even if the history is thinned.
  const [record, setRecord] = useState<BatchRecord>();
  const found = record ?? records?.find(({ id }) => id === batch);
  if (found !== record) setRecord(found);
  const statistics = graph?.statistics ?? record?.graph;

  return (
    <>
      <Group className="panel" px="sm" py={8} gap="sm" wrap="nowrap" style={{ flexDirection: "row" }}>
        <Text component="h2" fw={600} flex="none">
          Batch {formatCount(batch)}
        </Text>
        <Text size="xs" c="dimmed" flex={1}>
          {record ? summarize(record) : records && "Its timings are not in the run's history."}
        </Text>
        <Neighbours run={run} batch={batch} retained={retained} />
      </Group>
      <Box className={statistics ? "with-sidebar" : undefined}>
        <Panel
          title="S-TPG"
          mih="max(480px, 100dvh - 340px)"
          aside={
            graph && (
              <Group gap="sm">
                {record?.graph === null && (
                  <Tooltip
                    label={`${record.strategy} builds no graph. This one was made afterwards from the batch's input.`}
                  >
                    <Badge color="orange" tabIndex={0}>
                      Rebuilt: this batch ran without a graph
                    </Badge>
                  </Tooltip>
                )}
                <Legend items={EDGE_LEGEND} />
              </Group>
            )
          }
        >
          {graph ? (
            <TpgExplorer graph={graph} />
          ) : !error ? (
            <Loading />
          ) : (
            <EmptyState
              title={errorCode(error) === "NOT_FOUND" ? "This batch is not retained" : "The graph could not be rebuilt"}
              action={
                <Button variant="default" component={Link} to={`${runPath(run)}?retained=1`}>
                  Show retained batches
                </Button>
              }
            >
              {errorCode(error) === "NOT_FOUND"
                ? "A run keeps only some of its batches, within a bound on memory."
                : error.message}
            </EmptyState>
          )}
        </Panel>
        {statistics && (
          <Stack gap="sm">
            <DependenciesPanel
              statistics={statistics}
              transactions={graph?.transactions.length ?? record!.transactions}
            />
            <ParallelismPanel statistics={statistics} />
            <HotKeysPanel statistics={statistics} linked={graph !== undefined} />
          </Stack>
        )}
      </Box>
      {record && (
        <SimpleGrid cols={3} spacing="sm">
          <TimePanel record={record} />
          <WorkersPanel record={record} />
          <LatencyPanel record={record} />
        </SimpleGrid>
      )}
      {record?.decision && <DecisionPanel record={record} decision={record.decision} />}
    </>
  );
}

export function BatchPage(): ReactElement {
  const batch = Number(useParams().batch);
  if (!Number.isSafeInteger(batch) || batch < 1)
    return <EmptyState title="There is no such batch">Pick one from the table under Monitor.</EmptyState>;
  return <BatchView key={batch} batch={batch} />;
}

import { Anchor, Checkbox, Table } from "@mantine/core";
import { useInViewport } from "@mantine/hooks";
import type { BatchRecord } from "@millrace/shared";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { BatchPage, RunSummary } from "millrace/router";
import { memo, useEffect, useState, type ReactElement } from "react";
import { Link, useSearchParams } from "react-router";
import { trpc } from "../../api/trpc.ts";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { formatCount, formatDuration, formatRate, NO_VALUE } from "../../common/format.ts";
import { Pager, usePageOffset } from "../../common/pager.tsx";
import { Panel } from "../../common/panel.tsx";
import { batchPath } from "../../common/paths.ts";
import { useBatchWarmUp } from "../batch/warm-up.ts";

const PAGE_SIZE = 15;
const POLL_INTERVAL_MS = 2000;

const FIGURES: [heading: string, cell: (record: BatchRecord) => string][] = [
  ["Threads", ({ threads }) => String(threads)],
  ["Transactions", ({ transactions }) => formatCount(transactions)],
  ["Aborted", ({ aborted }) => formatCount(aborted)],
  ["Duration", ({ durationMs }) => formatDuration(durationMs)],
  ["Throughput", ({ throughput }) => formatRate(throughput)],
  ["p99", ({ latencyMs }) => formatDuration(latencyMs.p99)],
  ["TD", ({ graph }) => (graph ? formatCount(graph.dependencies.td) : NO_VALUE)],
  ["LD", ({ graph }) => (graph ? formatCount(graph.dependencies.ld) : NO_VALUE)],
  ["PD", ({ graph }) => (graph ? formatCount(graph.dependencies.pd) : NO_VALUE)],
];

interface BatchTableProps extends Pick<RunSummary, "id" | "jobId" | "number"> {
  isLive: boolean;
  firstBatch?: number;
  lastBatch?: number;
}

export const BatchTable = memo(function BatchTable({
  isLive,
  firstBatch,
  lastBatch,
  ...run
}: BatchTableProps): ReactElement {
  useBatchWarmUp();
  const [query, setQuery] = useSearchParams();
  const retainedOnly = query.has("retained");
  const offset = usePageOffset(PAGE_SIZE);
  const { ref, inViewport } = useInViewport<HTMLTableElement>();
  // Rows hold still under the pointer, so that a click opens the batch that was aimed at.
  const [held, setHeld] = useState<BatchPage["batches"] | null>(null);
  const { data, error, refetch } = useQuery(
    trpc.history.batches.queryOptions(
      { runId: run.id, firstBatch, lastBatch, retainedOnly, offset, limit: PAGE_SIZE },
      { refetchInterval: isLive && inViewport && !held && POLL_INTERVAL_MS, placeholderData: keepPreviousData },
    ),
  );
  useEffect(() => {
    if (isLive && inViewport) void refetch();
  }, [isLive, inViewport, refetch]);
  const { batches = [], kept = 0 } = data ?? {};

  function toggleRetained(): void {
    const others = [...query].filter(([name]) => name !== "retained" && name !== "page");
    setQuery(retainedOnly ? others : [...others, ["retained", "1"]], { replace: true, preventScrollReset: true });
  }

  return (
    <Panel
      title="Batches"
      note={`those whose records are kept${lastBatch === undefined ? "" : ", in the range zoomed to"}, newest first`}
      aside={
        <Checkbox
          size="xs"
          label="Only those whose S-TPG can be opened"
          checked={retainedOnly}
          onChange={toggleRetained}
        />
      }
    >
      {!data && <ErrorAlert title="The batches could not be loaded" error={error} />}
      <Table.ScrollContainer minWidth={900} type="native">
        <Table ref={ref} highlightOnHover>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Batch</Table.Th>
              <Table.Th>Strategy</Table.Th>
              {FIGURES.map(([heading]) => (
                <Table.Th key={heading} className="numeric">
                  {heading}
                </Table.Th>
              ))}
              <Table.Th className="numeric">Graph</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody onPointerEnter={() => setHeld(batches)} onPointerLeave={() => setHeld(null)}>
            {((isLive && held) || batches).map(({ record, isRetained }) => (
              <Table.Tr key={record.id}>
                <Table.Td>
                  <Anchor component={Link} to={batchPath(run, record.id)} inherit>
                    #{formatCount(record.id)}
                  </Anchor>
                </Table.Td>
                <Table.Td>
                  {record.strategy}
                  {record.decision?.trial && " (trial)"}
                </Table.Td>
                {FIGURES.map(([heading, cell]) => (
                  <Table.Td key={heading} className="numeric">
                    {cell(record)}
                  </Table.Td>
                ))}
                <Table.Td className="numeric" c="dimmed">
                  {isRetained ? (
                    <Anchor component={Link} to={batchPath(run, record.id)} inherit>
                      Open S-TPG
                    </Anchor>
                  ) : (
                    NO_VALUE
                  )}
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
      <Pager pageSize={PAGE_SIZE} kept={kept} total={kept} rest="" />
    </Panel>
  );
});

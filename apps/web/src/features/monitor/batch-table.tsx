import { Anchor, Checkbox, Table } from "@mantine/core";
import type { BatchRecord } from "@millrace/shared";
import type { RunSummary } from "millrace/router";
import { useState, type ReactElement } from "react";
import { Link, useSearchParams } from "react-router";
import { formatCount, formatDuration, formatRate, NO_VALUE } from "../../common/format.ts";
import { Pager, usePageOffset } from "../../common/pager.tsx";
import { Panel } from "../../common/panel.tsx";
import { batchPath } from "../../common/paths.ts";

const PAGE_SIZE = 15;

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

interface BatchTableProps {
  run: RunSummary;
  records: BatchRecord[];
  retained: number[];
}

export function BatchTable({ run, records, retained }: BatchTableProps): ReactElement {
  const [query, setQuery] = useSearchParams();
  const retainedOnly = query.has("retained");
  const offset = usePageOffset(PAGE_SIZE);
  // Rows hold still under the pointer, so that a click opens the batch that was aimed at.
  const [held, setHeld] = useState<BatchRecord[] | null>(null);
  const retainedIds = new Set(retained);
  // The list of retained batches lags behind a running job, whose newest batches are the ones that it keeps.
  const newestKnown = run.status === "running" ? (retained.at(-1) ?? Infinity) : Infinity;
  const canOpen = (id: number): boolean => retainedIds.has(id) || id > newestKnown;
  const listed = records.filter(({ id }) => !retainedOnly || canOpen(id)).reverse();
  const rows = listed.slice(offset, offset + PAGE_SIZE);

  return (
    <Panel
      title="Batches"
      note="newest first"
      aside={
        <Checkbox
          size="xs"
          label="Only those whose S-TPG can be opened"
          checked={retainedOnly}
          onChange={() => setQuery(retainedOnly ? {} : { retained: "1" }, { replace: true, preventScrollReset: true })}
        />
      }
    >
      <Table.ScrollContainer minWidth={900} type="native">
        <Table highlightOnHover>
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
          <Table.Tbody onPointerEnter={() => setHeld(rows)} onPointerLeave={() => setHeld(null)}>
            {((run.status === "running" && held) || rows).map((record) => (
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
                  {canOpen(record.id) ? (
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
      <Pager pageSize={PAGE_SIZE} kept={listed.length} total={run.totals.batches} rest="" />
    </Panel>
  );
}

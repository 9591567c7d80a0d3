import { Table, Text } from "@mantine/core";
import type { PartitionedJobStatus } from "@millrace/shared";
import type { ReactElement } from "react";
import { figureText, formatDuration, formatRate, NO_VALUE } from "../../common/format.ts";
import { Panel } from "../../common/panel.tsx";
import { FigureCells, Headings, StateBadge, WRAPS } from "./cells.tsx";
import { currentReports, formatRanges, isLive, sumOf, type PartitionRow } from "./figures.ts";

export function InstanceTable({ status, rows }: { status: PartitionedJobStatus; rows: PartitionRow[] }): ReactElement {
  const ago = (atMs: number): string => formatDuration(1000 * Math.max(1, Math.round((status.readAtMs - atMs) / 1000)));
  return (
    <Panel title="Instances" note={[...new Set(status.instances.map(({ broker }) => broker))].join(", ")}>
      <Table aria-label="Instances" layout="fixed">
        <Headings
          texts={{ Name: null, State: 110, Partitions: null, Process: null }}
          figures={{ Events: 90, Lag: 90, "Up for": 110 }}
        />
        <Table.Tbody>
          {status.instances.map((instance) => {
            const { id, name, host, pid, state, isSilent, trouble, startedAtMs, atMs } = instance;
            const own = rows.filter(({ owner }) => owner === instance);
            const reports = currentReports(own);
            const remark = trouble ?? (isSilent ? `Last heard ${ago(atMs)} ago` : null);
            return (
              <Table.Tr key={id}>
                <Table.Td style={WRAPS}>
                  {name}
                  {remark && (
                    <Text size="xs" c="dimmed">
                      {remark}
                    </Text>
                  )}
                </Table.Td>
                <Table.Td>
                  <StateBadge state={isSilent && state !== "failed" ? "silent" : state} />
                </Table.Td>
                <Table.Td>{formatRanges(own.map(({ partition }) => partition)) || "None"}</Table.Td>
                <Table.Td style={WRAPS}>
                  {host}, pid {pid}
                </Table.Td>
                <FigureCells
                  figures={[
                    figureText(
                      sumOf(reports, ({ rates }) => rates.eventsPerSecond),
                      formatRate,
                    ),
                    figureText(sumOf(reports, ({ lag }) => lag)),
                    isLive(instance) ? ago(startedAtMs) : NO_VALUE,
                  ]}
                />
              </Table.Tr>
            );
          })}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}

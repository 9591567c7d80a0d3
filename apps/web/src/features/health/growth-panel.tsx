import { Anchor, Table } from "@mantine/core";
import type { GrowthPoint, RunSummary } from "millrace/router";
import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import { formatBytes, formatCount, formatDuration } from "../../common/format.ts";
import { THROUGHPUT_COLOR } from "../../common/palette.ts";
import { Panel } from "../../common/panel.tsx";
import { runPath } from "../../common/paths.ts";
import { formatGrowth, growthOf } from "./glances.ts";

const CURVE = { width: 140, height: 20 };

function RowsCurve({ growth, rowsAt }: { growth: GrowthPoint[]; rowsAt: (point: GrowthPoint) => number }): ReactNode {
  if (growth.length < 2) return null;
  const { width, height } = CURVE;
  const [first, last] = [growth[0], growth[growth.length - 1]];
  const most = Math.max(1, ...growth.map(rowsAt));
  const xOf = ({ atMs }: GrowthPoint): number => (width * (atMs - first.atMs)) / (last.atMs - first.atMs);
  const points = growth.map((point) => `${xOf(point)},${height - ((height - 1) * rowsAt(point)) / most}`).join(" ");
  const label = `From ${formatCount(rowsAt(first))} to ${formatCount(rowsAt(last))} rows in ${formatDuration(last.atMs - first.atMs)}`;
  return (
    <svg {...CURVE} role="img" display="block">
      <title>{label}</title>
      <polygon points={`0,${height} ${points} ${width},${height}`} fill={THROUGHPUT_COLOR} opacity={0.12} />
      <polyline points={points} fill="none" stroke={THROUGHPUT_COLOR} strokeWidth={1.25} />
    </svg>
  );
}

export function GrowthPanel({ run, growth }: { run: RunSummary; growth: GrowthPoint[] }): ReactNode {
  const { sizes = [] } = growth.at(-1) ?? {};
  if (sizes.length === 0) return null;
  const rows = sizes.map(({ table, rows, sizeBytes }): ReactElement => {
    const rowsAt = (point: GrowthPoint): number => point.sizes.find((size) => size.table === table)?.rows ?? 0;
    return (
      <Table.Tr key={JSON.stringify(table)}>
        <Table.Td style={{ overflowWrap: "anywhere" }}>
          {table === null ? (
            <i>The queries' synopses</i>
          ) : (
            <Anchor component={Link} to={`${runPath(run)}/tables?${new URLSearchParams({ name: table })}`} inherit>
              {table}
            </Anchor>
          )}
        </Table.Td>
        <Table.Td className="numeric">{formatCount(rows)}</Table.Td>
        <Table.Td className="numeric">{formatBytes(sizeBytes)}</Table.Td>
        <Table.Td className="numeric">{formatGrowth(growthOf(growth, rowsAt))}</Table.Td>
        <Table.Td py={2}>
          <RowsCurve growth={growth} rowsAt={rowsAt} />
        </Table.Td>
      </Table.Tr>
    );
  });
  return (
    <Panel title="Table growth">
      <Table layout="fixed">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Table</Table.Th>
            <Table.Th w={110} className="numeric" title="With deleted rows that a window can still read">
              Rows
            </Table.Th>
            <Table.Th w={84} className="numeric" title="The memory that it holds, estimated">
              Memory
            </Table.Th>
            <Table.Th w={124} className="numeric" title="Over about the last minute">
              Growth
            </Table.Th>
            <Table.Th w={CURVE.width + 24}>Rows over the run</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>{rows}</Table.Tbody>
      </Table>
    </Panel>
  );
}

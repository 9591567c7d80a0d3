import { Anchor, Group, Table } from "@mantine/core";
import type { RunSummary } from "millrace/router";
import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import { formatCount, formatRate } from "../../common/format.ts";
import { THROUGHPUT_COLOR } from "../../common/palette.ts";
import { runPath } from "../../common/paths.ts";
import { StatusBadge } from "./status-badge.tsx";

const SPARKLINE = { width: 90, height: 20 };

export function countProblems({ totals }: RunSummary): number {
  return totals.rejected + totals.late + totals.errors;
}

function Sparkline({ values }: { values: number[] }): ReactNode {
  if (values.length < 2) return null;
  const { width, height } = SPARKLINE;
  const highest = Math.max(1, ...values);
  const points = values
    .map((value, index) => `${(index * width) / (values.length - 1)},${height - (value / highest) * (height - 1)}`)
    .join(" ");
  return (
    <svg {...SPARKLINE} role="img" aria-label="Throughput over the run">
      <polygon points={`0,${height} ${points} ${width},${height}`} fill={THROUGHPUT_COLOR} opacity={0.12} />
      <polyline points={points} fill="none" stroke={THROUGHPUT_COLOR} strokeWidth={1.25} />
    </svg>
  );
}

export function StatusAndRateCells({ run, rateHint }: { run: RunSummary; rateHint?: string }): ReactElement {
  return (
    <>
      <Table.Td>
        <Link to={runPath(run)} style={{ display: "flex", textDecoration: "none" }}>
          <StatusBadge status={run.status} />
        </Link>
      </Table.Td>
      <Table.Td className="numeric">
        <Group gap={0} justify="end" wrap="nowrap" title={rateHint}>
          <Sparkline values={run.sparkline} />
          <span style={{ width: 64 }}>{formatRate(run.throughput)}</span>
        </Group>
      </Table.Td>
    </>
  );
}

export function RunHeadings(): ReactElement {
  return (
    <>
      <Table.Th>Status</Table.Th>
      <Table.Th className="numeric">Throughput</Table.Th>
      <Table.Th className="numeric">Events</Table.Th>
      <Table.Th className="numeric">Problems</Table.Th>
    </>
  );
}

/** A run in a table's row, under `RunHeadings`. */
export function RunCells({ run }: { run: RunSummary }): ReactElement {
  const problems = countProblems(run);
  return (
    <>
      <StatusAndRateCells run={run} />
      <Table.Td className="numeric">{formatCount(run.totals.events)}</Table.Td>
      <Table.Td className="numeric">
        {problems > 0 ? (
          <Anchor component={Link} to={`${runPath(run)}/problems`} inherit>
            {formatCount(problems)}
          </Anchor>
        ) : (
          0
        )}
      </Table.Td>
    </>
  );
}

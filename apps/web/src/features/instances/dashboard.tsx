import { Alert, SimpleGrid } from "@mantine/core";
import type { PartitionedJobStatus } from "@millrace/shared";
import type { InstancesView } from "millrace/router";
import type { ReactElement } from "react";
import { figureText, formatRate } from "../../common/format.ts";
import { StatStrip } from "../../common/stats.tsx";
import { abortRows, crossedIn, currentReports, formatRanges, isLive, partitionRows, sumOf } from "./figures.ts";
import { AbortsPanel, ChangesPanel, ThroughputPanel } from "./history-panels.tsx";
import { InstanceTable } from "./instance-table.tsx";
import { PartitionTable } from "./partition-table.tsx";

export function Dashboard({ view, status }: { view: InstancesView; status: PartitionedJobStatus }): ReactElement {
  const rows = partitionRows(status);
  const current = currentReports(rows);
  const counted = rows.flatMap(({ report }) => (report && report.state !== "opening" ? [report] : []));
  const waiting = rows
    .filter(({ state }) => state === "unowned" || state === "stale")
    .map(({ partition }) => partition);
  const running = rows.filter(({ state }) => state === "running").length;
  const scope =
    counted.length === rows.length ? "In all partitions" : `In the ${counted.length} partitions that report`;
  return (
    <>
      <StatStrip
        figures={[
          { label: "Live instances", value: status.instances.filter(isLive).length },
          { label: "Partitions running", value: `${running} of ${rows.length}` },
          {
            label: "Events",
            value: figureText(
              sumOf(current, ({ rates }) => rates.eventsPerSecond),
              formatRate,
            ),
            hint: "Over the last few seconds",
          },
          {
            label: "Lag",
            value: figureText(sumOf(current, ({ lag }) => lag)),
            hint: "Events that wait at the broker or in an instance, in the partitions that have a live owner",
          },
          { label: "Committed", value: figureText(sumOf(counted, ({ totals }) => totals.committed)), hint: scope },
          { label: "Aborted", value: figureText(sumOf(counted, ({ totals }) => totals.aborted)), hint: scope },
          {
            label: "Crossed partitions",
            value: figureText(sumOf(counted, crossedIn)),
            hint: "Those of the aborted that reached a row of another partition",
          },
        ]}
      />
      {waiting.length > 0 && (
        <Alert color="orange" p="sm">
          No live instance has {waiting.length === 1 ? "partition" : "partitions"} {formatRanges(waiting)}. Events wait
          at the broker until one takes over.
        </Alert>
      )}
      <InstanceTable status={status} rows={rows} />
      <PartitionTable rows={rows} />
      <ThroughputPanel samples={view.samples} />
      <SimpleGrid cols={2} spacing="sm" style={{ alignItems: "start" }}>
        <AbortsPanel aborts={abortRows(counted)} />
        <ChangesPanel changes={view.changes} watchedFromAt={view.watchedFromAt} />
      </SimpleGrid>
    </>
  );
}

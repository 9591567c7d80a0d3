import { SimpleGrid } from "@mantine/core";
import type { RunDetail } from "millrace/router";
import type { ReactElement } from "react";
import { isActive } from "../../api/live.ts";
import { EmptyState, ErrorAlert, Loading } from "../../common/empty-state.tsx";
import { useBatches } from "../runs/use-batches.ts";
import { BatchTable } from "./batch-table.tsx";
import { LatencyChart, ThroughputChart, TimeChart } from "./transaction-charts.tsx";
import { useCharted } from "./use-charted.ts";

function NoBatches({ run }: { run: RunDetail }): ReactElement {
  if (isActive(run))
    return (
      <EmptyState title="Waiting for the first batch">
        If none comes, the job may be stuck in a loop. Stop ends it.
      </EmptyState>
    );
  return (
    <EmptyState title="This run completed no batch">
      {run.status === "finished"
        ? "No event reached a transact operator. Look at Output for its rows and at Problems for rejected records."
        : "It ended before its first transactions did. Correct the job or its input, and run it again."}
    </EmptyState>
  );
}

export function TransactionCharts({ run }: { run: RunDetail }): ReactElement {
  const { records, error } = useBatches(run);
  const { charted } = useCharted(run, records);
  if (error) return <ErrorAlert title="The batches could not be loaded" error={error} />;
  if (charted.length === 0) {
    return (
      <div className="panel" style={{ flex: 1 }}>
        {records ? <NoBatches run={run} /> : <Loading />}
      </div>
    );
  }
  return (
    <>
      <ThroughputChart records={charted} />
      <SimpleGrid cols={2} spacing="sm">
        <LatencyChart records={charted} />
        <TimeChart records={charted} />
      </SimpleGrid>
    </>
  );
}

export function Batches({ run }: { run: RunDetail }): ReactElement | null {
  const { records, retained = [] } = useBatches(run);
  const { shown } = useCharted(run, records);
  return shown.length > 0 ? <BatchTable run={run} records={shown} retained={retained} /> : null;
}

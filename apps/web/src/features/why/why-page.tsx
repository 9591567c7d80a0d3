import { Alert, Loader, Stack, Text } from "@mantine/core";
import { skipToken, useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { useSearchParams } from "react-router";
import { trpc } from "../../api/trpc.ts";
import { EmptyState } from "../../common/empty-state.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { Panel } from "../../common/panel.tsx";
import { useRun } from "../runs/run-layout.tsx";
import { OperationsPanel } from "./operations-panel.tsx";
import { RowWrites, rowName } from "./row-writes.tsx";
import { TransactionPanel } from "./transaction-panel.tsx";
import { subjectOf } from "./why-link.tsx";

const FOUND_IN = {
  retained: "found in the run's retained batches",
  log: "found by replaying the run's log in another process",
  replay: "found by replaying the run's input in another process",
};

export function WhyPage(): ReactElement {
  const run = useRun();
  const about = subjectOf(useSearchParams()[0]);
  // A transaction's past is settled, while a row's goes on.
  const staleTime = about && "table" in about ? 0 : Infinity;
  const { data: answer, error } = useQuery(
    trpc.data.why.queryOptions(about ? { runId: run.id, about } : skipToken, {
      staleTime,
      gcTime: staleTime && 60_000,
      trpc: { abortOnUnmount: true },
    }),
  );
  if (!answer || (answer.transaction === null && answer.rows.length === 0)) {
    return (
      <Panel title="Why?" className="data-view">
        <ErrorAlert title="The question could not be answered" error={error} />
        {!about && <EmptyState title="Nothing was asked">Choose “Why?” beside an abort or a table's row.</EmptyState>}
        {answer && <EmptyState title="This can't be known">{answer.gap}</EmptyState>}
        {about && !answer && !error && (
          <Stack align="center" justify="center" gap="xs" flex={1}>
            <Loader size="sm" />
            <Text size="sm" c="dimmed">
              Looking back through the run. If its input has to be replayed, that may take a minute or two.
            </Text>
          </Stack>
        )}
      </Panel>
    );
  }

  const { transaction, rows, gap, foundIn, jobVersion, source } = answer;
  const failed = transaction?.operations.find(({ state }) => state === "failed");
  const isFailing = (row: (typeof rows)[number]): number =>
    Number(row.table === failed?.table && row.key === failed.key);
  return (
    <>
      {transaction && <TransactionPanel run={{ ...run, jobVersion, source }} transaction={transaction} />}
      {transaction && transaction.operations.length > 0 && <OperationsPanel transaction={transaction} />}
      {rows.length > 0 && (
        <Panel
          title={transaction ? "Who wrote those values" : `Who wrote ${rowName(rows[0])}`}
          note={FOUND_IN[foundIn]}
        >
          {gap && (
            <Alert color="yellow" title="Part of this can't be known" p="sm" radius={0}>
              {gap}
            </Alert>
          )}
          <RowWrites
            run={run}
            namesRows={transaction !== null}
            rows={rows.toSorted((a, b) => isFailing(b) - isFailing(a))}
          />
        </Panel>
      )}
    </>
  );
}

import type { OutputDescription } from "@millrace/shared";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { RunDetail } from "millrace/router";
import type { ReactElement } from "react";
import { isActive } from "../../api/live.ts";
import { trpc } from "../../api/trpc.ts";
import { EmptyState } from "../../common/empty-state.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { columnsIn } from "../../common/languages.ts";
import { Loading } from "../../common/loading.tsx";
import { Pager, usePageOffset } from "../../common/pager.tsx";
import { MAX_FOLLOWED_ROWS, POLL_INTERVAL_MS } from "../runs/polling.ts";
import { RowsTable } from "./rows-table.tsx";

const PAGE_SIZE = 100;

export interface RowsProps {
  run: RunDetail;
  output: OutputDescription;
}

export function Pending({ error }: { error: { message: string } | null }): ReactElement {
  return error ? <ErrorAlert title="The rows could not be loaded" error={error} /> : <Loading />;
}

export function NoRows({ run, name }: { run: RunDetail; name: string }): ReactElement {
  return (
    <EmptyState title={`No rows in ${name}`}>
      {isActive(run)
        ? "They will show here as the job emits them."
        : "Look at Problems for records that were rejected."}
    </EmptyState>
  );
}

function inDownload({ health }: RunDetail, whole: string): string {
  return health?.isOutputCut ? "The download ends at the server's limit." : `The download has ${whole}.`;
}

/** A stream's first rows, or a relation's first changes. */
export function FirstRows({ run, output: { name } }: RowsProps): ReactElement {
  const offset = usePageOffset(PAGE_SIZE);
  const { data: page, error } = useQuery(
    trpc.runs.output.queryOptions(
      { id: run.id, output: name, offset, limit: PAGE_SIZE },
      { placeholderData: keepPreviousData, refetchInterval: isActive(run) && POLL_INTERVAL_MS },
    ),
  );
  if (!page) return <Pending error={error} />;
  if (page.total === 0) return <NoRows run={run} name={name} />;
  return (
    <>
      <RowsTable
        key={offset}
        label={`Rows of ${name}`}
        columns={columnsIn(run.language, page.columns)}
        rows={page.rows}
        job={run.description}
      />
      <Pager
        pageSize={PAGE_SIZE}
        kept={page.kept}
        total={page.total}
        rest={run.setup.keepOutput ? inDownload(run, "them all") : "This run keeps no more."}
      />
    </>
  );
}

/** What a relation holds now, or held when the run ended. */
export function CurrentRows({ run, output: { name, columns } }: RowsProps): ReactElement {
  const offset = usePageOffset(PAGE_SIZE);
  const { data: page, error } = useQuery(
    trpc.runs.relation.queryOptions(
      { id: run.id, output: name, offset, limit: PAGE_SIZE },
      {
        placeholderData: keepPreviousData,
        refetchInterval: ({ state }) =>
          isActive(run) && POLL_INTERVAL_MS * Math.max(1, Math.ceil((state.data?.total ?? 0) / MAX_FOLLOWED_ROWS)),
      },
    ),
  );
  if (page === undefined) return <Pending error={error} />;
  if (page === null) {
    return (
      <EmptyState title={`The rows of ${name} were not kept`}>
        Its query was removed, or the run was cut short. Its changes are still there.
      </EmptyState>
    );
  }
  if (page.total === 0) return <EmptyState title={`${name} is empty`}>Its changes show what it has held.</EmptyState>;
  const rows = page.rows.map((cells, at) => ({ index: offset + at, cells }));
  return (
    <>
      <RowsTable
        key={offset}
        label={`Current rows of ${name}`}
        columns={columnsIn(run.language, columns)}
        rows={rows}
      />
      <Pager pageSize={PAGE_SIZE} kept={page.kept} total={page.total} rest={inDownload(run, "every change")} />
    </>
  );
}

import { Button, Group, Loader, Text } from "@mantine/core";
import type { TableDescription, TablePage } from "@millrace/shared";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { RunDetail } from "millrace/router";
import { useMemo, type ReactElement } from "react";
import { useSearchParams } from "react-router";
import { trpc } from "../../api/trpc.ts";
import { EmptyState } from "../../common/empty-state.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { countOf, formatCount } from "../../common/format.ts";
import { columnsIn } from "../../common/languages.ts";
import { MAX_FOLLOWED_ROWS, POLL_INTERVAL_MS } from "../runs/polling.ts";
import { WhyLink } from "../why/why-link.tsx";
import { Pending } from "./output-rows.tsx";
import { RowsTable } from "./rows-table.tsx";

const PAGE_SIZE = 100;

interface TableRowsProps {
  run: RunDetail;
  table: TableDescription;
  search: string;
}

export function TableRows({ run, table, search }: TableRowsProps): ReactElement {
  const { name, key, columns } = table;
  const [query, setQuery] = useSearchParams();
  const cursor = query.has("at") ? query.getAll("at") : undefined;
  const isRunning = run.status === "running";
  const {
    data: page,
    error,
    refetch,
    isFetching,
    isPlaceholderData,
  } = useQuery(
    trpc.data.table.queryOptions(
      { runId: run.id, table: name, search, cursor, isBackward: query.has("back"), limit: PAGE_SIZE },
      {
        placeholderData: keepPreviousData,
        refetchInterval: ({ state }) => isRunning && (state.data?.total ?? 0) <= MAX_FOLLOWED_ROWS && POLL_INTERVAL_MS,
      },
    ),
  );
  const { jobId, number, language } = run;
  const rows = useMemo(
    () =>
      page?.rows.map((row, at) => ({
        index: page.offset + at,
        cells: row.cells,
        // No transaction writes the table of a CQL job.
        action:
          language === "typescript" ? (
            <WhyLink run={{ jobId, number }} about={{ table: name, key: row.key }} />
          ) : undefined,
      })),
    [page, name, jobId, number, language],
  );
  if (!page || !rows) return <Pending error={error} />;

  const { offset, matches, total } = page;
  const isAtEnd = offset + rows.length >= matches;
  const turns = [
    { label: "First", isOff: offset === 0 && rows.length > 0 },
    { label: "Previous", isOff: offset === 0, from: page.rows.at(0), isBackward: true },
    { label: "Next", isOff: isAtEnd, from: page.rows.at(-1) },
    { label: "Last", isOff: isAtEnd, isBackward: true },
  ];
  function turn({ from, isBackward }: { from?: TablePage["rows"][number]; isBackward?: boolean }): void {
    const place = from?.cursor.map((part) => ["at", part]) ?? [];
    setQuery(
      new URLSearchParams([
        ["name", name],
        ...(search ? [["search", search]] : []),
        ...place,
        ...(isBackward ? [["back", ""]] : []),
      ]),
    );
  }
  const range = rows.length > 0 ? `${formatCount(offset + 1)}–${formatCount(offset + rows.length)}` : "None";
  return (
    <>
      <ErrorAlert title="The rows could not be loaded again" error={error} />
      {rows.length > 0 ? (
        <RowsTable
          key={query.toString()}
          label={`Rows of ${name}`}
          columns={columnsIn(language, [...key, ...columns])}
          rows={rows}
        />
      ) : (
        <EmptyState title={total === 0 ? `${name} is empty` : "No rows here"}>
          {total === 0 && "Its rows will show here once something writes them."}
          {total > 0 &&
            (matches > 0
              ? "Go back to the first page."
              : "Type the start of a key. Put commas between the fields of a key that has several.")}
        </EmptyState>
      )}
      <Group justify="space-between" px="sm" py={8} mt="auto" style={{ borderTop: "1px solid var(--line-color)" }}>
        <Group gap="xs">
          <Text size="xs" c="dimmed">
            {range} of {matches < total && `${formatCount(matches)} that match, among `}
            {countOf(total, "row")}
          </Text>
          {isPlaceholderData && <Loader size={14} />}
          {isRunning && total > MAX_FOLLOWED_ROWS && (
            <Button variant="subtle" size="compact-xs" loading={isFetching} onClick={() => void refetch()}>
              Refresh
            </Button>
          )}
        </Group>
        {matches > rows.length && (
          <Button.Group>
            {turns.map((each) => (
              <Button key={each.label} variant="default" disabled={each.isOff} onClick={() => turn(each)}>
                {each.label}
              </Button>
            ))}
          </Button.Group>
        )}
      </Group>
    </>
  );
}

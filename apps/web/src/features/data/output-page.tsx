import { SegmentedControl, Table, Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { RunSummary } from "millrace/router";
import type { ReactElement } from "react";
import { useSearchParams } from "react-router";
import { isActive } from "../../api/live.ts";
import { trpc } from "../../api/trpc.ts";
import { EmptyState, ErrorAlert, Loading } from "../../common/empty-state.tsx";
import { formatCount } from "../../common/format.ts";
import { Pager, usePageOffset } from "../../common/pager.tsx";
import { Panel } from "../../common/panel.tsx";
import { useRun } from "../runs/run-layout.tsx";
import { POLL_INTERVAL_MS } from "../runs/use-batches.ts";

const PAGE_SIZE = 100;
const NUMERIC_TYPE = /^(int|bigint|float|decimal)/;

function OutputRows({ run, output }: { run: RunSummary; output: string }): ReactElement {
  const offset = usePageOffset(PAGE_SIZE);
  const { data: page, error } = useQuery(
    trpc.runs.output.queryOptions(
      { id: run.id, output, offset, limit: PAGE_SIZE },
      { placeholderData: keepPreviousData, refetchInterval: isActive(run) && POLL_INTERVAL_MS },
    ),
  );
  if (!page) return error ? <ErrorAlert title="The rows could not be loaded" error={error} /> : <Loading />;
  if (page.total === 0) {
    return (
      <EmptyState title={`No rows in ${output}`}>
        {isActive(run)
          ? "They will show here as the job emits them."
          : "Look at Problems for records that were rejected."}
      </EmptyState>
    );
  }

  const classNames = page.columns.map(({ type }) => (NUMERIC_TYPE.test(type) ? "numeric" : undefined));
  return (
    <>
      <div key={offset} className="scroll-area">
        <Table stickyHeader highlightOnHover aria-label={`Rows of ${output}`} className="data-table">
          <Table.Thead>
            <Table.Tr>
              <Table.Th className="numeric">Row</Table.Th>
              <Table.Th className="numeric">Timestamp</Table.Th>
              {page.columns.map(({ name, type }, index) => (
                <Table.Th key={name} className={classNames[index]}>
                  <Text span inherit fw={600} c="var(--mantine-color-text)">
                    {name}
                  </Text>{" "}
                  {type}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {page.rows.map(({ index, ts, cells }) => (
              <Table.Tr key={index}>
                <Table.Td className="numeric" c="dimmed">
                  {formatCount(index + 1)}
                </Table.Td>
                <Table.Td className="numeric" c="dimmed">
                  {ts}
                </Table.Td>
                {cells.map((cell, column) => (
                  <Table.Td key={column} className={classNames[column]}>
                    {cell ?? (
                      <Text span inherit c="dimmed" fs="italic">
                        null
                      </Text>
                    )}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </div>
      <Pager pageSize={PAGE_SIZE} kept={page.kept} total={page.total} rest="The download has them all." />
    </>
  );
}

export function OutputPage(): ReactElement {
  const run = useRun();
  const [query, setQuery] = useSearchParams();
  const names = run.description?.outputs.map(({ name }) => name) ?? [];
  const output = names.find((name) => name === query.get("name")) ?? names.at(0);
  return (
    <Panel
      title="Output"
      note={names.length === 1 && output}
      className="page-high"
      aside={
        names.length > 1 && (
          <SegmentedControl aria-label="Output" data={names} value={output} onChange={(name) => setQuery({ name })} />
        )
      }
    >
      {output !== undefined ? (
        <OutputRows key={output} run={run} output={output} />
      ) : run.description ? (
        <EmptyState title="This job has no output">End a stream with .output("name") to see its rows here.</EmptyState>
      ) : (
        <EmptyState title="No output">
          {isActive(run) ? "The job is being built." : "The job was not built. Correct it and run it again."}
        </EmptyState>
      )}
    </Panel>
  );
}

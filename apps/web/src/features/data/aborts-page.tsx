import { Badge, Group, Table } from "@mantine/core";
import type { AbortedTransaction } from "@millrace/shared";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { RunDetail } from "millrace/router";
import { useState, type ReactElement } from "react";
import { useSearchParams } from "react-router";
import { isActive } from "../../api/live.ts";
import { trpc } from "../../api/trpc.ts";
import { EmptyState } from "../../common/empty-state.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { eventDate } from "../../common/event-time.ts";
import { countOf, formatCount, truncate } from "../../common/format.ts";
import { Loading } from "../../common/loading.tsx";
import { Pager, usePageOffset } from "../../common/pager.tsx";
import { Panel } from "../../common/panel.tsx";
import { useRun } from "../runs/run-layout.tsx";
import { POLL_INTERVAL_MS } from "../runs/polling.ts";
import { WhyLink } from "../why/why-link.tsx";
import { OrderChoice, SearchField } from "./controls.tsx";
import { RecordLine } from "./record-view.tsx";

const PAGE_SIZE = 50;
const MAX_REASON_LENGTH = 300;

function AbortRow({ run, abort }: { run: RunDetail; abort: AbortedTransaction }): ReactElement {
  const { id, ts, batch, operator, failed, reason, data, isError, event } = abort;
  return (
    <Table.Tr>
      <Table.Td className="numeric quiet">{eventDate(run.description, ts) ?? ts}</Table.Td>
      <Table.Td>
        <span className="quiet">{operator} ›</span> {failed}
      </Table.Td>
      <Table.Td>
        {isError && (
          <Badge color="red" size="sm" mr={6}>
            Error
          </Badge>
        )}
        {truncate(reason, MAX_REASON_LENGTH)}
        {data !== undefined && (
          <div>
            <RecordLine json={data} />
          </div>
        )}
      </Table.Td>
      <Table.Td>
        <RecordLine json={event} />
      </Table.Td>
      <Table.Td>
        <WhyLink run={run} about={{ id, ts, batch }} />
      </Table.Td>
    </Table.Tr>
  );
}

export function AbortsPage(): ReactElement {
  const run = useRun();
  const [query, setQuery] = useSearchParams();
  const [search, order] = [query.get("search") ?? "", query.get("order") ?? "first"];
  const isLatest = order === "latest";
  const offset = usePageOffset(PAGE_SIZE);
  // The latest rows stand still under the pointer, so that a click meets the one that was meant.
  const [isPointedAt, setPointedAt] = useState(false);
  const { data: page, error } = useQuery(
    trpc.data.aborts.queryOptions(
      { runId: run.id, search, isLatest, offset, limit: PAGE_SIZE },
      {
        placeholderData: keepPreviousData,
        refetchInterval: ({ state }) =>
          isActive(run) && !(isLatest ? isPointedAt : state.data?.isFull) && POLL_INTERVAL_MS,
      },
    ),
  );
  const { aborted } = run.totals;
  const isPart = page !== undefined && page.listed > 0 && page.listed < aborted;
  const note = `${isPart ? `the ${order} ${formatCount(page.listed)} of ` : ""}${countOf(aborted, "aborted transaction")}`;
  const controls = (
    <Group gap="sm">
      <SearchField
        label="Search events and reasons"
        value={search}
        onChange={(text) => setQuery({ order, search: text }, { replace: true })}
      />
      <OrderChoice isLatest={isLatest} onChange={(chosen) => setQuery({ order: chosen, search })} />
    </Group>
  );
  return (
    <Panel title="Aborts" note={note} aside={controls} className="data-view">
      <ErrorAlert title="The aborts could not be loaded" error={error} />
      {!page && !error && <Loading />}
      {page?.listed === 0 && (
        <EmptyState title="No transaction has aborted">
          One that calls abort() or throws would show here, and “Why?” would lead to the values that it read.
        </EmptyState>
      )}
      {page && page.listed > 0 && page.matches === 0 && (
        <EmptyState title="No listed abort matches">
          Try other words, or open a retained batch from the monitor.
        </EmptyState>
      )}
      {page && page.matches > 0 && (
        <>
          <div
            key={offset}
            className="scroll-area"
            onPointerEnter={() => setPointedAt(true)}
            onPointerLeave={() => setPointedAt(false)}
          >
            <Table stickyHeader highlightOnHover layout="fixed" aria-label="Aborted transactions">
              <Table.Thead>
                <Table.Tr>
                  <Table.Th w={210} className="numeric">
                    Timestamp
                  </Table.Th>
                  <Table.Th w="15%">Operation</Table.Th>
                  <Table.Th w="19%">Reason</Table.Th>
                  <Table.Th>Event</Table.Th>
                  <Table.Th w={72}>Cause</Table.Th>
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody className="prose-rows">
                {page.aborts.map((abort) => (
                  <AbortRow key={abort.id} run={run} abort={abort} />
                ))}
              </Table.Tbody>
            </Table>
          </div>
          <Pager pageSize={PAGE_SIZE} kept={page.matches} total={page.matches} rest="" />
        </>
      )}
    </Panel>
  );
}

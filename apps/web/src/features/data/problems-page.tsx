import { Alert, Group, SegmentedControl, Table } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { useSearchParams } from "react-router";
import { isActive } from "../../api/live.ts";
import { trpc } from "../../api/trpc.ts";
import { EmptyState } from "../../common/empty-state.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { formatCompact, formatCount } from "../../common/format.ts";
import { Loading } from "../../common/loading.tsx";
import { Pager, usePageOffset } from "../../common/pager.tsx";
import { Panel } from "../../common/panel.tsx";
import { downloadPath } from "../../common/paths.ts";
import { useRun } from "../runs/run-layout.tsx";
import { POLL_INTERVAL_MS } from "../runs/polling.ts";
import { CsvButton, OrderChoice } from "./controls.tsx";
import { ProblemRow } from "./problem-row.tsx";

const PAGE_SIZE = 50;

const KINDS = [
  { kind: "rejected", label: "Rejected", name: "rejected records", total: "rejected" },
  { kind: "late", label: "Late", name: "late events", total: "late" },
  { kind: "error", label: "Errors", name: "errors", total: "errors" },
] as const;

export function ProblemsPage(): ReactElement {
  const run = useRun();
  const [query, setQuery] = useSearchParams();
  const chosen = KINDS.find((each) => each.kind === query.get("kind"));
  const shown = chosen ? [chosen] : KINDS;
  const [kind, order, opened] = [chosen?.kind, query.get("order") ?? "first", query.get("open")];
  const isLatest = order === "latest";
  const offset = usePageOffset(PAGE_SIZE);
  // The latest stand still while one of them is open.
  const refetchInterval = isActive(run) && !(isLatest && opened !== null) && POLL_INTERVAL_MS;
  const polling = { placeholderData: keepPreviousData, refetchInterval };
  const first = useQuery(
    trpc.runs.problems.queryOptions({ id: run.id, kind, offset, limit: PAGE_SIZE }, { ...polling, enabled: !isLatest }),
  );
  const latest = useQuery(trpc.data.latestProblems.queryOptions({ runId: run.id, kind }, polling));
  const { data: page, error } = isLatest ? latest : first;
  const bounded = shown.flatMap((each) => {
    const count = latest.data?.downloadHolds[each.kind];
    return count === undefined ? [] : `${formatCount(count)} ${each.name}`;
  });

  function toggle(at: number): void {
    const { open, ...others } = Object.fromEntries(query);
    setQuery(open === String(at) ? others : { ...others, open: String(at) }, {
      replace: true,
      preventScrollReset: true,
    });
  }

  const kinds = KINDS.map((each) => ({
    value: each.kind,
    label: `${each.label} (${formatCompact(run.totals[each.total])})`,
  }));
  const hasAny = shown.some(({ total }) => run.totals[total] > 0);
  const controls = (
    <Group gap="sm">
      <SegmentedControl<string>
        aria-label="Kind"
        data={[{ value: "all", label: "All" }, ...kinds]}
        value={kind ?? "all"}
        onChange={(value) => setQuery({ kind: value, order })}
      />
      <OrderChoice isLatest={isLatest} onChange={(value) => setQuery({ kind: kind ?? "all", order: value })} />
      <CsvButton href={hasAny ? downloadPath(run.id, "problems", "csv", kind) : null} />
    </Group>
  );
  const from = isLatest ? 0 : offset;
  return (
    <Panel title="Problems" note={isLatest && "newest first"} aside={controls} className="data-view">
      <ErrorAlert title="The problems could not be loaded" error={error} />
      {bounded.length > 0 && (
        <Alert color="yellow" p="xs" radius={0} flex="none">
          The download has reached its bound, and holds the first {bounded.join(" and ")}. Later ones are counted, and
          only the latest are kept.
        </Alert>
      )}
      {!page && !error && <Loading />}
      {page?.problems.length === 0 && (
        <EmptyState title={chosen ? `No ${chosen.name}` : "No problems with any record"}>
          Records that can't be read, late events and errors thrown by the job's code would show here, each with its
          line and cause.
        </EmptyState>
      )}
      {page && page.problems.length > 0 && (
        <div key={from} className="scroll-area">
          <Table stickyHeader layout="fixed" aria-label="Problems">
            <Table.Thead>
              <Table.Tr>
                <Table.Th w={104}>Kind</Table.Th>
                <Table.Th w="11%">In</Table.Th>
                <Table.Th w="18%">Where</Table.Th>
                <Table.Th>Cause</Table.Th>
                <Table.Th>Record</Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody className="prose-rows">
              {page.problems.map((problem, at) => (
                <ProblemRow
                  key={at}
                  problem={problem}
                  run={run}
                  isOpen={opened === String(from + at)}
                  onToggle={() => toggle(from + at)}
                />
              ))}
            </Table.Tbody>
          </Table>
        </div>
      )}
      {!isLatest && first.data && first.data.total > 0 && (
        <Pager
          pageSize={PAGE_SIZE}
          kept={first.data.kept}
          total={first.data.total}
          rest={bounded.length > 0 ? "The download has more." : "The download has them all."}
        />
      )}
    </Panel>
  );
}

import { Anchor, Badge, Table } from "@mantine/core";
import type { Problem } from "@millrace/shared";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { RunDetail } from "millrace/router";
import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import { isActive } from "../../api/live.ts";
import { trpc } from "../../api/trpc.ts";
import { EmptyState, ErrorAlert, Loading } from "../../common/empty-state.tsx";
import { countOf, truncate } from "../../common/format.ts";
import { LANGUAGES } from "../../common/languages.ts";
import { Pager, usePageOffset } from "../../common/pager.tsx";
import { Panel } from "../../common/panel.tsx";
import { editPath } from "../../common/paths.ts";
import { useRun } from "../runs/run-layout.tsx";
import { POLL_INTERVAL_MS } from "../runs/use-batches.ts";

const PAGE_SIZE = 50;
const MAX_RECORD_LENGTH = 400;

const KINDS = {
  rejected: { label: "Rejected", color: "orange" },
  future: { label: "Far future", color: "orange" },
  late: { label: "Late", color: "gray" },
  error: { label: "Error", color: "red" },
};

function describe(
  problem: Problem,
  { jobId, language }: RunDetail,
): { source: string; place: ReactNode; cause: string; record: string } {
  switch (problem.kind) {
    case "rejected": {
      const { input, file, line, field, cause, raw } = problem;
      return {
        source: input,
        place: `${file}, line ${line}`,
        cause: field === null ? cause : `${field}: ${cause}`,
        record: raw,
      };
    }
    case "late":
      return {
        source: problem.input,
        place: `timestamp ${problem.ts}`,
        cause: `Older than ${problem.frontier}, the oldest timestamp that the slack still allowed`,
        record: problem.event,
      };
    case "error": {
      const { operator, location, ts, message, event } = problem;
      const place = location ? (
        <Anchor component={Link} to={editPath(jobId, location)} inherit>
          {LANGUAGES[language].fileName}, line {location.line}
        </Anchor>
      ) : (
        `timestamp ${ts}`
      );
      return { source: operator, place, cause: message, record: event };
    }
  }
}

function ProblemRow({ problem, run }: { problem: Problem; run: RunDetail }): ReactElement {
  const { label, color } = KINDS[problem.kind === "rejected" && problem.isFarFuture ? "future" : problem.kind];
  const { source, place, cause, record } = describe(problem, run);
  return (
    <Table.Tr style={{ verticalAlign: "baseline", overflowWrap: "anywhere" }}>
      <Table.Td>
        <Badge color={color}>{label}</Badge>
      </Table.Td>
      <Table.Td>{source}</Table.Td>
      <Table.Td>{place}</Table.Td>
      <Table.Td>{cause}</Table.Td>
      <Table.Td ff="monospace" style={{ whiteSpace: "pre-wrap" }}>
        {truncate(record, MAX_RECORD_LENGTH)}
      </Table.Td>
    </Table.Tr>
  );
}

export function ProblemsPage(): ReactElement {
  const run = useRun();
  const offset = usePageOffset(PAGE_SIZE);
  const { data: page, error } = useQuery(
    trpc.runs.problems.queryOptions(
      { id: run.id, offset, limit: PAGE_SIZE },
      { placeholderData: keepPreviousData, refetchInterval: isActive(run) && POLL_INTERVAL_MS },
    ),
  );
  const { rejected, late, errors } = run.totals;
  const note = [countOf(rejected, "rejected record"), countOf(late, "late event"), countOf(errors, "error")].join(", ");

  return (
    <Panel title="Problems" note={note} className="page-high">
      <ErrorAlert title="The problems could not be loaded" error={error} />
      {!page && !error && <Loading />}
      {page?.total === 0 && (
        <EmptyState title="No problems with any record">
          Records that can't be read, late events and errors thrown by the job's code would show here, each with its
          line and cause.
        </EmptyState>
      )}
      {page && page.total > 0 && (
        <>
          <div key={offset} className="scroll-area">
            <Table stickyHeader layout="fixed">
              <Table.Thead>
                <Table.Tr>
                  <Table.Th w={104}>Kind</Table.Th>
                  <Table.Th w="11%">In</Table.Th>
                  <Table.Th w="18%">Where</Table.Th>
                  <Table.Th>Cause</Table.Th>
                  <Table.Th>Record</Table.Th>
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {page.problems.map((problem, index) => (
                  <ProblemRow key={index} problem={problem} run={run} />
                ))}
              </Table.Tbody>
            </Table>
          </div>
          <Pager pageSize={PAGE_SIZE} kept={page.kept} total={page.total} rest="The download has them all." />
        </>
      )}
    </Panel>
  );
}

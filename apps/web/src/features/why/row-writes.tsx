import { Table } from "@mantine/core";
import type { RowHistory } from "@millrace/shared";
import type { RunDetail } from "millrace/router";
import type { ReactElement, ReactNode } from "react";
import { formatEventTime } from "../../common/event-time.ts";
import { spaceOut, truncate, unquote } from "../../common/format.ts";
import { RecordLine } from "../data/record-view.tsx";
import { WhyLink } from "./why-link.tsx";

const MAX_KEY_LENGTH = 120;

/** Such as `airports[ORD]`. */
export function rowName({ table, key }: Pick<RowHistory, "table" | "key">): string {
  return `${table}[${truncate(key.startsWith("[") ? spaceOut(key.slice(1, -1)) : unquote(key), MAX_KEY_LENGTH)}]`;
}

function endingOf({ writes, end }: RowHistory): string | null {
  const isEmpty = writes.length === 0;
  switch (end) {
    case "enough":
      return isEmpty ? "No transaction wrote it within the window." : null;
    case "limit":
      return `These are its last ${writes.length} writes. Ask the oldest why to go further back.`;
    case "start":
      return isEmpty
        ? "No earlier transaction changed it: it was as the table started."
        : "No earlier transaction changed it.";
    case "unknown":
      return isEmpty ? "Its last writer can't be known." : "Earlier writers can't be known.";
  }
}

interface RowWritesProps {
  run: RunDetail;
  rows: RowHistory[];
  /** False if the title has named the one row. */
  namesRows: boolean;
}

function History({ run, row, namesRows }: Omit<RowWritesProps, "rows"> & { row: RowHistory }): ReactElement {
  const ending = endingOf(row);
  const nameCell = (at: number): ReactNode => namesRows && <Table.Td fw={500}>{at === 0 && rowName(row)}</Table.Td>;
  return (
    <Table.Tbody className="prose-rows">
      {row.writes.map(({ id, ts, batch, operator, operation, event, before, after }, at) => (
        <Table.Tr key={id}>
          {nameCell(at)}
          <Table.Td>
            <span className="quiet">{operator} ›</span> {operation}
            <div className="quiet">{formatEventTime(run.description, ts)}</div>
          </Table.Td>
          <Table.Td>
            <RecordLine json={event} />
          </Table.Td>
          <Table.Td>
            <RecordLine json={before} />
          </Table.Td>
          <Table.Td>
            <RecordLine json={after} />
          </Table.Td>
          <Table.Td>
            <WhyLink run={run} about={{ id, ts, batch }} />
          </Table.Td>
        </Table.Tr>
      ))}
      {ending && (
        <Table.Tr>
          {nameCell(row.writes.length)}
          <Table.Td colSpan={5} className="quiet">
            {ending}
          </Table.Td>
        </Table.Tr>
      )}
    </Table.Tbody>
  );
}

/** The transactions that wrote some rows, each of which can be asked about in turn. */
export function RowWrites({ run, rows, namesRows }: RowWritesProps): ReactElement {
  return (
    <Table layout="fixed" aria-label="Earlier writes" className="row-writes">
      <Table.Thead>
        <Table.Tr>
          {namesRows && <Table.Th w="16%">Row</Table.Th>}
          <Table.Th w={208}>Written by</Table.Th>
          <Table.Th>Its event</Table.Th>
          <Table.Th w={namesRows ? "14%" : "20%"}>From</Table.Th>
          <Table.Th w={namesRows ? "14%" : "20%"}>To</Table.Th>
          <Table.Th w={72}>Cause</Table.Th>
        </Table.Tr>
      </Table.Thead>
      {rows.map((row) => (
        <History key={`${row.table} ${row.key}`} run={run} row={row} namesRows={namesRows} />
      ))}
    </Table>
  );
}

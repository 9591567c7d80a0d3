import { Table, Text } from "@mantine/core";
import type { ColumnDescription } from "@millrace/shared";
import type { OutputRow } from "millrace/router";
import type { ReactElement } from "react";
import { formatCount } from "../../common/format.ts";

const NUMERIC_TYPE = /^(u?(tiny|small|big|huge)?int(eger)?\b|float|double|decimal)/i;

interface RowsTableProps {
  label: string;
  columns: ColumnDescription[];
  /** A timestamp and a change are shown if the rows have them. */
  rows: (Pick<OutputRow, "index" | "cells"> & Partial<OutputRow>)[];
}

export function RowsTable({ label, columns, rows }: RowsTableProps): ReactElement {
  const classNames = columns.map(({ type }) => (NUMERIC_TYPE.test(type) ? "numeric" : undefined));
  return (
    <div className="scroll-area">
      <Table stickyHeader highlightOnHover aria-label={label} className="data-table">
        <Table.Thead>
          <Table.Tr>
            <Table.Th className="numeric">Row</Table.Th>
            {rows.at(0)?.ts !== undefined && <Table.Th className="numeric">Timestamp</Table.Th>}
            {rows.at(0)?.diff !== undefined && <Table.Th>Change</Table.Th>}
            {columns.map(({ name, type }, index) => (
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
          {rows.map(({ index, ts, diff, cells }) => (
            <Table.Tr key={index} data-diff={diff}>
              <Table.Td className="numeric" c="dimmed">
                {formatCount(index + 1)}
              </Table.Td>
              {ts !== undefined && (
                <Table.Td className="numeric" c="dimmed">
                  {ts}
                </Table.Td>
              )}
              {diff !== undefined && <Table.Td>{diff > 0 ? "+ insert" : "− delete"}</Table.Td>}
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
  );
}

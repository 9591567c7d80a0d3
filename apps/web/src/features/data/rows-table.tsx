import { Table, Text } from "@mantine/core";
import type { ColumnDescription, JobDescription } from "@millrace/shared";
import type { OutputRow } from "millrace/router";
import { Fragment, memo, type ReactElement, type ReactNode } from "react";
import { eventDate } from "../../common/event-time.ts";
import { countOf, formatCount } from "../../common/format.ts";
import "./data.css";

const NUMERIC_TYPE = /^(u?(tiny|small|big|huge)?int(eger)?\b|float|double|decimal)/i;

/** A timestamp, a change and an action are shown if the rows have them. */
type Row = Pick<OutputRow, "index" | "cells"> & Partial<OutputRow> & { action?: ReactNode };

interface RowsTableProps {
  label: string;
  columns: ColumnDescription[];
  /** Where their indexes fall by more than one, a line says how many were skipped. */
  rows: Row[];
  /** Tells whether timestamps are dates. */
  job?: JobDescription | null;
}

function classOf({ type }: ColumnDescription): string | undefined {
  return NUMERIC_TYPE.test(type) ? "numeric" : undefined;
}

/** `classNames` is joined by commas, so that a row that stays in a live feed isn't drawn again. */
const BodyRow = memo(function BodyRow({
  row,
  time,
  classNames,
}: {
  row: Row;
  time?: string | number;
  classNames: string;
}): ReactElement {
  const { index, diff, cells, action } = row;
  const classes = classNames.split(",");
  return (
    <tr data-diff={diff}>
      <td className="numeric quiet">{formatCount(index + 1)}</td>
      {time !== undefined && <td className="numeric quiet">{time}</td>}
      {diff !== undefined && <td>{diff > 0 ? "+ insert" : "− delete"}</td>}
      {cells.map((cell, column) => (
        <td key={column} className={classes[column]}>
          {cell ?? <i className="quiet">null</i>}
        </td>
      ))}
      {action !== undefined && <td>{action}</td>}
    </tr>
  );
});

export function RowsTable({ label, columns, rows, job = null }: RowsTableProps): ReactElement {
  const classNames = columns.map(classOf).join();
  const first = rows.at(0);
  const width = 1 + columns.length + [first?.ts, first?.diff].filter((part) => part !== undefined).length;
  return (
    <div className="scroll-area" role="group" aria-label={label} tabIndex={0}>
      <Table stickyHeader aria-label={label} className="data-table">
        <Table.Thead>
          <Table.Tr>
            <Table.Th className="numeric">Row</Table.Th>
            {first?.ts !== undefined && <Table.Th className="numeric">Timestamp</Table.Th>}
            {first?.diff !== undefined && <Table.Th>Change</Table.Th>}
            {columns.map((column, at) => (
              <Table.Th key={at} className={classOf(column)}>
                <Text span inherit fw={600} c="var(--mantine-color-text)">
                  {column.name}
                </Text>{" "}
                {column.type}
              </Table.Th>
            ))}
            {first?.action !== undefined && <Table.Th>History</Table.Th>}
          </Table.Tr>
        </Table.Thead>
        <tbody className="plain-rows">
          {rows.map((row, at) => {
            const skipped = at > 0 ? rows[at - 1].index - row.index - 1 : 0;
            const time = row.ts === undefined ? undefined : (eventDate(job, row.ts) ?? row.ts);
            return (
              <Fragment key={row.index}>
                {skipped > 0 && (
                  <tr className="skipped">
                    <td colSpan={width}>{countOf(skipped, "row")} skipped</td>
                  </tr>
                )}
                <BodyRow row={row} time={time} classNames={classNames} />
              </Fragment>
            );
          })}
        </tbody>
      </Table>
    </div>
  );
}

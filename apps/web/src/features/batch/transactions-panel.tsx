import { Anchor, Table } from "@mantine/core";
import type { GraphPart } from "@millrace/shared";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { spaceOut, truncate } from "../../common/format.ts";
import { Panel } from "../../common/panel.tsx";
import { useRun } from "../runs/run-layout.tsx";
import { WhyLink } from "../why/why-link.tsx";
import { usePartNavigation } from "./graph/use-part.ts";
import { outcomeText, transactionNumber } from "./names.ts";

const MAX_EVENT_LENGTH = 240;

/** The part's transactions, those without operations included. */
export function TransactionsPanel({ batch, part }: { batch: number; part: GraphPart }): ReactNode {
  const run = useRun();
  const { view, searchFor } = usePartNavigation();
  const rows = Object.entries(part.transactions).map(([index, transaction]) => ({
    ...transaction,
    index: Number(index),
  }));
  if (rows.length === 0) return null;
  const chosen =
    part.vertices.find(({ id }) => id === view.selected)?.transaction ??
    (view.focus.kind === "around" ? view.focus.transaction : null);
  return (
    <Panel title="Transactions" note="of the part that is shown">
      <div className="scroll-area" style={{ maxHeight: 300 }}>
        <Table stickyHeader>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Number</Table.Th>
              <Table.Th>Operator</Table.Th>
              <Table.Th>Event</Table.Th>
              <Table.Th colSpan={2}>Outcome</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map(({ index, ...transaction }) => (
              <Table.Tr key={index} data-chosen={index === chosen || undefined}>
                <Table.Td>
                  <Anchor component={Link} to={{ search: searchFor({ kind: "around", transaction: index }) }} inherit>
                    {transactionNumber(index)}
                  </Anchor>
                </Table.Td>
                <Table.Td>{transaction.operator}</Table.Td>
                <Table.Td className="batch-event">{truncate(spaceOut(transaction.event), MAX_EVENT_LENGTH)}</Table.Td>
                <Table.Td c={transaction.committed || transaction.skipped ? undefined : "red"}>
                  {outcomeText(transaction)}
                </Table.Td>
                <Table.Td ta="right">
                  {transaction.skipped === null && <WhyLink run={run} about={{ batch, index }} />}
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </div>
    </Panel>
  );
}

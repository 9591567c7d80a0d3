import { Badge, Table } from "@mantine/core";
import type { ExplainedOperation, ExplainedTransaction } from "@millrace/shared";
import type { ReactElement } from "react";
import { formatCount, NO_VALUE, spaceOut, truncate } from "../../common/format.ts";
import { Panel } from "../../common/panel.tsx";
import { RecordLine } from "../data/record-view.tsx";
import { rowName } from "./row-writes.tsx";

const MAX_RESULT_LENGTH = 200;

const STATES: Record<ExplainedOperation["state"], { label: string; color: string }> = {
  done: { label: "Done", color: "teal" },
  failed: { label: "Failed", color: "red" },
  undone: { label: "Undone", color: "gray" },
  skipped: { label: "Skipped", color: "gray" },
  unreached: { label: "Not reached", color: "gray" },
};

function OperationRow({ operation }: { operation: ExplainedOperation }): ReactElement {
  const { label, kind, table, key, state, before, after, result } = operation;
  const hasRow = table !== null && key !== null;
  const hasSeen = hasRow && state !== "skipped" && state !== "unreached";
  const hasWritten = hasSeen && state === "done" && kind !== "read" && kind !== "window";
  return (
    <Table.Tr>
      <Table.Td>
        {label} <span className="quiet">{kind}</span>
      </Table.Td>
      <Table.Td>{hasRow ? rowName({ table, key }) : (table ?? NO_VALUE)}</Table.Td>
      <Table.Td>{hasSeen ? <RecordLine json={before} /> : NO_VALUE}</Table.Td>
      <Table.Td>{hasWritten ? <RecordLine json={after} /> : NO_VALUE}</Table.Td>
      <Table.Td>{result === null ? NO_VALUE : truncate(spaceOut(result), MAX_RESULT_LENGTH)}</Table.Td>
      <Table.Td>
        <Badge color={STATES[state].color}>{STATES[state].label}</Badge>
      </Table.Td>
    </Table.Tr>
  );
}

export function OperationsPanel({
  transaction: { operations, unlisted },
}: {
  transaction: ExplainedTransaction;
}): ReactElement {
  const note = unlisted > 0 && `${operations.length} of ${formatCount(operations.length + unlisted)} operations`;
  return (
    <Panel title="What it read and wrote" note={note}>
      <Table layout="fixed">
        <Table.Thead>
          <Table.Tr>
            <Table.Th w="16%">Operation</Table.Th>
            <Table.Th w={208}>Row</Table.Th>
            <Table.Th>Read</Table.Th>
            <Table.Th>Wrote</Table.Th>
            <Table.Th w="13%">Result</Table.Th>
            <Table.Th w={124}>Outcome</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody className="prose-rows">
          {operations.map((operation, at) => (
            <OperationRow key={at} operation={operation} />
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}

import { Badge, Table, Text } from "@mantine/core";
import type { SinkStatus } from "@millrace/shared";
import type { RunSummary } from "millrace/router";
import type { ReactElement } from "react";
import { isActive } from "../../api/live.ts";
import { formatBytes, formatCount, formatDateTime } from "../../common/format.ts";
import { Panel } from "../../common/panel.tsx";
import { SinkActions } from "./sink-actions.tsx";

const STATES: Record<SinkStatus["state"], [label: string, color: string]> = {
  connecting: ["Connecting", "blue"],
  delivering: ["Delivering", "blue"],
  idle: ["Up to date", "teal"],
  retrying: ["Retrying", "orange"],
  closed: ["Closed", "gray"],
};

function SinkRow({ run, sink }: { run: RunSummary; sink: SinkStatus }): ReactElement {
  const { name, label, state, position, lag, waitingBytes, isBlocking, deadLetters, lastError } = sink;
  const [text, color] = !isActive(run) ? STATES.closed : isBlocking ? ["Blocking", "red"] : STATES[state];
  return (
    <Table.Tr style={{ verticalAlign: "baseline", overflowWrap: "anywhere" }}>
      <Table.Td>
        <b>{name}</b>{" "}
        <Text span inherit c="dimmed">
          {label}
        </Text>
        {lastError && (
          <Text inherit c={state === "retrying" ? "orange" : "dimmed"}>
            {state !== "retrying" && `Last failed ${formatDateTime(lastError.atMs)}: `}
            {lastError.message}
          </Text>
        )}
      </Table.Td>
      <Table.Td>
        <Badge color={color}>{text}</Badge>
      </Table.Td>
      <Table.Td className="numeric">{formatCount(position)}</Table.Td>
      <Table.Td className="numeric" title={`${formatBytes(waitingBytes)} on disk`}>
        {formatCount(lag)}
      </Table.Td>
      <Table.Td className="numeric">{formatCount(deadLetters)}</Table.Td>
      <Table.Td style={{ verticalAlign: "top" }}>
        <SinkActions run={run} sink={sink} />
      </Table.Td>
    </Table.Tr>
  );
}

export function SinksPanel({ run, sinks }: { run: RunSummary; sinks: SinkStatus[] }): ReactElement {
  return (
    <Panel title="Sinks">
      {sinks.length === 0 ? (
        <Text size="xs" c="dimmed" px="sm" pb="sm">
          None. To deliver output to a file, a database, a broker or a webhook, add a sink when you run or redeploy the
          job.
        </Text>
      ) : (
        <Table layout="fixed">
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Sink</Table.Th>
              <Table.Th w={104}>State</Table.Th>
              <Table.Th w={100} className="numeric" title="The next row to deliver, counting from 0">
                Position
              </Table.Th>
              <Table.Th w={100} className="numeric" title="Rows that wait on disk">
                Waiting
              </Table.Th>
              <Table.Th w={102} className="numeric">
                Dead letters
              </Table.Th>
              <Table.Td w={48} />
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {sinks.map((sink) => (
              <SinkRow key={sink.name} run={run} sink={sink} />
            ))}
          </Table.Tbody>
        </Table>
      )}
    </Panel>
  );
}

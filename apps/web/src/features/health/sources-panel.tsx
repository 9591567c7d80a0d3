import { Badge, Table, Text } from "@mantine/core";
import type { SourceStatus } from "@millrace/shared";
import type { RunDetail, RunFlow, RunSummary } from "millrace/router";
import type { ReactElement } from "react";
import { isActive } from "../../api/live.ts";
import { formatCount, formatRate, NO_VALUE } from "../../common/format.ts";
import { Panel } from "../../common/panel.tsx";
import { lagText, sourceFlowOf } from "./glances.ts";

/** A stream's time needn't be a date, and from 1973 on it very likely is. */
const FIRST_DATE_MS = 1e11;

function formatTime(time: number | null): string {
  if (time === null) return NO_VALUE;
  const date = new Date(time);
  return time >= FIRST_DATE_MS && date.getTime() ? date.toISOString().replace("T", " ") : formatCount(time);
}

function stateOf(run: RunSummary, { hasEnded, trouble }: SourceStatus): [label: string, color: string] {
  if (!isActive(run) && run.status !== "finished") return ["Closed", "gray"];
  if (hasEnded) return ["Ended", "gray"];
  if (trouble) return ["Retrying", "orange"];
  return run.status === "running" ? ["Reading", "blue"] : ["Waiting", "gray"];
}

interface SourcesPanelProps {
  run: RunDetail;
  sources: SourceStatus[];
  figures: RunFlow | undefined;
}

export function SourcesPanel({ run, sources, figures }: SourcesPanelProps): ReactElement {
  return (
    <Panel title="Sources">
      <Table layout="fixed">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Stream</Table.Th>
            <Table.Th w={96}>State</Table.Th>
            <Table.Th w={72} className="numeric" title="Events a second">
              Rate
            </Table.Th>
            <Table.Th
              w={116}
              className="numeric"
              title="Records that wait at the source, if it tells, or how late a paced generator is"
            >
              Lag
            </Table.Th>
            <Table.Th
              w={80}
              className="numeric"
              title="Records that have been read, and wait for the log or for room in the job"
            >
              Queued
            </Table.Th>
            <Table.Th w={204} className="numeric" title="Earlier events are late">
              Stream time
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {sources.map((source) => {
            const [state, color] = stateOf(run, source);
            const flow = sourceFlowOf(run, figures, source.stream);
            return (
              <Table.Tr key={source.stream} style={{ verticalAlign: "baseline", overflowWrap: "anywhere" }}>
                <Table.Td>
                  <b>{source.stream}</b>{" "}
                  <Text span inherit c="dimmed">
                    {source.label}
                  </Text>
                  {source.trouble && (
                    <Text inherit c="orange">
                      {source.trouble}
                    </Text>
                  )}
                </Table.Td>
                <Table.Td>
                  <Badge color={color}>{state}</Badge>
                </Table.Td>
                <Table.Td className="numeric">{flow ? formatRate(flow.outPerSecond ?? 0) : NO_VALUE}</Table.Td>
                <Table.Td className="numeric">{lagText(source.backlog, flow?.delayMs ?? null) ?? NO_VALUE}</Table.Td>
                <Table.Td className="numeric">{formatCount(source.waiting)}</Table.Td>
                <Table.Td className="numeric">{formatTime(source.time)}</Table.Td>
              </Table.Tr>
            );
          })}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}

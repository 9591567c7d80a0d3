import { Anchor, Table } from "@mantine/core";
import type { FlinkRun } from "millrace/router";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { refresh } from "../../api/live.ts";
import { client, trpc } from "../../api/trpc.ts";
import { ConfirmDelete } from "../../common/confirm-delete.tsx";
import { figureText, formatDateTime } from "../../common/format.ts";
import { Panel } from "../../common/panel.tsx";
import { flinkRunPath } from "./flink-runs.ts";
import { PhaseBadge } from "./phase-badge.tsx";

export function FlinkRunList({ runs }: { runs: FlinkRun[] }): ReactElement {
  return (
    <Panel title="On Flink" m="sm">
      <Table highlightOnHover aria-label="Runs on Flink">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Run</Table.Th>
            <Table.Th>Cluster</Table.Th>
            <Table.Th>Status</Table.Th>
            <Table.Th className="numeric">Events</Table.Th>
            <Table.Th className="numeric">Output rows</Table.Th>
            <Table.Th className="numeric">Started</Table.Th>
            <Table.Td w={48} />
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {runs.map((run) => (
            <Table.Tr key={run.id}>
              <Table.Td>
                <Anchor component={Link} to={flinkRunPath(run)} inherit fw={500}>
                  Flink run {run.number}
                </Anchor>
              </Table.Td>
              <Table.Td>{run.setup.address}</Table.Td>
              <Table.Td>
                <PhaseBadge run={run} />
              </Table.Td>
              <Table.Td className="numeric">{figureText(run.staged?.events)}</Table.Td>
              <Table.Td className="numeric">{figureText(run.outputRows)}</Table.Td>
              <Table.Td className="numeric" c="dimmed">
                {formatDateTime(run.startedAt)}
              </Table.Td>
              <Table.Td>
                <ConfirmDelete
                  name={`Flink run ${run.number}`}
                  consequence="It will be cancelled if it is still going, and its output deleted for good."
                  onDelete={() =>
                    client.flink.delete.mutate({ id: run.id }).then(() => refresh(trpc.flink.list.queryKey()))
                  }
                />
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}

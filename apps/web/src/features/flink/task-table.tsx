import { Table } from "@mantine/core";
import type { FlinkTask } from "@millrace/shared";
import type { ReactElement } from "react";
import { formatCount } from "../../common/format.ts";
import { Panel } from "../../common/panel.tsx";

export function TaskTable({ tasks }: { tasks: FlinkTask[] }): ReactElement {
  return (
    <Panel title="Tasks">
      <Table aria-label="Tasks" layout="fixed">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Operators</Table.Th>
            <Table.Th w={110}>State</Table.Th>
            {["Parallelism", "Records in", "Records out"].map((heading) => (
              <Table.Th key={heading} w={110} className="numeric">
                {heading}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {tasks.map(({ name, state, parallelism, recordsIn, recordsOut }, at) => (
            <Table.Tr key={at}>
              <Table.Td title={name} style={{ overflow: "hidden", textOverflow: "ellipsis", whiteSpace: "nowrap" }}>
                {name}
              </Table.Td>
              <Table.Td tt="capitalize">{state.toLowerCase()}</Table.Td>
              {[parallelism, recordsIn, recordsOut].map((figure, place) => (
                <Table.Td key={place} className="numeric">
                  {formatCount(figure)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}

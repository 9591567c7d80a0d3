import { Table, Text, UnstyledButton } from "@mantine/core";
import type { OperatorMetrics } from "@millrace/shared";
import { IconArrowDown } from "@tabler/icons-react";
import { useState, type ReactElement } from "react";
import { Panel } from "../../common/panel.tsx";
import { OPERATOR_FIGURES } from "./operator-figures.ts";

interface OperatorTableProps {
  operators: OperatorMetrics[];
  /** The query whose operators alone are listed. */
  focus: string | null;
}

export function OperatorTable({ operators, focus }: OperatorTableProps): ReactElement {
  const [sortedBy, setSortedBy] = useState<(typeof OPERATOR_FIGURES)[number] | null>(null);
  const listed = operators.filter(({ queries }) => focus === null || queries.includes(focus));
  if (sortedBy) listed.sort((a, b) => sortedBy.of(b) - sortedBy.of(a));
  return (
    <Panel
      title="Query operators"
      note={focus === null ? String(listed.length) : `${listed.length} of ${operators.length}, those of ${focus}`}
      mah={440}
    >
      <div className="scroll-area">
        <Table stickyHeader highlightOnHover horizontalSpacing={10}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Operator</Table.Th>
              <Table.Th>For</Table.Th>
              {OPERATOR_FIGURES.map((figure) => (
                <Table.Th
                  key={figure.label}
                  visibleFrom={figure.visibleFrom}
                  className="numeric"
                  aria-sort={figure === sortedBy ? "descending" : undefined}
                >
                  <UnstyledButton
                    fz="inherit"
                    title={figure.hint}
                    onClick={() => setSortedBy(figure === sortedBy ? null : figure)}
                  >
                    {figure === sortedBy && <IconArrowDown size={11} />} {figure.label}
                  </UnstyledButton>
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {listed.map((operator) => (
              <Table.Tr key={operator.id}>
                <Table.Td w="40%" maw={0} title={operator.label}>
                  <Text inherit truncate>
                    {operator.label}
                  </Text>
                </Table.Td>
                <Table.Td c="dimmed" maw={110} title={operator.queries.join(", ")}>
                  <Text inherit truncate>
                    {operator.queries.length === 1 ? operator.queries[0] : `${operator.queries.length} queries`}
                  </Text>
                </Table.Td>
                {OPERATOR_FIGURES.map(({ label, of, format, visibleFrom }) => (
                  <Table.Td
                    key={label}
                    visibleFrom={visibleFrom}
                    className="numeric"
                    c={of(operator) === 0 ? "dimmed" : undefined}
                  >
                    {format(of(operator))}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </div>
    </Panel>
  );
}

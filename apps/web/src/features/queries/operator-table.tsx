import { Badge, Group, Table, Text, UnstyledButton } from "@mantine/core";
import { IconArrowDown } from "@tabler/icons-react";
import { memo, useState, type ReactElement } from "react";
import { Panel } from "../../common/panel.tsx";
import { OPERATOR_FIGURES, type ListedOperator, type OperatorFigure } from "./operator-figures.ts";

/** A large plan has hundreds, and each would be drawn again every second. */
const FIRST_OPERATORS = 12;

interface OperatorTableProps {
  operators: ListedOperator[];
  /** The query whose operators alone are listed. */
  focus: string | null;
  bottleneckIds: string[];
  chosenId: string | null;
  onChoose: (id: string) => void;
}

const Cell = memo(function Cell({ figure, text, isZero }: { figure: OperatorFigure; text: string; isZero: boolean }) {
  return (
    <Table.Td visibleFrom={figure.visibleFrom} className="numeric" c={isZero ? "dimmed" : undefined}>
      {text}
    </Table.Td>
  );
});

export function OperatorTable({
  operators,
  focus,
  bottleneckIds,
  chosenId,
  onChoose,
}: OperatorTableProps): ReactElement {
  const [sortedBy, setSortedBy] = useState<OperatorFigure | null>(null);
  const [showsAll, setShowsAll] = useState(false);
  const listed = operators.filter(({ queries }) => focus === null || queries.includes(focus));
  const isLong = listed.length > FIRST_OPERATORS;
  if (sortedBy) listed.sort((a, b) => sortedBy.of(b) - sortedBy.of(a));
  // The time since the start changes its order slowly, so rows don't jump from under the pointer.
  else if (isLong) listed.sort((a, b) => b.busyMs - a.busyMs);
  const count = focus === null ? String(listed.length) : `${listed.length} of ${operators.length}, those of ${focus}`;
  return (
    <Panel
      title="Query operators"
      note={isLong && !sortedBy ? `${count}, the costliest first` : count}
      aside={
        isLong && (
          <UnstyledButton fz="xs" c="var(--mantine-color-anchor)" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? `Show the first ${FIRST_OPERATORS}` : "Show all"}
          </UnstyledButton>
        )
      }
      mah={440}
    >
      <div className="scroll-area">
        <Table stickyHeader highlightOnHover horizontalSpacing={8} layout="fixed">
          <Table.Thead>
            <Table.Tr>
              <Table.Th pl="sm">Operator</Table.Th>
              <Table.Th w={90}>For</Table.Th>
              {OPERATOR_FIGURES.map((figure) => (
                <Table.Th
                  key={figure.label}
                  w={figure.widthPx}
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
            {listed.slice(0, showsAll ? undefined : FIRST_OPERATORS).map((operator) => (
              <Table.Tr key={operator.id} data-chosen={operator.id === chosenId || undefined}>
                <Table.Td pl="sm" title={operator.label}>
                  <Group gap={6} wrap="nowrap">
                    <UnstyledButton fz="inherit" miw={0} onClick={() => onChoose(operator.id)}>
                      <Text inherit truncate span display="block">
                        {operator.label}
                      </Text>
                    </UnstyledButton>
                    {bottleneckIds.includes(operator.id) && (
                      <Badge color="orange" size="xs" flex="none">
                        Bottleneck
                      </Badge>
                    )}
                  </Group>
                </Table.Td>
                <Table.Td c="dimmed" title={operator.queries.join(", ")}>
                  <Text inherit truncate>
                    {operator.queries.length === 1 ? operator.queries[0] : `${operator.queries.length} queries`}
                  </Text>
                </Table.Td>
                {OPERATOR_FIGURES.map((figure) => {
                  const value = figure.of(operator);
                  return <Cell key={figure.label} figure={figure} text={figure.format(value)} isZero={value === 0} />;
                })}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </div>
    </Panel>
  );
}

import { Anchor, Box, Group, Table, Text } from "@mantine/core";
import type { GraphStatistics } from "@millrace/shared";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { formatCount, formatNumber, formatShare } from "../../common/format.ts";
import { Swatch } from "../../common/legend.tsx";
import { DEPENDENCIES } from "../../common/palette.ts";
import { Panel } from "../../common/panel.tsx";
import { FactList } from "../../common/stats.tsx";
import { usePartNavigation } from "./graph/use-part.ts";
import { keyName } from "./names.ts";

interface StatisticsProps {
  statistics: GraphStatistics;
}

export function DependenciesPanel({
  statistics,
  transactions,
}: StatisticsProps & { transactions: number }): ReactElement {
  const { td, ld, pd } = statistics.dependencies;
  return (
    <Panel title="Dependencies" note="whole batch">
      <Table horizontalSpacing={6} mx={6} w="calc(100% - 12px)">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Kind</Table.Th>
            <Table.Th className="numeric">Edges</Table.Th>
            <Table.Th className="numeric">Share</Table.Th>
            <Table.Th className="numeric" title="Edges for each transaction">
              Per txn
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {DEPENDENCIES.map(({ kind, label, name, meaning, color, line }) => (
            <Table.Tr key={kind} title={`${name}: ${meaning.toLowerCase()}`}>
              <Table.Td>
                <Group gap={6} wrap="nowrap">
                  <Swatch color={color} line={line} />
                  {label}
                </Group>
              </Table.Td>
              <Table.Td className="numeric">{formatCount(statistics.dependencies[kind])}</Table.Td>
              <Table.Td className="numeric">{formatShare(statistics.dependencies[kind], td + ld + pd)}</Table.Td>
              <Table.Td className="numeric">
                {(statistics.dependencies[kind] / Math.max(1, transactions)).toFixed(2)}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}

export function ParallelismPanel({ statistics }: StatisticsProps): ReactElement {
  const facts = [
    { label: "Operations", value: formatCount(statistics.operations) },
    {
      label: "On the critical path",
      value: formatCount(statistics.criticalPath),
      hint: "The longest path of edges that order execution",
    },
    {
      label: "Speed-up it allows",
      value: `${formatNumber(statistics.maxSpeedup)}×`,
      hint: "The most that any number of threads could gain",
    },
  ];
  return (
    <Panel title="Parallelism">
      <Box px="sm" pb="sm">
        <FactList facts={facts} />
      </Box>
    </Panel>
  );
}

export function HotKeysPanel({ statistics, linked }: StatisticsProps & { linked: boolean }): ReactElement {
  const { searchFor } = usePartNavigation();
  return (
    <Panel title="Hottest keys" note="operations" flex={1}>
      {statistics.hottestKeys.length === 0 && (
        <Text size="xs" c="dimmed" px="sm" pb="sm">
          This batch touched no key.
        </Text>
      )}
      <Table>
        <Table.Tbody>
          {statistics.hottestKeys.map(({ table, key, operations }) => {
            const name = keyName({ table, key });
            const search = searchFor({ kind: "key", table, key });
            return (
              <Table.Tr key={search}>
                <Table.Td style={{ overflowWrap: "anywhere" }}>
                  {linked ? (
                    <Anchor component={Link} to={{ search }} preventScrollReset inherit>
                      {name}
                    </Anchor>
                  ) : (
                    name
                  )}
                </Table.Td>
                <Table.Td className="numeric">{formatCount(operations)}</Table.Td>
                <Table.Td className="numeric" c="dimmed">
                  {formatShare(operations, statistics.operations)}
                </Table.Td>
              </Table.Tr>
            );
          })}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}

import { Box, Group, Text } from "@mantine/core";
import type { BatchRecord } from "@millrace/shared";
import { FIXED_STRATEGIES, type FixedStrategy } from "@millrace/shared/strategies";
import type { ReactElement } from "react";
import { formatCount } from "../../common/format.ts";
import { Legend } from "../../common/legend.tsx";
import { PLOT_INSET_PX } from "./batch-chart.tsx";

interface Stretch {
  strategy: FixedStrategy;
  firstId: number;
  lastId: number;
  slots: number;
}

/** Fifteen colours can't all be told apart, so a stretch is also labelled, and neighbours differ in lightness. */
function strategyColor(strategy: FixedStrategy): string {
  const index = FIXED_STRATEGIES.indexOf(strategy);
  return strategy === "serial" ? "#ced4da" : `oklch(${index % 2 ? 0.86 : 0.74} 0.09 ${(index * 137 + 110) % 360})`;
}

function toStretches(records: readonly BatchRecord[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const { id, strategy } of records) {
    const last = stretches.at(-1);
    if (last?.strategy === strategy) Object.assign(last, { lastId: id, slots: last.slots + 1 });
    else stretches.push({ strategy, firstId: id, lastId: id, slots: 1 });
  }
  return stretches;
}

/** Lines up under a `BatchChart` of the same records. */
export function StrategyBand({ records }: { records: readonly BatchRecord[] }): ReactElement {
  const stretches = toStretches(records);
  const strategies = [...new Set(stretches.map(({ strategy }) => strategy))];
  return (
    <Box pl={PLOT_INSET_PX.left} pr={PLOT_INSET_PX.right} pb={8}>
      <Group
        role="list"
        aria-label="Strategy of each batch"
        gap={0}
        wrap="nowrap"
        mb={6}
        bdrs={3}
        style={{ overflow: "hidden" }}
      >
        {stretches.map(({ strategy, firstId, lastId, slots }) => {
          const label = `${strategy}: batches ${formatCount(firstId)} to ${formatCount(lastId)}`;
          return (
            <Text
              key={firstId}
              role="listitem"
              title={label}
              aria-label={label}
              flex={`${slots} 1 0`}
              miw={0}
              h={18}
              lh="18px"
              fz={11}
              ta="center"
              c="#1f2328"
              bg={strategyColor(strategy)}
              truncate
            >
              {slots / records.length > strategy.length / 110 && strategy}
            </Text>
          );
        })}
      </Group>
      <Group gap="sm" wrap="nowrap" align="start">
        <Text size="xs" c="dimmed">
          Strategy:
        </Text>
        <Legend items={strategies.map((strategy) => ({ label: strategy, color: strategyColor(strategy) }))} />
      </Group>
    </Box>
  );
}

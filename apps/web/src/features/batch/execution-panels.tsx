import { Box, Group, Progress, Stack, Text } from "@mantine/core";
import type { BatchRecord, Decision } from "@millrace/shared";
import type { ReactElement } from "react";
import { formatCount, formatDuration, formatNumber, formatShare, NO_VALUE } from "../../common/format.ts";
import { Swatch } from "../../common/legend.tsx";
import { THROUGHPUT_COLOR, TIME_PARTS } from "../../common/palette.ts";
import { Panel } from "../../common/panel.tsx";
import { FactList } from "../../common/stats.tsx";

interface RecordProps {
  record: BatchRecord;
}

export function TimePanel({ record }: RecordProps): ReactElement {
  const totalMs = TIME_PARTS.reduce((sum, { part }) => sum + record.timeMs[part], 0);
  return (
    <Panel title="Where the time went">
      <Stack gap={4} px="sm" pb="sm">
        <Progress.Root size="lg" mb={4} aria-hidden>
          {TIME_PARTS.map(({ part, color }) => (
            <Progress.Section key={part} color={color} value={(100 * record.timeMs[part]) / (totalMs || 1)} />
          ))}
        </Progress.Root>
        {TIME_PARTS.map(({ part, label, color }) => (
          <Group key={part} gap={6}>
            <Swatch color={color} />
            <Text size="xs" c="dimmed" flex={1}>
              {label}
            </Text>
            <Text size="xs">{formatDuration(record.timeMs[part])}</Text>
            <Text size="xs" c="dimmed" w={48} ta="right">
              {formatShare(record.timeMs[part], totalMs)}
            </Text>
          </Group>
        ))}
      </Stack>
    </Panel>
  );
}

export function LatencyPanel({ record }: RecordProps): ReactElement {
  const facts = (["p50", "p95", "p99", "max"] as const).map((label) => ({
    label,
    value: formatDuration(record.latencyMs[label]),
  }));
  return (
    <Panel title="Latency" note="from arrival to the end of the batch">
      <Box px="sm" pb="sm">
        <FactList facts={facts} />
      </Box>
    </Panel>
  );
}

export function WorkersPanel({ record }: RecordProps): ReactElement {
  return (
    <Panel title="Workers">
      <Stack
        gap={8}
        px="sm"
        pb="sm"
        mah={240}
        style={{ overflowY: "auto" }}
        tabIndex={record.threads > 4 ? 0 : undefined}
      >
        {record.workers.map(({ busy, idle }, index) => (
          <div key={index}>
            <FactList
              facts={[
                { label: `Thread ${index + 1}`, value: `${formatDuration(busy)} busy, ${formatDuration(idle)} idle` },
              ]}
            />
            <Progress
              mt={3}
              color={THROUGHPUT_COLOR}
              value={(100 * busy) / (busy + idle || 1)}
              aria-label={`Thread ${index + 1} busy`}
            />
          </div>
        ))}
        <FactList
          facts={[
            { label: "Operations redone", value: formatCount(record.redone), hint: "Ran again because of an abort" },
            {
              label: "Failures revoked",
              value: formatCount(record.revoked),
              hint: "Failed on a speculative value, and committed once it was withdrawn",
            },
          ]}
        />
      </Stack>
    </Panel>
  );
}

function measured<Value>(value: Value | null, format: (value: Value) => string): string {
  return value === null ? NO_VALUE : format(value);
}

export function DecisionPanel({ record, decision }: RecordProps & { decision: Decision }): ReactElement {
  const { operationCostUs, abortRatio, dependencies, skew, cycleRatio, maxSpeedup } = decision.inputs;
  const inputs = [
    { label: "Cost of an operation", value: measured(operationCostUs, (cost) => `${formatNumber(cost)} µs`) },
    { label: "Transactions aborted", value: measured(abortRatio, formatShare) },
    {
      label: "TD / LD / PD per transaction",
      value: measured(dependencies, ({ td, ld, pd }) => [td, ld, pd].map((edges) => edges.toFixed(2)).join(" / ")),
    },
    { label: "Hottest key's share", value: measured(skew, formatShare) },
    { label: "Chains cut by cycles", value: measured(cycleRatio, formatShare) },
    { label: "Speed-up allowed", value: measured(maxSpeedup, (speedup) => `${formatNumber(speedup)}×`) },
  ];
  const expected = decision.expected
    .toSorted((a, b) => a.transactionUs - b.transactionUs)
    .map(({ strategy, transactionUs, observed }) => ({
      label: strategy === record.strategy ? `${strategy} (chosen)` : strategy,
      value: `${formatNumber(transactionUs)} µs, ${observed ? "observed" : "estimated"}`,
    }));
  return (
    <Panel title="What adaptive weighed">
      <Group align="start" gap={48} px="sm" pb="sm" grow>
        <div>
          <Text size="xs" fw={600} mb={4}>
            Measured on earlier batches
          </Text>
          <FactList facts={inputs} />
        </div>
        <div>
          <Text size="xs" fw={600} mb={4}>
            Expected time for a transaction
          </Text>
          {expected.length > 0 ? (
            <FactList facts={expected} />
          ) : (
            <Text size="xs" c="dimmed">
              No strategies were weighed for this batch.
            </Text>
          )}
        </div>
      </Group>
    </Panel>
  );
}

import { Badge, Box, Group, Text } from "@mantine/core";
import type { BreakerState, InvocationRecord } from "@millrace/shared";
import type { ReactElement } from "react";
import { countOf, formatCount, formatDuration, NO_VALUE } from "../../common/format.ts";
import { Panel } from "../../common/panel.tsx";
import { FactList, type Figure } from "../../common/stats.tsx";

const TARGETS = { sqlite: "embedded SQLite", postgresql: "PostgreSQL", function: "a function" };

const BREAKERS: Record<BreakerState, { color: string; label: string }> = {
  closed: { color: "teal", label: "Breaker closed" },
  open: { color: "red", label: "Breaker open: calls fail at once" },
  "half-open": { color: "orange", label: "Breaker half-open: trying one call" },
};

function duration(durationMs: number | undefined): string {
  return durationMs === undefined ? NO_VALUE : formatDuration(durationMs);
}

function timeFigures({ times, simulatedRoundTripMs }: InvocationRecord): Figure[] {
  return [
    { label: "Arrival interval i", value: duration(times?.intervalMs), hint: "Between two events" },
    { label: "Transaction time t", value: duration(times?.transactionMs), hint: "In the database or the function" },
    { label: "Round trip d", value: duration(times?.roundTripMs), hint: "To the database and back" },
    ...(simulatedRoundTripMs > 0 ? [{ label: "Simulated part of d", value: duration(simulatedRoundTripMs) }] : []),
  ];
}

function callFigures(record: InvocationRecord): Figure[] {
  const withPeak = (now: number, peak: number): string => `${formatCount(now)} (peak ${formatCount(peak)})`;
  return [
    { label: "In flight", value: withPeak(record.inFlight, record.peakInFlight) },
    {
      label: "Queue depth",
      value: withPeak(record.queueDepth, record.peakQueueDepth),
      hint: "Results that wait for an earlier one",
    },
    {
      label: "Out of order",
      value: formatCount(record.outOfOrder),
      hint: "Results that came back before an earlier event's. Only atsi passes them on that way",
    },
    { label: "Failed", value: formatCount(record.failed), hint: "After their last retry" },
    { label: "Retries", value: formatCount(record.retries) },
  ];
}

function modelFigures({ prediction, atMs }: InvocationRecord): Figure[] {
  return [
    { label: "Measured", value: duration(atMs), hint: "Since the run started" },
    { label: "Model, one at a time", value: duration(prediction?.syncMs), hint: "(N − 1)·max(i, t + d) + t + d" },
    {
      label: "Model, overlapped",
      value: duration(prediction?.asyncMs),
      hint: "(N − 1)·i + t + d, with no bound on calls in flight",
    },
    { label: "Model, time saved", value: duration(prediction?.savedMs), hint: "The difference of the two" },
  ];
}

/** An invoke operator's latest record. */
export function InvocationPanel({ record }: { record: InvocationRecord }): ReactElement {
  const { operator, target, scheme, reason, switches, breaker, calls } = record;
  const groups: [string, Figure[]][] = [
    ["Recent means", timeFigures(record)],
    ["Calls", callFigures(record)],
    [`Time for ${countOf(calls, "call")}`, modelFigures(record)],
  ];
  return (
    <Panel
      title={`Invoke ${operator}`}
      note={`calls ${TARGETS[target]}`}
      aside={<Badge color={BREAKERS[breaker].color}>{BREAKERS[breaker].label}</Badge>}
    >
      <Group px="sm" gap={8} wrap="nowrap" align="baseline" role="group" aria-label="Scheme in force">
        <Badge flex="none">{scheme}</Badge>
        <Text size="xs">{reason ?? "Set for this run"}</Text>
        {switches > 0 && (
          <Text size="xs" c="dimmed" flex="none" ml="auto">
            {countOf(switches, "switch", "switches")} so far
          </Text>
        )}
      </Group>
      <Box className="fact-columns" p="sm">
        {groups.map(([heading, facts], index) => (
          <div key={index}>
            <Text component="h3" size="xs" fw={600} mb={4}>
              {heading}
            </Text>
            <FactList facts={facts} />
          </div>
        ))}
      </Box>
    </Panel>
  );
}

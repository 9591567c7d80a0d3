import { Stack, Text } from "@mantine/core";
import type { DurabilityStatus } from "@millrace/shared";
import type { RunSummary } from "millrace/router";
import type { ReactElement } from "react";
import { isActive } from "../../api/live.ts";
import { countOf, formatBytes, formatCount } from "../../common/format.ts";
import { Panel } from "../../common/panel.tsx";
import { FactList, type Figure } from "../../common/stats.tsx";
import { formatAge } from "./glances.ts";

function factsOf(
  run: RunSummary,
  { snapshotAgeMs, snapshotBytes, logBytes, entriesToReplay }: DurabilityStatus,
): Figure[] {
  const age = formatAge(snapshotAgeMs);
  return [
    ...(isActive(run) ? [{ label: "Last snapshot", value: age, hint: "None is taken while nothing changes" }] : []),
    { label: "Snapshot size", value: formatBytes(snapshotBytes) },
    { label: "Log size", value: formatBytes(logBytes) },
    ...(entriesToReplay > 0 ? [{ label: "To replay", value: countOf(entriesToReplay, "entry", "entries") }] : []),
    { label: "Restarts after a crash", value: formatCount(run.restarts) },
  ];
}

export function DurabilityPanel({ run }: { run: RunSummary }): ReactElement {
  const durability = run.health?.durability;
  const facts = [
    { label: "Version of the code", value: run.jobVersion },
    ...(durability ? factsOf(run, durability) : []),
  ];
  return (
    <Panel title="Durability">
      <Stack px="sm" pb="sm" gap="xs">
        <FactList facts={facts} />
        {!run.isDurable && (
          <Text size="xs" c="dimmed">
            This run isn't durable: its state ends with its process.
          </Text>
        )}
        {durability?.warnings.map((warning) => (
          <Text key={warning} size="xs" c="orange" style={{ overflowWrap: "anywhere" }}>
            {warning}
          </Text>
        ))}
      </Stack>
    </Panel>
  );
}

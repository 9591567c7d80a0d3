import { Group, Progress, Text } from "@mantine/core";
import type { RunDetail } from "millrace/router";
import type { ReactElement } from "react";
import { countOf, truncate } from "../../common/format.ts";

const MAX_NAME_LENGTH = 32;

/** How much of each file, archive or generator has been read. Live input has no end, and so no share. */
export function InputProgress({ run }: { run: RunDetail }): ReactElement {
  const sources = (run.health?.sources ?? []).filter(
    ({ progress, records }) => typeof progress === "number" && records > 0,
  );
  return (
    <Group gap="md">
      {sources.map(({ stream, label, records, progress, hasEnded }) => {
        const percent = hasEnded ? 100 : Math.floor(100 * (progress ?? 0));
        const name = label === "generator" ? stream : label;
        return (
          <Group key={stream} role="group" aria-label={`Input of ${stream}`} gap={8} wrap="nowrap">
            <Text size="xs" c="dimmed" title={name} style={{ fontVariantNumeric: "tabular-nums" }}>
              {truncate(name, MAX_NAME_LENGTH)}: {countOf(records, "record")}, {percent}%
            </Text>
            <Progress w={64} size="sm" value={percent} aria-label={`Share of ${name} read`} />
          </Group>
        );
      })}
    </Group>
  );
}

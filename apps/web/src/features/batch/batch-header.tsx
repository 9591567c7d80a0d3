import { Button, Group, SegmentedControl, Text } from "@mantine/core";
import type { BatchRecord } from "@millrace/shared";
import { IconChevronLeft, IconChevronRight } from "@tabler/icons-react";
import type { ReactElement } from "react";
import { useNavigate, useSearchParams } from "react-router";
import { countOf, formatCount, formatDuration } from "../../common/format.ts";
import { batchPath } from "../../common/paths.ts";
import { useRun } from "../runs/run-layout.tsx";
import { SaveAsTest } from "../test-cases/save-as-test.tsx";
import { readReplays, writeReplays } from "./replay/replay-query.ts";
import { useNeighbours, type Batch } from "./use-batch.ts";

function summarize({ strategy, threads, transactions, aborted, durationMs }: BatchRecord): string[] {
  return [
    `${strategy} on ${countOf(threads, "thread")}`,
    countOf(transactions, "transaction"),
    `${formatCount(aborted)} aborted`,
    formatDuration(durationMs),
  ];
}

export function BatchHeader({ batch, record, summary }: Batch & { batch: number }): ReactElement {
  const run = useRun();
  const navigate = useNavigate();
  const [query, setQuery] = useSearchParams();
  const { previous, next } = useNeighbours(batch);
  const replays = readReplays(query);
  const facts = [
    ...(record ? summarize(record) : record === null ? ["Its timings are not in the run's history"] : []),
    ...(summary?.duplicates ? [countOf(summary.duplicates, "duplicate")] : []),
    ...(summary && summary.jobVersion !== run.jobVersion ? [`ran version ${summary.jobVersion} of the job`] : []),
  ];
  // A serial batch has least to show, so its replay starts on a graph.
  const usual =
    record && record.strategy !== "serial"
      ? { strategy: record.strategy, threads: record.threads }
      : { strategy: "signal/op/eager" as const, threads: run.settings.threads };
  const open = (id: number): void =>
    void navigate({ pathname: batchPath(run, id), search: writeReplays(new URLSearchParams(), replays).toString() });
  return (
    <Group className="panel" px="sm" py={8} gap="sm" wrap="nowrap" style={{ flexDirection: "row" }}>
      <Text component="h2" fw={600} flex="none">
        Batch {formatCount(batch)}
      </Text>
      <Text size="xs" c="dimmed" flex={1}>
        {facts.join(" · ")}
      </Text>
      {summary && (
        <>
          <SegmentedControl
            aria-label="View"
            size="xs"
            flex="none"
            data={["Overview", "Replay"]}
            value={replays.length > 0 ? "Replay" : "Overview"}
            onChange={(view) => setQuery(writeReplays(query, view === "Replay" ? [usual] : []))}
          />
          <SaveAsTest run={run} batch={batch} />
        </>
      )}
      <Button.Group aria-label="Retained batches">
        <Button
          variant="default"
          disabled={!previous}
          leftSection={<IconChevronLeft size={14} />}
          onClick={() => open(previous!)}
        >
          Previous
        </Button>
        <Button
          variant="default"
          disabled={!next}
          rightSection={<IconChevronRight size={14} />}
          onClick={() => open(next!)}
        >
          Next
        </Button>
      </Button.Group>
    </Group>
  );
}

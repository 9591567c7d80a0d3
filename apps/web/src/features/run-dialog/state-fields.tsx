import { Checkbox, NumberInput, SimpleGrid, Stack } from "@mantine/core";
import { DEFAULT_BATCH_DEADLINE_MS } from "@millrace/shared";
import type { ReactElement } from "react";
import { formatCount } from "../../common/format.ts";
import { WHOLE_NUMBER } from "../runs/execution-fields.tsx";
import type { RunForm } from "./run-form.ts";

interface StateFieldsProps {
  form: RunForm;
  /** A run that is continued stays durable. */
  isContinued: boolean;
  onChange: (changes: Partial<RunForm>) => void;
}

export function StateFields({ form, isContinued, onChange }: StateFieldsProps): ReactElement {
  return (
    <SimpleGrid cols={4} spacing="xs">
      <NumberInput
        label="Slack (ms)"
        title="How far out of order a live stream's events may come"
        {...WHOLE_NUMBER}
        placeholder="As the job says"
        value={form.slackMs}
        onChange={(slackMs) => onChange({ slackMs })}
      />
      <NumberInput
        label="Idle time-out (ms)"
        title="After this long without an event, a live stream's time moves on with the clock"
        {...WHOLE_NUMBER}
        placeholder="Automatic"
        value={form.idleTimeoutMs}
        onChange={(idleTimeoutMs) => onChange({ idleTimeoutMs })}
      />
      <NumberInput
        label="Batch deadline (ms)"
        title="A batch that takes longer counts as a crash"
        {...WHOLE_NUMBER}
        placeholder={formatCount(DEFAULT_BATCH_DEADLINE_MS)}
        value={form.batchDeadlineMs}
        onChange={(batchDeadlineMs) => onChange({ batchDeadlineMs })}
      />
      <NumberInput
        label="Memory limit (MiB)"
        title="At this size of its tables and queries, the job takes no more input"
        {...WHOLE_NUMBER}
        placeholder="Half of all"
        value={form.maxMemoryMib}
        onChange={(maxMemoryMib) => onChange({ maxMemoryMib })}
      />
      <NumberInput
        label="Snapshot every (ms)"
        title="The longest time between a durable run's snapshots"
        {...WHOLE_NUMBER}
        placeholder="30,000"
        value={form.snapshotEveryMs}
        onChange={(snapshotEveryMs) => onChange({ snapshotEveryMs })}
      />
      <NumberInput
        label="Transaction limit"
        title="The most operations in one transaction"
        {...WHOLE_NUMBER}
        placeholder="100,000 operations"
        value={form.maxOperations}
        onChange={(maxOperations) => onChange({ maxOperations })}
      />
      <Stack gap={8} justify="end" style={{ gridColumn: "span 2" }}>
        <Checkbox
          size="xs"
          label="Durable: resume after a crash"
          disabled={isContinued}
          checked={form.durable || isContinued}
          onChange={({ target }) => onChange({ durable: target.checked })}
        />
        <Checkbox
          size="xs"
          label="Keep every output row for download"
          checked={form.keepOutput}
          onChange={({ target }) => onChange({ keepOutput: target.checked })}
        />
      </Stack>
    </SimpleGrid>
  );
}

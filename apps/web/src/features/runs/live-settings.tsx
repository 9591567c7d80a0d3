import { Button, Popover, Stack, Text } from "@mantine/core";
import { IconAdjustmentsHorizontal } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import type { RunSummary } from "millrace/router";
import { useState, type ReactElement, type SyntheticEvent } from "react";
import { trpc } from "../../api/trpc.ts";
import { ErrorAlert } from "../../common/empty-state.tsx";
import { ExecutionFields, toSettings, type ExecutionForm } from "./execution-fields.tsx";

/** Changes how a running job is executed. */
export function LiveSettings({ run }: { run: RunSummary }): ReactElement {
  const [opened, setOpened] = useState(false);
  const [form, setForm] = useState<ExecutionForm>(run.settings);
  const change = useMutation(trpc.runs.reconfigure.mutationOptions({ onSuccess: () => setOpened(false) }));

  function toggle(): void {
    setForm(run.settings);
    change.reset();
    setOpened(!opened);
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    change.mutate({ id: run.id, settings: toSettings(form) });
  }

  return (
    <Popover opened={opened} onChange={setOpened} trapFocus returnFocus position="bottom-end" shadow="md">
      <Popover.Target>
        <Button variant="default" leftSection={<IconAdjustmentsHorizontal size={14} />} onClick={toggle}>
          Change settings
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <form onSubmit={submit}>
          <Stack gap="xs" w={240}>
            <ExecutionFields value={form} onChange={setForm} />
            <Text size="xs" c="dimmed">
              They take effect between batches, and never change the results.
            </Text>
            <ErrorAlert title="Not changed" error={change.error} />
            <Button type="submit" loading={change.isPending}>
              Apply
            </Button>
          </Stack>
        </form>
      </Popover.Dropdown>
    </Popover>
  );
}

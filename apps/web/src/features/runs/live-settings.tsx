import { Button, Popover, Stack, Text } from "@mantine/core";
import { IconAdjustmentsHorizontal } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import type { RunDetail } from "millrace/router";
import { useState, type ReactElement, type SyntheticEvent } from "react";
import { trpc } from "../../api/trpc.ts";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { ExecutionFields } from "./execution-fields.tsx";
import { executionForm, toSettings } from "./execution-form.ts";
import { traitsOf } from "./job-traits.ts";

/** Changes how a running job is executed. */
export function LiveSettings({ run }: { run: RunDetail }): ReactElement {
  const [opened, setOpened] = useState(false);
  const [form, setForm] = useState(executionForm(run.settings));
  const traits = traitsOf(run.description);
  const change = useMutation(trpc.runs.reconfigure.mutationOptions({ onSuccess: () => setOpened(false) }));

  function toggle(): void {
    setForm(executionForm(run.settings));
    change.reset();
    setOpened(!opened);
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    change.mutate({ id: run.id, settings: toSettings(form, traits) });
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
          <Stack gap="xs" w={340}>
            <ExecutionFields traits={traits} columns={2} value={form} onChange={setForm} />
            <Text size="xs" c="dimmed">
              They take effect between batches
              {traits.invokes ? ". Only atsi changes the order of results." : ", and never change the results."}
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

import { ActionIcon, Group, Menu, NumberInput } from "@mantine/core";
import type { SinkStatus } from "@millrace/shared";
import { IconDots } from "@tabler/icons-react";
import type { RunSummary } from "millrace/router";
import { useState, type ReactElement } from "react";
import { isActive } from "../../api/live.ts";
import { client } from "../../api/trpc.ts";
import { ActionDialog } from "../../common/action-dialog.tsx";
import { countOf } from "../../common/format.ts";
import { downloadPath } from "../../common/paths.ts";
import { WHOLE_NUMBER } from "../runs/execution-fields.tsx";

interface SinkActionsProps {
  run: RunSummary;
  sink: SinkStatus;
}

function ResendDialog({ run, sink, onClose }: SinkActionsProps & { onClose: () => void }): ReactElement {
  const [first, setFirst] = useState<number | string>(sink.oldest ?? 0);
  const [last, setLast] = useState<number | string>(sink.position - 1);
  const range = { from: Number(first), to: Number(last) + 1 };
  return (
    <ActionDialog
      title={`Send rows to ${sink.name} again`}
      consequence="They keep their ids, so a receiver can tell that it has had them. Rows count from 0."
      verb="Send again"
      action={() => client.sinks.resend.mutate({ runId: run.id, sink: sink.name, ...range })}
      onClose={onClose}
    >
      <Group grow gap="xs">
        <NumberInput
          label="First row"
          required
          withAsterisk={false}
          {...WHOLE_NUMBER}
          value={first}
          onChange={setFirst}
        />
        <NumberInput label="Last row" required withAsterisk={false} {...WHOLE_NUMBER} value={last} onChange={setLast} />
      </Group>
    </ActionDialog>
  );
}

export function SinkActions({ run, sink }: SinkActionsProps): ReactElement {
  const [dialog, setDialog] = useState<"resend" | "deliver" | "discard" | null>(null);
  const close = (): void => setDialog(null);
  const { name, oldest, position, deadLetters } = sink;
  const target = { runId: run.id, sink: name };
  const letters = countOf(deadLetters, "dead letter");
  const canChangeLetters = isActive(run) && deadLetters > 0;
  return (
    <>
      <Menu position="bottom-end" shadow="md">
        <Menu.Target>
          <ActionIcon variant="subtle" color="gray" size="sm" display="flex" aria-label={`Actions for ${name}`}>
            <IconDots size={15} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item
            disabled={!isActive(run) || oldest === null || oldest >= position}
            onClick={() => setDialog("resend")}
          >
            Send rows again…
          </Menu.Item>
          <Menu.Label>Dead letters</Menu.Label>
          <Menu.Item disabled={!canChangeLetters} onClick={() => setDialog("deliver")}>
            Deliver…
          </Menu.Item>
          {(["jsonl", "csv"] as const).map((format) => (
            <Menu.Item
              key={format}
              component="a"
              download
              href={downloadPath(run.id, "dead-letters", format, name)}
              disabled={deadLetters === 0 || !(run.isDurable || isActive(run))}
            >
              Download as {format === "csv" ? "CSV" : "JSON Lines"}
            </Menu.Item>
          ))}
          <Menu.Item color="red" disabled={!canChangeLetters} onClick={() => setDialog("discard")}>
            Discard…
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {dialog === "resend" && <ResendDialog run={run} sink={sink} onClose={close} />}
      {dialog === "deliver" && (
        <ActionDialog
          title={`Deliver ${letters}?`}
          consequence="They arrive after rows that came later. Any that is refused again stays a dead letter."
          verb="Deliver"
          action={() => client.sinks.resendDeadLetters.mutate(target)}
          onClose={close}
        />
      )}
      {dialog === "discard" && (
        <ActionDialog
          title={`Discard ${letters}?`}
          consequence={`${sink.label} will never get these rows.`}
          verb="Discard"
          isDestructive
          action={() => client.sinks.discardDeadLetters.mutate(target)}
          onClose={close}
        />
      )}
    </>
  );
}

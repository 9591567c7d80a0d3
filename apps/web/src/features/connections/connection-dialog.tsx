import { Button, Grid, Group, Modal, NativeSelect, NumberInput, PasswordInput, Stack, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { Connection } from "millrace/router";
import {
  useState,
  type ChangeEvent,
  type ClipboardEvent,
  type ComponentProps,
  type ReactElement,
  type SyntheticEvent,
} from "react";
import { refresh } from "../../api/live.ts";
import { client, trpc } from "../../api/trpc.ts";
import { ErrorAlert } from "../../common/empty-state.tsx";
import { DEFAULT_PORT, formOf, parseUrl, TLS_LABELS, toDraft, type ConnectionForm } from "./connection-form.ts";
import { TestResult } from "./test-result.tsx";

interface ConnectionDialogProps {
  /** Null for a new one. */
  connection: Connection | null;
  onSaved?: (connection: Connection) => void;
  onClose: () => void;
}

export function ConnectionDialog({ connection, onSaved, onClose }: ConnectionDialogProps): ReactElement {
  const [form, setForm] = useState(() => formOf(connection));
  const draft = toDraft(form);
  const test = useMutation(trpc.connections.test.mutationOptions());
  const save = useMutation({
    mutationFn: () =>
      connection
        ? client.connections.update.mutate({ id: connection.id, ...draft })
        : client.connections.create.mutate(draft),
    async onSuccess(saved) {
      await refresh(trpc.connections.list.queryKey());
      onSaved?.(saved);
      onClose();
    },
  });

  function change(changes: Partial<ConnectionForm>): void {
    setForm({ ...form, ...changes });
    test.reset();
    save.reset();
  }

  function textField(name: "name" | "host" | "database" | "user"): ComponentProps<typeof TextInput> {
    const onChange = ({ target }: ChangeEvent<HTMLInputElement>): void => change({ [name]: target.value });
    return { value: form[name], onChange, required: true, withAsterisk: false, autoComplete: "off", spellCheck: false };
  }

  function pasteUrl(event: ClipboardEvent): void {
    const fields = parseUrl(event.clipboardData.getData("text"));
    if (!fields) return;
    event.preventDefault();
    change({ ...fields, name: form.name || fields.database });
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    // React would pass it on to the form of a dialog that this one was opened from.
    event.stopPropagation();
    save.mutate();
  }

  const moved = (["host", "port", "tls"] as const).some((part) => draft[part] !== connection?.[part]);
  const savedPassword = connection?.hasPassword && form.password === undefined;
  return (
    <Modal
      opened
      onClose={onClose}
      title={connection ? `Edit ${connection.name}` : "New PostgreSQL connection"}
      size={520}
      closeOnClickOutside={false}
    >
      <form onSubmit={submit} onPaste={pasteUrl}>
        <Stack gap="sm">
          <Grid gap="xs">
            <Grid.Col span={12}>
              <TextInput label="Name" data-autofocus {...textField("name")} />
            </Grid.Col>
            <Grid.Col span={9}>
              <TextInput label="Host" placeholder="A host, or paste a postgres:// URL" {...textField("host")} />
            </Grid.Col>
            <Grid.Col span={3}>
              <NumberInput
                label="Port"
                placeholder={String(DEFAULT_PORT)}
                allowDecimal={false}
                allowNegative={false}
                hideControls
                value={form.port}
                onChange={(port) => change({ port })}
              />
            </Grid.Col>
            <Grid.Col span={6}>
              <TextInput label="Database" {...textField("database")} />
            </Grid.Col>
            <Grid.Col span={6}>
              <NativeSelect
                label="TLS"
                data={Object.entries(TLS_LABELS).map(([value, label]) => ({ value, label }))}
                value={form.tls}
                onChange={({ target }) => change({ tls: target.value as Connection["tls"] })}
              />
            </Grid.Col>
            <Grid.Col span={6}>
              <TextInput label="User" {...textField("user")} />
            </Grid.Col>
            <Grid.Col span={6}>
              <PasswordInput
                label="Password"
                autoComplete="new-password"
                placeholder={savedPassword ? (moved ? "Type it again for this server" : "Saved") : "None"}
                value={form.password ?? ""}
                onChange={({ target }) => change({ password: target.value })}
              />
            </Grid.Col>
          </Grid>
          <TestResult test={test} />
          <ErrorAlert title="Not saved" error={save.error} />
          <Group gap="xs" mt={4}>
            <Button
              variant="default"
              mr="auto"
              loading={test.isPending}
              onClick={() => test.mutate({ id: connection?.id, ...draft })}
            >
              Test
            </Button>
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" loading={save.isPending}>
              Save
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}

import { Button, Grid, Group, Modal, Stack, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { Connection } from "millrace/router";
import { useState, type ClipboardEvent, type ReactElement, type SyntheticEvent } from "react";
import { refresh } from "../../api/live.ts";
import { client, trpc } from "../../api/trpc.ts";
import { ChoiceField } from "../../common/choice-field.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { formOf, parseUrl, toDraft, type ConnectionForm } from "./connection-form.ts";
import { addressOf, KIND_LABELS } from "./connection-kinds.ts";
import { PostgresFields } from "./postgres-fields.tsx";
import { TestResult } from "./test-result.tsx";
import { UrlFields } from "./url-fields.tsx";

interface ConnectionDialogProps {
  /** Null for a new one. */
  connection: Connection | null;
  onlyPostgres?: boolean;
  onSaved?: (connection: Connection) => void;
  onClose: () => void;
}

export function ConnectionDialog({ connection, onlyPostgres, onSaved, onClose }: ConnectionDialogProps): ReactElement {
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

  function pasteUrl(event: ClipboardEvent): void {
    const fields = parseUrl(event.clipboardData.getData("text"));
    if (!fields || form.kind !== "postgres") return;
    event.preventDefault();
    change({ ...fields, name: form.name || fields.database });
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    // React would pass it on to the form of a dialog that this one was opened from.
    event.stopPropagation();
    save.mutate();
  }

  const canChooseKind = !connection && !onlyPostgres;
  return (
    <Modal
      opened
      onClose={onClose}
      title={connection ? `Edit ${connection.name}` : onlyPostgres ? "New PostgreSQL connection" : "New connection"}
      size={520}
      closeOnClickOutside={false}
    >
      <form onSubmit={submit} onPaste={pasteUrl}>
        <Stack gap="sm">
          <Grid gap="xs">
            <Grid.Col span={canChooseKind ? 7 : 12}>
              <TextInput
                label="Name"
                data-autofocus
                required
                withAsterisk={false}
                autoComplete="off"
                value={form.name}
                onChange={({ target }) => change({ name: target.value })}
              />
            </Grid.Col>
            {canChooseKind && (
              <Grid.Col span={5}>
                <ChoiceField
                  label="Kind"
                  choices={KIND_LABELS}
                  value={form.kind}
                  onChange={(kind) => change({ kind })}
                />
              </Grid.Col>
            )}
            {form.kind === "postgres" ? (
              <PostgresFields connection={connection} form={form} onChange={change} />
            ) : (
              <UrlFields
                kind={form.kind}
                saved={connection ? addressOf(connection) : undefined}
                form={form}
                onChange={change}
              />
            )}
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

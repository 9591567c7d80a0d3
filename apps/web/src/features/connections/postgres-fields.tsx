import { Grid, NativeSelect, NumberInput, PasswordInput, TextInput } from "@mantine/core";
import type { Connection } from "millrace/router";
import type { ChangeEvent, ComponentProps, ReactElement } from "react";
import { DEFAULT_PORT, formOf, TLS_LABELS, type ConnectionForm, type Tls } from "./connection-form.ts";

interface PostgresFieldsProps {
  /** Null for a new one. */
  connection: Connection | null;
  form: ConnectionForm;
  onChange: (changes: Partial<ConnectionForm>) => void;
}

export function PostgresFields({ connection, form, onChange: change }: PostgresFieldsProps): ReactElement {
  function textField(name: "host" | "database" | "user"): ComponentProps<typeof TextInput> {
    const onChange = ({ target }: ChangeEvent<HTMLInputElement>): void => change({ [name]: target.value });
    return { value: form[name], onChange, required: true, withAsterisk: false, autoComplete: "off", spellCheck: false };
  }

  const [saved, typed] = [formOf(connection), { ...form, port: form.port || DEFAULT_PORT }];
  const moved = (["host", "port", "tls"] as const).some((part) => typed[part] !== saved[part]);
  const savedPassword = connection?.hasPassword && form.password === undefined;
  return (
    <>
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
          onChange={({ target }) => change({ tls: target.value as Tls })}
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
    </>
  );
}

import { Grid, PasswordInput } from "@mantine/core";
import type { ReactElement } from "react";
import type { ConnectionForm, UrlKind } from "./connection-form.ts";

const FORMS: Record<UrlKind, { example: string; help: string }> = {
  kafka: { example: "kafka://USER:PASSWORD@HOST:9092,HOST:9092", help: "kafkas:// for TLS. Each run names its topic." },
  jetstream: { example: "nats://USER:PASSWORD@HOST:4222", help: "natss:// for TLS. Each run names its subject." },
  mqtt: { example: "mqtt://USER:PASSWORD@HOST:1883", help: "mqtts:// for TLS. Each run names its topic filter." },
  webhook: { example: "https://HOST/PATH", help: "Rows are posted to it as JSON." },
};

interface UrlFieldsProps {
  kind: UrlKind;
  /** What is shown of the saved URL, if there is one. */
  saved: string | undefined;
  form: ConnectionForm;
  onChange: (changes: Partial<ConnectionForm>) => void;
}

export function UrlFields({ kind, saved, form, onChange }: UrlFieldsProps): ReactElement {
  const { example, help } = FORMS[kind];
  return (
    <>
      <Grid.Col span={12}>
        <PasswordInput
          label="URL"
          description={`${help} Once saved, only its host is shown.`}
          inputWrapperOrder={["label", "input", "description"]}
          defaultVisible
          autoComplete="off"
          spellCheck={false}
          required={saved === undefined}
          withAsterisk={false}
          placeholder={saved === undefined ? example : `Saved: ${saved}`}
          value={form.url}
          onChange={({ target }) => onChange({ url: target.value })}
        />
      </Grid.Col>
      {kind === "webhook" && (
        <Grid.Col span={12}>
          <PasswordInput
            label="Authorization header"
            autoComplete="new-password"
            placeholder={saved !== undefined && form.url === "" ? "As saved" : "None, or such as Bearer TOKEN"}
            value={form.authorization}
            onChange={({ target }) => onChange({ authorization: target.value })}
          />
        </Grid.Col>
      )}
    </>
  );
}

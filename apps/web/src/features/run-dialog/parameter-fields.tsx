import { Text, TextInput } from "@mantine/core";
import type { ParameterDescription } from "@millrace/shared";
import type { ReactNode } from "react";
import type { TypedValues } from "./run-form.ts";

interface ParameterFieldsProps {
  parameters: ParameterDescription[];
  values: TypedValues;
  onChange: (values: TypedValues) => void;
}

export function ParameterFields({ parameters, values, onChange }: ParameterFieldsProps): ReactNode {
  return parameters.map(({ name, type, defaultText }) => (
    <TextInput
      key={name}
      label={name}
      required={defaultText === null}
      placeholder={defaultText ?? undefined}
      value={Object.hasOwn(values, name) ? values[name] : (defaultText ?? "")}
      rightSection={
        <Text size="xs" c="dimmed">
          {type}
        </Text>
      }
      rightSectionWidth={type.length * 7 + 14}
      rightSectionPointerEvents="none"
      onChange={(event) => onChange({ ...values, [name]: event.target.value })}
    />
  ));
}

import { NativeSelect, Text, TextInput } from "@mantine/core";
import type { ParameterDescription } from "@millrace/shared";
import type { ChangeEvent, ReactNode } from "react";
import type { TypedValues } from "./run-form.ts";

interface ParameterFieldsProps {
  parameters: ParameterDescription[];
  values: TypedValues;
  onChange: (values: TypedValues) => void;
}

/** The choices of a type such as `enum("a", "b")`, or null for any other. */
function choicesOf(type: string): string[] | null {
  const list = /^enum\((.*)\)$/.exec(type)?.[1];
  return list ? (JSON.parse(`[${list}]`) as string[]) : null;
}

export function ParameterFields({ parameters, values, onChange }: ParameterFieldsProps): ReactNode {
  return parameters.map(({ name, type, defaultText }) => {
    const field = {
      label: name,
      title: type,
      required: defaultText === null,
      value: Object.hasOwn(values, name) ? values[name] : (defaultText ?? ""),
      onChange: ({ target }: ChangeEvent<{ value: string }>) => onChange({ ...values, [name]: target.value }),
    };
    const choices = choicesOf(type);
    if (choices) return <NativeSelect key={name} {...field} data={field.required ? ["", ...choices] : choices} />;

    const [kind] = type.split("(");
    return (
      <TextInput
        key={name}
        {...field}
        placeholder={defaultText ?? undefined}
        rightSection={
          <Text size="xs" c="dimmed">
            {kind}
          </Text>
        }
        rightSectionWidth={kind.length * 7 + 14}
        rightSectionPointerEvents="none"
      />
    );
  });
}

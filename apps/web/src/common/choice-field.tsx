import { NativeSelect } from "@mantine/core";
import type { ReactElement } from "react";

interface ChoiceFieldProps<Value extends string> {
  label: string;
  /** Each value's label. */
  choices: Record<Value, string>;
  value: Value;
  onChange: (value: Value) => void;
}

export function ChoiceField<Value extends string>({
  label,
  choices,
  value,
  onChange,
}: ChoiceFieldProps<Value>): ReactElement {
  const data = Object.entries<string>(choices).map(([choice, text]) => ({ value: choice, label: text }));
  return (
    <NativeSelect label={label} data={data} value={value} onChange={({ target }) => onChange(target.value as Value)} />
  );
}

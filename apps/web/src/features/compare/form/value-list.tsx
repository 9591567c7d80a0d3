import { TextInput } from "@mantine/core";
import { useState, type ReactElement } from "react";

interface ValueListProps {
  label: string;
  placeholder?: string;
  /** Only the first are read, so that what is typed stays as it is typed. Give a new `key` for others. */
  initial: string[];
  onChange: (values: string[]) => void;
}

export function ValueList({ label, placeholder, initial, onChange }: ValueListProps): ReactElement {
  const [text, setText] = useState(initial.join(", "));
  return (
    <TextInput
      label={`${label}, with commas between`}
      placeholder={placeholder}
      value={text}
      onChange={({ target }) => {
        setText(target.value);
        onChange(target.value.split(",").flatMap((value) => value.trim() || []));
      }}
    />
  );
}

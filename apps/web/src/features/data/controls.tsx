import { Button, NativeSelect, SegmentedControl, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { IconDownload, IconSearch } from "@tabler/icons-react";
import { useState, type ReactElement, type ReactNode } from "react";

const MAX_SEGMENTS = 5;
const TYPING_MS = 250;

interface NameChoiceProps {
  label: string;
  names: string[];
  value: string;
  onChange: (name: string) => void;
}

export function NameChoice({ label, names, value, onChange }: NameChoiceProps): ReactNode {
  if (names.length > MAX_SEGMENTS) {
    return (
      <NativeSelect aria-label={label} data={names} value={value} onChange={({ target }) => onChange(target.value)} />
    );
  }
  return names.length > 1 && <SegmentedControl aria-label={label} data={names} value={value} onChange={onChange} />;
}

const ORDERS = [
  { value: "first", label: "First" },
  { value: "latest", label: "Latest" },
];

export function OrderChoice(props: { isLatest: boolean; onChange: (order: string) => void }): ReactElement {
  return (
    <SegmentedControl
      aria-label="Order"
      data={ORDERS}
      value={props.isLatest ? "latest" : "first"}
      onChange={props.onChange}
    />
  );
}

interface SearchFieldProps {
  label: string;
  /** As the URL has it. It shows unless the field is being typed in. */
  value: string;
  onChange: (text: string) => void;
}

export function SearchField({ label, value, onChange }: SearchFieldProps): ReactElement {
  const [typed, setTyped] = useState<string | null>(null);
  const settle = useDebouncedCallback(onChange, TYPING_MS);
  return (
    <TextInput
      type="search"
      size="xs"
      w={220}
      aria-label={label}
      placeholder={label}
      leftSection={<IconSearch size={13} />}
      value={typed ?? value}
      onChange={({ currentTarget }) => {
        setTyped(currentTarget.value);
        settle(currentTarget.value);
      }}
      onBlur={() => {
        settle.flush();
        setTyped(null);
      }}
    />
  );
}

/** Shows nothing while there is no such file. */
export function CsvButton({ href }: { href: string | null }): ReactNode {
  return (
    href && (
      <Button component="a" href={href} download variant="default" leftSection={<IconDownload size={14} />}>
        CSV
      </Button>
    )
  );
}

import { NumberInput } from "@mantine/core";
import { useState, type ReactElement } from "react";

const MIB = 2 ** 20;

interface SizeFieldProps {
  /** Without the unit. */
  label: string;
  title: string;
  defaultBytes: number;
  bytes: number | undefined;
  onChange: (bytes: number | undefined) => void;
}

/** A size in MiB, which may be a fraction. Empty stands for the default. */
export function SizeField({ label, title, defaultBytes, bytes, onChange }: SizeFieldProps): ReactElement {
  // Kept as typed, since "0." is on the way to a size but isn't one.
  const [typed, setTyped] = useState<number | string>("");
  const bytesOf = (value: number | string): number | undefined => Math.round(Number(value) * MIB) || undefined;
  return (
    <NumberInput
      label={`${label} (MiB)`}
      title={title}
      hideControls
      allowNegative={false}
      thousandSeparator=","
      placeholder={(defaultBytes / MIB).toLocaleString("en-US")}
      value={bytesOf(typed) === bytes ? typed : bytes === undefined ? "" : bytes / MIB}
      onChange={(value) => {
        setTyped(value);
        onChange(bytesOf(value));
      }}
    />
  );
}

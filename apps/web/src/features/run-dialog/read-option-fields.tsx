import { NativeSelect, SimpleGrid, TextInput } from "@mantine/core";
import type { ReadOptions } from "millrace/router";
import type { ReactElement, ReactNode } from "react";
import { SizeField } from "./size-field.tsx";

const DEFAULT_RECORD_BYTES = 16 * 2 ** 20;
export const FORMAT_LABELS = {
  csv: "CSV",
  tsv: "TSV",
  jsonl: "JSON Lines",
  json: "JSON array",
  influx: "Line protocol",
};

const READ_OPTIONS: { name: keyof ReadOptions; label: string; choices: Record<string, string> }[] = [
  { name: "format", label: "Format", choices: FORMAT_LABELS },
  { name: "dateOrder", label: "Date order", choices: { dmy: "Day first", mdy: "Month first", ymd: "Year first" } },
  { name: "decimalMark", label: "Decimal mark", choices: { ".": "Point", ",": "Comma" } },
  {
    name: "timeUnit",
    label: "Times as numbers",
    choices: { s: "Seconds", ms: "Milliseconds", us: "Microseconds", ns: "Nanoseconds" },
  },
];

interface ReadOptionFieldsProps {
  values: ReadOptions;
  onChange: (values: ReadOptions) => void;
  /** One more field, to stand first. */
  children?: ReactNode;
}

/** Settles what a file leaves open, such as whether 03/04/2021 is in March. */
export function ReadOptionFields({ values, onChange, children }: ReadOptionFieldsProps): ReactElement {
  return (
    <SimpleGrid cols={children ? 6 : 5} spacing="xs">
      {children}
      {READ_OPTIONS.map(({ name, label, choices }) => (
        <NativeSelect
          key={name}
          label={label}
          value={values[name] ?? ""}
          onChange={(event) => onChange({ ...values, [name]: event.target.value || undefined })}
        >
          <option value="">Detect</option>
          {Object.entries(choices).map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </NativeSelect>
      ))}
      <SizeField
        label="Record limit"
        title="A longer record is rejected"
        defaultBytes={DEFAULT_RECORD_BYTES}
        bytes={values.maxRecordBytes}
        onChange={(maxRecordBytes) => onChange({ ...values, maxRecordBytes })}
      />
      {(values.format === "influx" || values.measurement !== undefined) && (
        <TextInput
          label="Measurement"
          placeholder="All"
          value={values.measurement ?? ""}
          onChange={({ target }) => onChange({ ...values, measurement: target.value || undefined })}
        />
      )}
    </SimpleGrid>
  );
}

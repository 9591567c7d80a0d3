import { NativeSelect, SimpleGrid, TextInput } from "@mantine/core";
import type { ReadOptions } from "millrace/router";
import type { ReactElement } from "react";

const READ_OPTIONS: { name: keyof ReadOptions; label: string; choices: Record<string, string> }[] = [
  {
    name: "format",
    label: "Format",
    choices: { csv: "CSV", tsv: "TSV", jsonl: "JSON Lines", json: "JSON array", influx: "Line protocol" },
  },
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
}

/** Settles what a file leaves open, such as whether 03/04/2021 is in March. */
export function ReadOptionFields({ values, onChange }: ReadOptionFieldsProps): ReactElement {
  return (
    <SimpleGrid cols={4} spacing="xs">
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

import { NativeSelect, SimpleGrid, Text } from "@mantine/core";
import type { ColumnDescription } from "@millrace/shared";
import type { ReactElement } from "react";
import type { ReadOptions } from "./run-form.ts";

const READ_OPTIONS: { name: keyof ReadOptions; label: string; choices: Record<string, string> }[] = [
  { name: "format", label: "Format", choices: { csv: "CSV", tsv: "TSV", jsonl: "JSON Lines", json: "JSON array" } },
  { name: "dateOrder", label: "Date order", choices: { dmy: "Day first", mdy: "Month first", ymd: "Year first" } },
  { name: "decimalMark", label: "Decimal mark", choices: { ".": "Point", ",": "Comma" } },
];

interface ReadOptionFieldsProps {
  columns: ColumnDescription[];
  values: ReadOptions;
  onChange: (values: ReadOptions) => void;
}

/** Settles what a file leaves open, such as whether 03/04/2021 is in March. */
export function ReadOptionFields({ columns, values, onChange }: ReadOptionFieldsProps): ReactElement {
  return (
    <>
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
      </SimpleGrid>
      <Text size="xs" c="dimmed">
        Fields are matched by name: {columns.map(({ name }) => name).join(", ")}.
      </Text>
    </>
  );
}

import { SimpleGrid, TextInput } from "@mantine/core";
import type { InputBinding } from "millrace/router";
import type { ReactElement } from "react";

type Replay = Extract<InputBinding, { kind: "archive" }>;

const BOUNDS = [
  ["fromTs", "From (UTC; empty for the start)"],
  ["toTs", "Until before (UTC; empty for the end)"],
] as const;

/** The time range of an archive that feeds a stream. */
export function ReplayFields({ value, onChange }: { value: Replay; onChange: (value: Replay) => void }): ReactElement {
  return (
    <SimpleGrid cols={2} spacing="xs">
      {BOUNDS.map(([bound, label]) => (
        <TextInput
          key={`${value.name} ${bound}`}
          type="datetime-local"
          step="any"
          label={label}
          // A time that is half typed has no value, and a controlled field would wipe it.
          defaultValue={value[bound] === undefined ? "" : new Date(value[bound]).toISOString().slice(0, -1)}
          max="9999-12-31T23:59"
          onChange={({ target }) =>
            onChange({ ...value, [bound]: target.value ? Date.parse(`${target.value}Z`) : undefined })
          }
        />
      ))}
    </SimpleGrid>
  );
}

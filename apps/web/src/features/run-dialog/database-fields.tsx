import { Button, Group, NativeSelect, NumberInput } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import type { Connection } from "millrace/router";
import type { ReactElement } from "react";
import { addressOf } from "../connections/connection-kinds.ts";
import { WHOLE_NUMBER } from "../runs/execution-fields.tsx";
import type { DatabaseForm } from "./run-form.ts";

interface DatabaseFieldsProps {
  connections: Connection[];
  value: DatabaseForm;
  onChange: (value: DatabaseForm) => void;
  onNewConnection: () => void;
}

/** Chooses what the job's invoke operators call. */
export function DatabaseFields({ connections, value, onChange, onNewConnection }: DatabaseFieldsProps): ReactElement {
  const databases = connections.filter(({ kind }) => kind === "postgres");
  const choices = [
    { value: "", label: "Embedded SQLite, empty at the start" },
    ...databases.map((each) => ({ value: String(each.id), label: `${each.name} (${addressOf(each)})` })),
  ];
  const chosen = String(value.connectionId ?? "");
  // Falling back unasked would send a job's writes to another database than its last run's.
  if (!choices.some((choice) => choice.value === chosen)) {
    choices.push({ value: chosen, label: "A deleted connection: choose another" });
  }
  return (
    <Group gap="xs" align="end" wrap="nowrap">
      <NativeSelect
        flex={1}
        miw={0}
        label="Connection"
        data={choices}
        value={chosen}
        onChange={({ target }) => onChange({ ...value, connectionId: target.value ? Number(target.value) : null })}
      />
      {value.connectionId === null && (
        <NumberInput
          w={170}
          label="Simulated round trip (ms)"
          title="A delay added to each call, as if the database were across a network"
          {...WHOLE_NUMBER}
          allowDecimal
          placeholder="None"
          value={value.roundTripMs}
          onChange={(roundTripMs) => onChange({ ...value, roundTripMs })}
        />
      )}
      {value.connectionId === null && (
        <NumberInput
          w={90}
          label="Jitter (ms)"
          title="Up to this much more, at random"
          {...WHOLE_NUMBER}
          allowDecimal
          placeholder="None"
          value={value.jitterMs}
          onChange={(jitterMs) => onChange({ ...value, jitterMs })}
        />
      )}
      <Button variant="default" leftSection={<IconPlus size={14} />} onClick={onNewConnection}>
        New connection
      </Button>
    </Group>
  );
}

import { ActionIcon, Group, NativeSelect, NumberInput, Paper, SimpleGrid, Stack, TextInput } from "@mantine/core";
import { SINK_DEFAULTS } from "@millrace/shared";
import { IconX } from "@tabler/icons-react";
import type { Connection, SinkBinding } from "millrace/router";
import type { ReactElement, ReactNode } from "react";
import { ChoiceField } from "../../common/choice-field.tsx";
import { connectionLabel, TOPIC_LABELS } from "../connections/connection-kinds.ts";
import { WHOLE_NUMBER } from "../runs/execution-fields.tsx";
import { REQUIRED_TEXT } from "./live-source-fields.tsx";
import { SizeField } from "./size-field.tsx";

interface SinkProps {
  value: SinkBinding;
  onChange: (value: SinkBinding) => void;
}

/** A sink of this output to a connection, or to a file if there is none. */
export function newSink(output: string, connection?: Connection): SinkBinding {
  if (!connection || connection.kind === "mqtt") return { kind: "file", output, path: "" };
  const { kind, id: connectionId } = connection;
  return kind === "postgres" || kind === "webhook"
    ? { kind, output, connectionId }
    : { kind, output, connectionId, topic: "" };
}

function DestinationFields({ value, onChange }: SinkProps): ReactNode {
  switch (value.kind) {
    case "file":
      return (
        <TextInput
          label="Full path"
          {...REQUIRED_TEXT}
          placeholder="Ends in .jsonl or .csv"
          value={value.path}
          onChange={({ target }) => onChange({ ...value, path: target.value })}
        />
      );
    case "postgres":
      return (
        <TextInput
          label="Table"
          placeholder={value.output}
          value={value.table ?? ""}
          onChange={({ target }) => onChange({ ...value, table: target.value || undefined })}
        />
      );
    case "webhook":
      return (
        <NumberInput
          label="Rows in a request"
          {...WHOLE_NUMBER}
          placeholder="One, not in an array"
          value={value.batchRows ?? ""}
          onChange={(rows) => onChange({ ...value, batchRows: Number(rows) || undefined })}
        />
      );
    default:
      return (
        <TextInput
          label={TOPIC_LABELS[value.kind]}
          {...REQUIRED_TEXT}
          value={value.topic}
          onChange={({ target }) => onChange({ ...value, topic: target.value })}
        />
      );
  }
}

interface SinkFieldsProps extends SinkProps {
  outputs: string[];
  connections: Connection[];
  onRemove: () => void;
}

/** Sends one output to one destination. */
export function SinkFields({ value, outputs, connections, onChange, onRemove }: SinkFieldsProps): ReactElement {
  const chosen = value.kind === "file" ? "file" : String(value.connectionId);
  const destinations = [
    { value: "file", label: "A file on the server" },
    ...connections.flatMap((each) =>
      each.kind === "mqtt" ? [] : { value: String(each.id), label: connectionLabel(each) },
    ),
  ];
  if (!destinations.some((each) => each.value === chosen))
    destinations.push({ value: chosen, label: "A deleted connection: choose another" });

  function choose(choice: string): void {
    const { name, maxBytes, maxDeadBytes, whenFull, whenRefused } = value;
    const connection = connections.find(({ id }) => String(id) === choice);
    onChange({ ...newSink(value.output, connection), name, maxBytes, maxDeadBytes, whenFull, whenRefused });
  }

  return (
    <Paper withBorder p="xs" role="group" aria-label={`Sink ${value.name ?? value.output}`}>
      <Stack gap={8}>
        <Group gap="xs" wrap="nowrap">
          <NativeSelect
            w={150}
            aria-label="Output"
            data={[...new Set([...outputs, value.output])]}
            value={value.output}
            onChange={({ target }) => onChange({ ...value, output: target.value })}
          />
          <NativeSelect
            flex={1}
            miw={0}
            aria-label="Destination"
            data={destinations}
            value={chosen}
            onChange={({ target }) => choose(target.value)}
          />
          <ActionIcon variant="subtle" color="gray" aria-label="Remove this sink" onClick={onRemove}>
            <IconX size={15} />
          </ActionIcon>
        </Group>
        <DestinationFields value={value} onChange={onChange} />
        <SimpleGrid cols={4} spacing="xs">
          <SizeField
            label="Backlog limit"
            title="How much may wait on disk to be delivered"
            defaultBytes={SINK_DEFAULTS.maxBytes}
            bytes={value.maxBytes}
            onChange={(maxBytes) => onChange({ ...value, maxBytes })}
          />
          <ChoiceField
            label="Past the limit"
            choices={{ block: "Hold the job", "dead-letter": "Dead letters" }}
            value={value.whenFull ?? SINK_DEFAULTS.whenFull}
            onChange={(whenFull) => onChange({ ...value, whenFull })}
          />
          <ChoiceField
            label="A refused row"
            choices={{ retry: "Try again", "dead-letter": "Dead letter" }}
            value={value.whenRefused ?? SINK_DEFAULTS.whenRefused}
            onChange={(whenRefused) => onChange({ ...value, whenRefused })}
          />
          <SizeField
            label="Dead letter limit"
            title="Past this, the job is held and no row is dropped"
            defaultBytes={SINK_DEFAULTS.maxDeadBytes}
            bytes={value.maxDeadBytes}
            onChange={(maxDeadBytes) => onChange({ ...value, maxDeadBytes })}
          />
        </SimpleGrid>
      </Stack>
    </Paper>
  );
}

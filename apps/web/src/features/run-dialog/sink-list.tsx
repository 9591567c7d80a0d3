import { Button, Group, Text } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import type { Connection, SinkBinding } from "millrace/router";
import type { ReactElement } from "react";
import { newSink, SinkFields } from "./sink-fields.tsx";

interface SinkListProps {
  outputs: string[];
  connections: Connection[];
  sinks: SinkBinding[];
  onChange: (sinks: SinkBinding[]) => void;
  onNewConnection: () => void;
}

export function SinkList({ outputs, connections, sinks, onChange, onNewConnection }: SinkListProps): ReactElement {
  const unsent = outputs.find((name) => !sinks.some(({ output }) => output === name)) ?? outputs[0];
  return (
    <>
      {sinks.map((sink, at) => (
        <SinkFields
          key={at}
          value={sink}
          outputs={outputs}
          connections={connections}
          onChange={(changed) => onChange(sinks.map((other) => (other === sink ? changed : other)))}
          onRemove={() => onChange(sinks.filter((other) => other !== sink))}
        />
      ))}
      <Group gap="xs" wrap="nowrap">
        <Text size="xs" c="dimmed" flex={1}>
          Brokers, webhooks and databases are saved connections.
        </Text>
        <Button variant="default" leftSection={<IconPlus size={14} />} onClick={onNewConnection}>
          Save a connection
        </Button>
        <Button
          variant="default"
          leftSection={<IconPlus size={14} />}
          disabled={!unsent}
          onClick={() => onChange([...sinks, newSink(unsent)])}
        >
          Add a sink
        </Button>
      </Group>
    </>
  );
}

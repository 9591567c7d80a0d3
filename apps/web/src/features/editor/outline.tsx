import { Badge, Group, Stack, Text } from "@mantine/core";
import type { ColumnDescription, JobDescription } from "@millrace/shared";
import type { ReactElement } from "react";
import { FactList } from "../../common/stats.tsx";

interface Entry {
  kind: string;
  name: string;
  columns: ColumnDescription[];
}

function noted({ name, type }: ColumnDescription, note: string | false): ColumnDescription {
  return { name, type: note ? `${type}, ${note}` : type };
}

/** The job's streams, tables and outputs, with their columns. */
export function Outline({ description }: { description: JobDescription }): ReactElement {
  const entries: Entry[] = [
    ...description.streams.map(({ name, columns, timeColumn }) => ({
      kind: "stream",
      name,
      columns: columns.map((column) => noted(column, column.name === timeColumn && "time")),
    })),
    ...description.tables.map(({ name, key, columns }) => ({
      kind: "table",
      name,
      columns: [...key.map((column) => noted(column, "key")), ...columns],
    })),
    ...description.outputs.map((output) => ({ kind: "output", ...output })),
  ];
  return (
    <Stack gap="sm" px="sm" pb="sm" style={{ overflowY: "auto" }}>
      {entries.map(({ kind, name, columns }) => (
        <div key={`${kind} ${name}`}>
          <Group gap={6} mb={4}>
            <Text size="xs" fw={600}>
              {name}
            </Text>
            <Badge size="sm" color="gray">
              {kind}
            </Badge>
          </Group>
          <FactList facts={columns.map((column) => ({ label: column.name, value: column.type }))} />
        </div>
      ))}
    </Stack>
  );
}

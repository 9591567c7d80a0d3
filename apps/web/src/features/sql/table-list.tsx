import { Anchor, Group, Stack, Text } from "@mantine/core";
import type { SqlTable } from "@millrace/shared";
import type { ReactElement } from "react";
import { EmptyState } from "../../common/empty-state.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { Loading } from "../../common/loading.tsx";
import { Panel } from "../../common/panel.tsx";

interface TableListProps {
  tables: readonly SqlTable[] | undefined;
  error: { message: string } | null;
  onPreview: (name: string) => void;
}

function Entry({ table, onPreview }: { table: SqlTable; onPreview: () => void }): ReactElement {
  return (
    <div>
      <Group justify="space-between" gap="xs" wrap="nowrap">
        <Anchor component="button" size="sm" fw={600} truncate title="Show its first rows" onClick={onPreview}>
          {table.name}
        </Anchor>
        <Text size="xs" c="dimmed">
          {table.kind}
        </Text>
      </Group>
      {table.columns.map(({ name, type }) => (
        <Group key={name} justify="space-between" gap="xs" wrap="nowrap" pl="xs">
          <Text size="xs" truncate title={name}>
            {name}
          </Text>
          <Text size="xs" c="dimmed" truncate title={type} maw="55%">
            {type.toLowerCase()}
          </Text>
        </Group>
      ))}
    </div>
  );
}

export function TableList({ tables, error, onPreview }: TableListProps): ReactElement {
  return (
    <Panel title="Tables" w={{ md: 250 }} flex="none">
      <Stack gap="sm" px="sm" pb="sm" mah="75vh" style={{ overflowY: "auto" }}>
        <ErrorAlert title="The tables could not be listed" error={error} />
        {!tables && !error && <Loading />}
        {tables?.length === 0 && (
          <EmptyState title="Nothing to query">Archive a stream in the dialog that starts a run.</EmptyState>
        )}
        {tables?.map((table) => (
          <Entry key={table.name} table={table} onPreview={() => onPreview(table.name)} />
        ))}
      </Stack>
    </Panel>
  );
}

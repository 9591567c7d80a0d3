import { ActionIcon, Button, Group, Stack, Table, Text } from "@mantine/core";
import { IconPencil, IconPlus } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import type { Connection } from "millrace/router";
import { useState, type ReactElement } from "react";
import { client, trpc } from "../../api/trpc.ts";
import { ConfirmDelete } from "../../common/confirm-delete.tsx";
import { EmptyState } from "../../common/empty-state.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { ListPage } from "../../common/list-page.tsx";
import { Loading } from "../../common/loading.tsx";
import { ConnectionDialog } from "./connection-dialog.tsx";
import { TLS_LABELS } from "./connection-form.ts";
import { addressOf, KIND_LABELS } from "./connection-kinds.ts";
import { TestResult } from "./test-result.tsx";
import { UploadList } from "./upload-list.tsx";

function ConnectionRow({ connection, onEdit }: { connection: Connection; onEdit: () => void }): ReactElement {
  const { id, name, kind, hasPassword } = connection;
  const test = useMutation(trpc.connections.test.mutationOptions());
  return (
    <Table.Tr style={{ overflowWrap: "anywhere" }}>
      <Table.Td fz="sm" fw={500}>
        {name}
      </Table.Td>
      <Table.Td>{KIND_LABELS[kind]}</Table.Td>
      <Table.Td>
        <Stack gap={2}>
          {addressOf(connection)}
          <TestResult test={test} />
        </Stack>
      </Table.Td>
      <Table.Td>
        {connection.kind === "postgres"
          ? TLS_LABELS[connection.tls]
          : /^(kafkas|natss|mqtts|https):/.test(connection.label)
            ? "On"
            : "Off"}
      </Table.Td>
      <Table.Td>{hasPassword ? "Saved" : "None"}</Table.Td>
      <Table.Td>
        <Group gap={4} justify="end" wrap="nowrap">
          <Button
            variant="default"
            size="compact-xs"
            mr={4}
            aria-label={`Test ${name}`}
            loading={test.isPending}
            onClick={() => test.mutate(connection)}
          >
            Test
          </Button>
          <ActionIcon variant="subtle" color="gray" aria-label={`Edit ${name}`} onClick={onEdit}>
            <IconPencil size={15} />
          </ActionIcon>
          <ConfirmDelete
            name={name}
            consequence="Its address and password will be forgotten. A stopped run that used it will need another before it can go on."
            onDelete={() => client.connections.delete.mutate({ id })}
          />
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}

export function ConnectionsPage(): ReactElement {
  const { data: connections, error, isPending } = useQuery(trpc.connections.list.queryOptions());
  const [edited, setEdited] = useState<{ connection: Connection | null } | null>(null);
  return (
    <>
      <ListPage
        title="Connections"
        control={
          <Button leftSection={<IconPlus size={14} />} onClick={() => setEdited({ connection: null })}>
            New connection
          </Button>
        }
      >
        <ErrorAlert title="The connections could not be loaded" error={error} />
        {isPending && <Loading />}
        {connections && (
          <div className="panel">
            {connections.length > 0 ? (
              <Table aria-label="Connections" layout="fixed">
                <Table.Thead>
                  <Table.Tr>
                    <Table.Th w="20%">Name</Table.Th>
                    <Table.Th w={124}>Kind</Table.Th>
                    <Table.Th>Address</Table.Th>
                    <Table.Th w={150}>TLS</Table.Th>
                    <Table.Th w={90}>Password</Table.Th>
                    <Table.Td w={140} />
                  </Table.Tr>
                </Table.Thead>
                <Table.Tbody>
                  {connections.map((connection) => (
                    // An edit clears the result of the last test.
                    <ConnectionRow
                      key={JSON.stringify(connection)}
                      connection={connection}
                      onEdit={() => setEdited({ connection })}
                    />
                  ))}
                </Table.Tbody>
              </Table>
            ) : (
              <EmptyState title="No connections yet">
                Save a PostgreSQL database, a broker or a webhook here, then choose it when you run a job.
              </EmptyState>
            )}
          </div>
        )}
        <Text size="xs" c="dimmed">
          Without a connection, a job's invoke operators call an embedded SQLite database. A saved password is never
          shown again.
        </Text>
        <UploadList />
      </ListPage>
      {edited && <ConnectionDialog connection={edited.connection} onClose={() => setEdited(null)} />}
    </>
  );
}

import { Table, Title, VisuallyHidden } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { client, trpc } from "../../api/trpc.ts";
import { ConfirmDelete } from "../../common/confirm-delete.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { formatBytes, formatDateTime } from "../../common/format.ts";

/** The files that runs and previews can choose from. Shows nothing while there are none. */
export function UploadList(): ReactElement {
  const { data: uploads = [], error, refetch } = useQuery(trpc.uploads.list.queryOptions());

  async function remove(id: string): Promise<void> {
    await client.uploads.delete.mutate({ id });
    await refetch();
  }

  if (uploads.length === 0) return <ErrorAlert title="The uploaded files could not be listed" error={error} />;
  return (
    <>
      <Title order={2} fz="md" mt="md">
        Uploaded files
      </Title>
      <div className="panel">
        <Table aria-label="Uploaded files" layout="fixed">
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Name</Table.Th>
              <Table.Th className="numeric" w={100}>
                Size
              </Table.Th>
              <Table.Th className="numeric" w={190}>
                Uploaded
              </Table.Th>
              <Table.Th w={48}>
                <VisuallyHidden>Actions</VisuallyHidden>
              </Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {uploads.map(({ id, name, sizeBytes, createdAt }) => (
              <Table.Tr key={id}>
                <Table.Td fz="sm" fw={500} style={{ overflowWrap: "anywhere" }}>
                  {name}
                </Table.Td>
                <Table.Td className="numeric">{formatBytes(sizeBytes)}</Table.Td>
                <Table.Td className="numeric" c="dimmed">
                  {formatDateTime(createdAt)}
                </Table.Td>
                <Table.Td>
                  <ConfirmDelete
                    name={name}
                    consequence="The server's copy is deleted. A stopped run or a backup that was reading it can't go on with it."
                    onDelete={() => remove(id)}
                  />
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </div>
    </>
  );
}

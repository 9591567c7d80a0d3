import { Anchor, Badge, Group, Table, Text } from "@mantine/core";
import type { ArchiveDescription } from "@millrace/shared";
import { useQuery } from "@tanstack/react-query";
import type { Archive } from "millrace/router";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { client, trpc } from "../../api/trpc.ts";
import { ConfirmDelete } from "../../common/confirm-delete.tsx";
import { EmptyState } from "../../common/empty-state.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { countOf, formatBytes, formatCount, NO_VALUE } from "../../common/format.ts";
import { ListPage } from "../../common/list-page.tsx";
import { Loading } from "../../common/loading.tsx";
import { formatSpan } from "./spans.ts";

const REFRESH_MS = 5000;

function formatTs(ts: number): string {
  const date = new Date(ts);
  return Number.isNaN(date.getTime()) ? String(ts) : date.toISOString().replace("T", " ").slice(0, -5);
}

function ContentCells({ contents }: { contents: ArchiveDescription }): ReactElement {
  const { rowCount, sizeBytes, range, retentionMs, downsample, aggregateRowCount } = contents;
  return (
    <>
      <Table.Td ta="right">{formatCount(rowCount)}</Table.Td>
      <Table.Td ta="right">{formatBytes(sizeBytes)}</Table.Td>
      <Table.Td>{range ? `${formatTs(range.minTs)} to ${formatTs(range.maxTs)}` : NO_VALUE}</Table.Td>
      <Table.Td>{retentionMs === null ? "For ever" : formatSpan(retentionMs)}</Table.Td>
      <Table.Td>
        {downsample ? `Every ${formatSpan(downsample.everyMs)}, ${countOf(aggregateRowCount, "row")}` : NO_VALUE}
      </Table.Td>
    </>
  );
}

function ArchiveRow({ archive, onDeleted }: { archive: Archive; onDeleted: () => void }): ReactElement {
  const { name, isInUse, contents, problem } = archive;
  return (
    <Table.Tr style={{ overflowWrap: "anywhere" }}>
      <Table.Td>
        <Group gap="xs">
          <Anchor component={Link} to={`/sql?table=${name}`} fz="sm" fw={500} title="Query it with SQL">
            {name}
          </Anchor>
          {isInUse && <Badge variant="light">In use</Badge>}
        </Group>
      </Table.Td>
      {contents ? <ContentCells contents={contents} /> : <Table.Td colSpan={5}>{problem}</Table.Td>}
      <Table.Td>
        <ConfirmDelete
          name={name}
          consequence="All of its rows and aggregates will be deleted for good. Backups of runs don't hold them."
          onDelete={() => client.archives.delete.mutate({ name }).then(onDeleted)}
        />
      </Table.Td>
    </Table.Tr>
  );
}

export function ArchivesPage(): ReactElement {
  const query = useQuery(trpc.archives.list.queryOptions(undefined, { refetchInterval: REFRESH_MS, staleTime: 0 }));
  const { data: archives, error, isPending, refetch } = query;
  return (
    <ListPage title="Archives" control={null}>
      <ErrorAlert title="The archives could not be loaded" error={error} />
      {isPending && <Loading />}
      {archives && (
        <div className="panel">
          {archives.length > 0 ? (
            <Table aria-label="Archives" layout="fixed">
              <Table.Thead>
                <Table.Tr>
                  <Table.Th>Name</Table.Th>
                  <Table.Th w={110} ta="right">
                    Rows
                  </Table.Th>
                  <Table.Th w={90} ta="right">
                    Size
                  </Table.Th>
                  <Table.Th w={350}>Time range (UTC)</Table.Th>
                  <Table.Th w={110}>Rows stay</Table.Th>
                  <Table.Th w={190}>Aggregates</Table.Th>
                  <Table.Td w={48} />
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {archives.map((archive) => (
                  <ArchiveRow key={archive.name} archive={archive} onDeleted={() => void refetch()} />
                ))}
              </Table.Tbody>
            </Table>
          ) : (
            <EmptyState title="No archives yet">
              When you run a job, choose Archive a stream to keep its history here.
            </EmptyState>
          )}
        </div>
      )}
      <Text size="xs" c="dimmed">
        Archives outlive runs and jobs. Each is a folder of Parquet files under archives/ in the data directory.
      </Text>
    </ListPage>
  );
}

import { Anchor, Table, Text, TextInput, Title } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import type { JobSummary } from "millrace/router";
import { useState, type ReactElement } from "react";
import { Link, useSearchParams } from "react-router";
import { client, trpc } from "../../api/trpc.ts";
import { ConfirmDelete } from "../../common/confirm-delete.tsx";
import { EmptyState, ErrorAlert, Loading } from "../../common/empty-state.tsx";
import { formatDateTime } from "../../common/format.ts";
import { LANGUAGES } from "../../common/languages.ts";
import { editPath } from "../../common/paths.ts";
import { ListPage } from "../../common/list-page.tsx";
import { RunCells, RunHeadings } from "../runs/run-cells.tsx";
import { NewJobCards } from "./new-job-cards.tsx";

function JobTable({ jobs }: { jobs: JobSummary[] }): ReactElement {
  return (
    <Table highlightOnHover aria-label="Jobs">
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Job</Table.Th>
          <Table.Th>Language</Table.Th>
          <RunHeadings />
          <Table.Th className="numeric">Changed</Table.Th>
          <Table.Td w={48} />
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {jobs.map((job) => (
          <Table.Tr key={job.id}>
            <Table.Td style={{ overflowWrap: "anywhere" }}>
              <Anchor component={Link} to={editPath(job.id)} size="sm" fw={500}>
                {job.name}
              </Anchor>
            </Table.Td>
            <Table.Td c="dimmed">{LANGUAGES[job.language].label}</Table.Td>
            <RunCells run={job.lastRun} />
            <Table.Td className="numeric" c="dimmed">
              {formatDateTime(job.updatedAt)}
            </Table.Td>
            <Table.Td>
              <ConfirmDelete
                name={job.name}
                consequence="Its code and all its runs will be deleted for good."
                onDelete={() => client.jobs.delete.mutate({ id: job.id })}
              />
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

export function JobsPage(): ReactElement {
  const { data: jobs, error, isPending } = useQuery(trpc.jobs.list.queryOptions());
  const [query, setQuery] = useSearchParams();
  // The URL follows a moment later, which would move the caret of a field that it controlled.
  const [search, setSearch] = useState(query.get("search") ?? "");
  const matches = jobs?.filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase())) ?? [];

  function changeSearch(text: string): void {
    setSearch(text);
    setQuery(text ? { search: text } : {}, { replace: true });
  }

  return (
    <ListPage
      title="Jobs"
      control={
        <TextInput
          type="search"
          aria-label="Search jobs"
          placeholder="Search jobs"
          w={240}
          leftSection={<IconSearch size={14} />}
          value={search}
          onChange={(event) => changeSearch(event.target.value)}
        />
      }
    >
      <ErrorAlert title="The jobs could not be loaded" error={error} />
      {isPending && <Loading />}
      {jobs && (
        <div className="panel">
          {matches.length > 0 ? (
            <JobTable jobs={matches} />
          ) : jobs.length > 0 ? (
            <EmptyState title={`No job matches “${search}”`}>Try another name, or clear the search.</EmptyState>
          ) : (
            <EmptyState title="No jobs yet">
              A job is a TypeScript or CQL file that works on streams of events. Pick an example below, then press Run.
            </EmptyState>
          )}
        </div>
      )}
      <div>
        <Title order={2} fz="md" mt="md">
          New job
        </Title>
        <Text size="xs" c="dimmed">
          An example is copied into a job of your own.
        </Text>
      </div>
      <NewJobCards />
    </ListPage>
  );
}

import { TextInput } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import type { JobSummary } from "millrace/router";
import { useRef, useState, type ReactElement } from "react";
import { useLocation, useSearchParams } from "react-router";
import { trpc } from "../../api/trpc.ts";
import { EmptyState } from "../../common/empty-state.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { LANGUAGES } from "../../common/languages.ts";
import { ListPage } from "../../common/list-page.tsx";
import { Loading } from "../../common/loading.tsx";
import { ExampleGallery } from "./example-gallery.tsx";
import type { JobsPageState } from "./job-dialogs.tsx";
import { JobTable } from "./job-table.tsx";
import { NewJobCards } from "./new-job-cards.tsx";

/** Each word has to be in the job's name, language or status. */
function matches({ name, language, lastRun }: JobSummary, search: string): boolean {
  const tags = [LANGUAGES[language].label.toLowerCase(), lastRun?.status ?? ""];
  const words = search.toLowerCase().split(/\s+/);
  return words.every((word) => name.toLowerCase().includes(word) || tags.some((tag) => tag.startsWith(word)));
}

export function JobsPage(): ReactElement {
  const { data: jobs, error, isPending } = useQuery(trpc.jobs.list.queryOptions());
  const notDeleted = (useLocation().state as JobsPageState | null)?.notDeleted;
  const [query, setQuery] = useSearchParams();
  // The URL follows a moment later, which would move the caret of a field that it controlled.
  const [search, setSearch] = useState(query.get("search") ?? "");
  const searchRef = useRef<HTMLInputElement>(null);
  useHotkeys([["/", () => searchRef.current?.focus()]]);
  const found = jobs?.filter((job) => matches(job, search)) ?? [];

  function changeSearch(text: string): void {
    setSearch(text);
    setQuery(text ? { search: text } : {}, { replace: true });
  }

  return (
    <ListPage
      title="Jobs"
      control={
        <TextInput
          ref={searchRef}
          type="search"
          aria-label="Search jobs"
          aria-keyshortcuts="/"
          placeholder="Search by name, status or language"
          w={280}
          leftSection={<IconSearch size={14} />}
          value={search}
          onChange={(event) => changeSearch(event.target.value)}
        />
      }
    >
      <ErrorAlert title="The jobs could not be loaded" error={jobs ? null : error} />
      <ErrorAlert title="The job was not deleted" error={notDeleted ? { message: notDeleted } : null} />
      {isPending && <Loading />}
      {jobs && (
        <div className="panel">
          {found.length > 0 ? (
            <JobTable jobs={found} />
          ) : jobs.length > 0 ? (
            <EmptyState title={`No job matches “${search}”`}>Try another word, or clear the search.</EmptyState>
          ) : (
            <EmptyState title="No jobs yet">
              A job is a TypeScript or CQL file that works on streams of events. Press Run live on an example to watch
              one, or drop a data file on this page.
            </EmptyState>
          )}
        </div>
      )}
      {!isPending && (
        <>
          <NewJobCards />
          <ExampleGallery />
        </>
      )}
    </ListPage>
  );
}

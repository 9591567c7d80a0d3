import { Text, UnstyledButton } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";
import type { Job } from "millrace/router";
import type { ReactElement } from "react";
import { useLocation } from "react-router";
import { JobMenu } from "./job-menu.tsx";

const VIEW_NAMES: Record<string, string> = { sql: "SQL", http: "HTTP", batches: "Batch" };

/** From the part of a path that follows `/jobs/JOB`. */
function viewName([view = "edit", id, runView = "monitor", batch]: string[]): string {
  const word = view === "runs" && id ? runView : view;
  const name = Object.hasOwn(VIEW_NAMES, word) ? VIEW_NAMES[word] : word[0].toUpperCase() + word.slice(1);
  return word === "batches" ? `${name} ${batch}` : name;
}

/** The job's name, which opens its menu, and the title of the browser's tab. */
export function JobTitle({ job }: { job: Job }): ReactElement {
  const view = viewName(useLocation().pathname.split("/").filter(Boolean).slice(2));
  return (
    <>
      <title>{`${view} · ${job.name} · Millrace`}</title>
      <Text component="h1" size="md" fw={600} miw={0} maw={260}>
        <JobMenu job={job} position="bottom-start">
          <UnstyledButton title={job.name} display="flex" maw="100%" style={{ alignItems: "center", gap: 4 }}>
            <Text span size="md" fw={600} truncate>
              {job.name}
            </Text>
            <IconChevronDown size={14} style={{ flex: "none" }} />
          </UnstyledButton>
        </JobMenu>
      </Text>
    </>
  );
}

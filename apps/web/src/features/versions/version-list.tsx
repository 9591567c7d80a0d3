import { Badge, Group, NavLink, Text } from "@mantine/core";
import type { Job, VersionSummary } from "millrace/router";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { formatDateTime } from "../../common/format.ts";
import { versionsPath } from "../../common/paths.ts";
import { describeVersion } from "./version-label.ts";

interface EntryProps {
  to: string;
  title: string;
  time: number;
  description: string;
  runNumbers?: number[];
  isChosen: boolean;
}

function Entry({ to, title, time, description, runNumbers = [], isChosen }: EntryProps): ReactElement {
  return (
    <NavLink
      component={Link}
      to={to}
      replace
      py={6}
      active={isChosen}
      aria-current={isChosen || undefined}
      label={
        <>
          <Group gap={6} wrap="nowrap">
            <Text span size="sm" fw={600} flex="none">
              {title}
            </Text>
            {runNumbers.length > 0 && (
              <Badge size="sm" color="gray">
                {runNumbers.length === 1 ? `Run ${runNumbers[0]}` : `${runNumbers.length} runs`}
              </Badge>
            )}
          </Group>
          <Text size="xs" lineClamp={3} style={{ overflowWrap: "anywhere" }}>
            {description}
          </Text>
          <Text fz={11} c="dimmed">
            {formatDateTime(time)}
          </Text>
        </>
      }
    />
  );
}

interface VersionListProps {
  job: Job;
  versions: VersionSummary[];
  /** Null for the draft. */
  chosen: number | null;
  hasEdits: boolean;
}

export function VersionList({ job, versions, chosen, hasEdits }: VersionListProps): ReactElement {
  return (
    <nav aria-label="Versions" className="scroll-area">
      {hasEdits && (
        <Entry
          to={versionsPath(job.id)}
          title="Draft"
          description={`Edited since version ${versions[0].version}`}
          time={job.updatedAt}
          isChosen={chosen === null}
        />
      )}
      {versions.map((each) => (
        <Entry
          key={each.version}
          to={versionsPath(job.id, each.version)}
          title={`Version ${each.version}`}
          description={describeVersion(each)}
          time={each.createdAt}
          runNumbers={each.runNumbers}
          isChosen={chosen === each.version}
        />
      ))}
    </nav>
  );
}

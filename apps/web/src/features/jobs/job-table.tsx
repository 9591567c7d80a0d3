import { ActionIcon, Anchor, Group, Table, Text, VisuallyHidden } from "@mantine/core";
import { IconDots } from "@tabler/icons-react";
import type { JobSummary, RunSummary } from "millrace/router";
import { memo, type ReactElement } from "react";
import { Link } from "react-router";
import { isActive } from "../../api/live.ts";
import { figureText, formatCount, formatDateTime, formatDuration } from "../../common/format.ts";
import { LANGUAGES } from "../../common/languages.ts";
import { editPath, runPath } from "../../common/paths.ts";
import { countProblems, StatusAndRateCells } from "../runs/run-cells.tsx";
import { JobMenu } from "./job-menu.tsx";

function RunFigures({ run }: { run: RunSummary }): ReactElement {
  const { errors, rejected, late, events } = run.totals;
  const problems = countProblems(run);
  return (
    <>
      <StatusAndRateCells run={run} rateHint="The mean over the run" />
      <Table.Td className="numeric">{figureText(run.latencyP99Ms, formatDuration)}</Table.Td>
      <Table.Td className="numeric">{formatCount(events)}</Table.Td>
      <Table.Td className="numeric">
        {problems > 0 ? (
          <Anchor
            component={Link}
            to={`${runPath(run)}/problems`}
            inherit
            c="red"
            fw={600}
            title={`${formatCount(errors)} thrown, ${formatCount(rejected)} rejected, ${formatCount(late)} late`}
          >
            {formatCount(problems)}
          </Anchor>
        ) : (
          0
        )}
      </Table.Td>
    </>
  );
}

/** News of one job leaves the others' rows alone. */
const JobRow = memo(function JobRow({ job }: { job: JobSummary }): ReactElement {
  const run = job.lastRun;
  return (
    <Table.Tr>
      <Table.Td>
        <Group gap={8} wrap="nowrap" align="baseline">
          <Anchor
            component={Link}
            to={run && isActive(run) ? runPath(run) : editPath(job.id)}
            title={job.name}
            size="sm"
            fw={500}
            truncate
          >
            {job.name}
          </Anchor>
          <Text fz={11} c="dimmed" flex="none">
            {LANGUAGES[job.language].label}
          </Text>
        </Group>
        {run?.failure && (
          <Text size="xs" c="red" truncate title={run.failure.message}>
            {run.failure.message}
          </Text>
        )}
      </Table.Td>
      {run ? (
        <RunFigures run={run} />
      ) : (
        <Table.Td colSpan={5} c="dimmed">
          Not run yet
        </Table.Td>
      )}
      <Table.Td className="numeric" c="dimmed">
        {formatDateTime(job.updatedAt)}
      </Table.Td>
      <Table.Td px={6}>
        <JobMenu job={job} position="bottom-end">
          <ActionIcon variant="subtle" color="gray" display="flex" aria-label={`Actions for ${job.name}`}>
            <IconDots size={15} />
          </ActionIcon>
        </JobMenu>
      </Table.Td>
    </Table.Tr>
  );
});

const FIGURES = { Throughput: 176, "Latency, p99": 108, Events: 106, Errors: 74, Changed: 170 };

export function JobTable({ jobs }: { jobs: JobSummary[] }): ReactElement {
  return (
    <Table.ScrollContainer minWidth={940} type="native">
      <Table highlightOnHover aria-label="Jobs" layout="fixed">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Job</Table.Th>
            <Table.Th w={104}>Status</Table.Th>
            {Object.entries(FIGURES).map(([heading, width]) => (
              <Table.Th key={heading} className="numeric" w={width}>
                {heading}
              </Table.Th>
            ))}
            <Table.Th w={42}>
              <VisuallyHidden>Actions</VisuallyHidden>
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {jobs.map((job) => (
            <JobRow key={job.id} job={job} />
          ))}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}

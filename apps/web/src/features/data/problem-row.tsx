import { Anchor, Badge, SimpleGrid, Stack, Table, Text } from "@mantine/core";
import type { Problem, SourceLocation } from "@millrace/shared";
import { useQuery } from "@tanstack/react-query";
import type { RunDetail, RunProblem } from "millrace/router";
import type { ReactElement } from "react";
import { trpc } from "../../api/trpc.ts";
import { eventDate, formatEventTime } from "../../common/event-time.ts";
import { truncate } from "../../common/format.ts";
import { LANGUAGES } from "../../common/languages.ts";
import { SourceExcerpt } from "../../common/source-excerpt.tsx";
import { RecordLine, RecordList } from "./record-view.tsx";

const MAX_TEXT_LENGTH = 400;

const KINDS = {
  rejected: { label: "Rejected", color: "orange" },
  future: { label: "Far future", color: "orange" },
  late: { label: "Late", color: "gray" },
  error: { label: "Error", color: "red" },
};

function describe(
  problem: Problem,
  { language, description }: RunDetail,
): { source: string; place: string; cause: string } {
  switch (problem.kind) {
    case "rejected": {
      const { input, file, line, field, cause } = problem;
      return { source: input, place: `${file}, line ${line}`, cause: field === null ? cause : `${field}: ${cause}` };
    }
    case "late": {
      const cause = `Older than ${eventDate(description, problem.frontier) ?? problem.frontier}, the oldest timestamp that the slack still allowed`;
      return { source: problem.input, place: formatEventTime(description, problem.ts), cause };
    }
    case "error": {
      const { operator, location, ts, message } = problem;
      const place = location
        ? `${LANGUAGES[language].fileName}, line ${location.line}`
        : formatEventTime(description, ts);
      return { source: operator, place, cause: message };
    }
  }
}

function Details({ problem, run }: { problem: Problem; run: RunDetail }): ReactElement {
  if (problem.kind === "rejected") {
    return (
      <Text size="xs" ff="monospace" style={{ whiteSpace: "pre-wrap" }}>
        {problem.raw}
      </Text>
    );
  }
  return (
    <SimpleGrid cols={{ base: 1, sm: 2 }} style={{ alignItems: "start" }}>
      {problem.kind === "error" && problem.location && (
        <ErrorSource run={run} error={problem} location={problem.location} />
      )}
      <Stack gap={4} role="group" aria-label="Event">
        <Text size="xs" fw={600}>
          The event, at {formatEventTime(run.description, problem.ts)}
        </Text>
        <RecordList json={problem.event} />
      </Stack>
    </SimpleGrid>
  );
}

/** A redeploy may have moved the line, so an error is shown in the version that threw it. */
function ErrorSource({
  run,
  error,
  location,
}: {
  run: RunDetail;
  error: RunProblem;
  location: SourceLocation;
}): ReactElement {
  const { jobVersion = run.jobVersion } = error;
  const isEarlier = jobVersion !== run.jobVersion;
  const earlier = useQuery(
    trpc.versions.get.queryOptions({ jobId: run.jobId, version: jobVersion }, { enabled: isEarlier }),
  );
  const source = isEarlier ? earlier.data?.source : run.source;
  if (source !== undefined) return <SourceExcerpt run={{ ...run, jobVersion, source }} location={location} />;
  return (
    <Text size="xs" c="dimmed">
      It was thrown at line {location.line} of version {jobVersion}. {earlier.error?.message}
    </Text>
  );
}

interface ProblemRowProps {
  problem: Problem;
  run: RunDetail;
  isOpen: boolean;
  onToggle: () => void;
}

export function ProblemRow({ problem, run, isOpen, onToggle }: ProblemRowProps): ReactElement {
  const { label, color } = KINDS[problem.kind === "rejected" && problem.isFarFuture ? "future" : problem.kind];
  const { source, place, cause } = describe(problem, run);
  return (
    <>
      <Table.Tr style={isOpen ? { borderBottom: "none" } : undefined}>
        <Table.Td>
          <Badge color={color}>{label}</Badge>
        </Table.Td>
        <Table.Td>{source}</Table.Td>
        <Table.Td>
          <Anchor component="button" inherit ta="left" aria-expanded={isOpen} onClick={onToggle}>
            {place}
          </Anchor>
        </Table.Td>
        <Table.Td>{isOpen ? cause : truncate(cause, MAX_TEXT_LENGTH)}</Table.Td>
        {problem.kind === "rejected" ? (
          <Table.Td ff="monospace" style={{ whiteSpace: "pre-wrap" }}>
            {truncate(problem.raw, MAX_TEXT_LENGTH)}
          </Table.Td>
        ) : (
          <Table.Td>
            <RecordLine json={problem.event} />
          </Table.Td>
        )}
      </Table.Tr>
      {isOpen && (
        <Table.Tr>
          <Table.Td colSpan={5} pb="sm">
            <Details problem={problem} run={run} />
          </Table.Td>
        </Table.Tr>
      )}
    </>
  );
}

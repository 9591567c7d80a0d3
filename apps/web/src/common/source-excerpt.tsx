import { Anchor, Group, Text } from "@mantine/core";
import type { SourceLocation } from "@millrace/shared";
import { useQuery } from "@tanstack/react-query";
import type { RunDetail } from "millrace/router";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { trpc } from "../api/trpc.ts";
import { LANGUAGES } from "./languages.ts";
import { editPath } from "./paths.ts";
import "./source-excerpt.css";

const LINE_BREAK = /\r\n|[\r\n]/;

interface SourceExcerptProps {
  run: Pick<RunDetail, "jobId" | "jobVersion" | "language" | "source">;
  location: SourceLocation;
  /** How many lines to show on either side. */
  before?: number;
  after?: number;
}

/** A few lines of the source that a run pinned, which the draft may have moved on from. */
export function SourceExcerpt({ run, location, before = 2, after = 3 }: SourceExcerptProps): ReactElement {
  const { data: job } = useQuery(trpc.jobs.get.queryOptions({ id: run.jobId }, { staleTime: Infinity }));
  const first = Math.max(1, location.line - before);
  const linesOf = (source: string): string[] => source.split(LINE_BREAK).slice(first - 1, location.line + after);
  const lines = linesOf(run.source);
  const indent = Math.min(...lines.filter((line) => line.trim() !== "").map((line) => line.search(/\S/)));
  const hasMoved = job !== undefined && linesOf(job.source).join("\n") !== lines.join("\n");
  const place = `${LANGUAGES[run.language].fileName}, line ${location.line}`;
  return (
    <figure className="source-excerpt" aria-label={place}>
      <Group component="figcaption" justify="space-between" gap="xs">
        <Text size="xs" c="dimmed">
          {place}
          {hasMoved && ` of version ${run.jobVersion}. The code here has been edited since`}
        </Text>
        <Anchor component={Link} to={editPath(run.jobId, location)} size="xs">
          Open in the editor
        </Anchor>
      </Group>
      <pre>
        {lines.map((line, at) => (
          <code key={first + at} data-line={first + at} aria-current={first + at === location.line && "location"}>
            {line.slice(indent)}
            {"\n"}
          </code>
        ))}
      </pre>
    </figure>
  );
}

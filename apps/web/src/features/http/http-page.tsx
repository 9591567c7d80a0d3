import { Anchor, Container, Stack, Text, Title } from "@mantine/core";
import { skipToken, useQuery } from "@tanstack/react-query";
import { useState, type ReactElement } from "react";
import { serverPath } from "../../api/server-path.ts";
import { trpc } from "../../api/trpc.ts";
import { useJob } from "../jobs/job-context.ts";
import { CopyBlock } from "./copy-block.tsx";
import { lookupLine, postLine, type CurlTarget } from "./curl-lines.ts";
import { TokenPanel, type NewToken } from "./token-panel.tsx";

export function HttpPage(): ReactElement {
  const { job, runs, openRunDialog } = useJob();
  const [created, setCreated] = useState<NewToken[]>([]);
  const live = runs.find(({ endedAt }) => endedAt === null);
  const { data: run } = useQuery(trpc.runs.get.queryOptions(live ? { id: live.id } : skipToken));
  const { streams = [], tables = [] } = run?.description ?? {};
  const posted = streams.filter(({ name }) => run?.setup.inputs?.[name]?.kind === "http");
  const targetFor = (scope: NewToken["scope"]): CurlTarget => ({
    serverUrl: location.origin + serverPath("/"),
    jobName: job.name,
    secret: created.findLast((token) => token.scope === scope)?.secret,
  });

  return (
    <Container size={900} py="sm">
      <Stack gap="sm">
        <TokenPanel jobId={job.id} created={created} onChange={setCreated} />
        <Stack className="panel" p="md" gap="sm">
          <Title order={2} fz="md">
            Requests
          </Title>
          {posted.length === 0 && (
            <Text size="sm" c="dimmed">
              No stream takes posts at present.{" "}
              <Anchor component="button" inherit onClick={openRunDialog}>
                Start a run
              </Anchor>{" "}
              with HTTP as a stream's input.
            </Text>
          )}
          {posted.map((stream) => (
            <CopyBlock
              key={stream.name}
              title={`Post to ${stream.name}`}
              text={postLine(targetFor("ingest"), stream)}
            />
          ))}
          {tables
            .filter(({ key }) => key.length > 0)
            .map((table) => (
              <CopyBlock
                key={table.name}
                title={`Read a row of ${table.name}`}
                text={lookupLine(targetFor("read"), table)}
              />
            ))}
        </Stack>
      </Stack>
    </Container>
  );
}

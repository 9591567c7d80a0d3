import { Group, SimpleGrid, Text, UnstyledButton } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { useNavigate } from "react-router";
import { trpc } from "../../api/trpc.ts";
import { ErrorAlert } from "../../common/empty-state.tsx";
import { LANGUAGES } from "../../common/languages.ts";
import { editPath } from "../../common/paths.ts";
import { FileJobCard } from "../inference/file-job-card.tsx";

const BLANKS = [
  {
    name: "Blank job",
    language: "typescript",
    summary: "A small template for transactions, queries and calls to a database.",
  },
  { name: "Blank CQL job", language: "cql", summary: "A small template for continuous SQL over streams and windows." },
] as const;

export function NewJobCards(): ReactElement {
  const navigate = useNavigate();
  const examples = useQuery(trpc.examples.list.queryOptions());
  const creation = useMutation(trpc.jobs.create.mutationOptions({ onSuccess: (job) => navigate(editPath(job.id)) }));
  const cards = [
    ...BLANKS.map((blank) => ({ ...blank, example: undefined })),
    ...(examples.data ?? []).map((example) => ({ ...example, example: example.name })),
  ];
  return (
    <>
      <ErrorAlert title="The examples could not be loaded" error={examples.error} />
      <ErrorAlert title="The job was not created" error={creation.error} />
      <SimpleGrid cols={{ base: 1, xs: 2, sm: 3 }} spacing="sm">
        <FileJobCard />
        {cards.map(({ name, language, summary, example }) => (
          <UnstyledButton
            key={name}
            className="panel choice-card"
            p="sm"
            disabled={creation.isPending}
            onClick={() => creation.mutate({ example, language })}
          >
            <Group justify="space-between" align="baseline" w="100%">
              <Text size="sm" fw={600}>
                {name}
              </Text>
              <Text fz={11} c="dimmed">
                {LANGUAGES[language].label}
              </Text>
            </Group>
            <Text size="xs" c="dimmed" mt={2}>
              {summary}
            </Text>
          </UnstyledButton>
        ))}
      </SimpleGrid>
    </>
  );
}

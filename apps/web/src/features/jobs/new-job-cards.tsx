import { SimpleGrid, Text, UnstyledButton } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { useNavigate } from "react-router";
import { trpc } from "../../api/trpc.ts";
import { ErrorAlert } from "../../common/empty-state.tsx";
import { editPath } from "../../common/paths.ts";

const BLANK = { title: "Blank job", summary: "A small template to write your own job in.", example: undefined };

export function NewJobCards(): ReactElement {
  const navigate = useNavigate();
  const examples = useQuery(trpc.examples.list.queryOptions());
  const creation = useMutation(trpc.jobs.create.mutationOptions({ onSuccess: (job) => navigate(editPath(job.id)) }));
  const cards = [...(examples.data ?? []).map(({ name, summary }) => ({ title: name, summary, example: name })), BLANK];
  return (
    <>
      <ErrorAlert title="The examples could not be loaded" error={examples.error} />
      <ErrorAlert title="The job was not created" error={creation.error} />
      <SimpleGrid cols={{ base: 1, xs: 2, sm: 3 }} spacing="sm">
        {cards.map(({ title, summary, example }) => (
          <UnstyledButton
            key={title}
            className="panel choice-card"
            p="sm"
            disabled={creation.isPending}
            onClick={() => creation.mutate({ example })}
          >
            <Text size="sm" fw={600}>
              {title}
            </Text>
            <Text size="xs" c="dimmed" mt={2}>
              {summary}
            </Text>
          </UnstyledButton>
        ))}
      </SimpleGrid>
    </>
  );
}

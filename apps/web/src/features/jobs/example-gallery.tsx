import { Button, Group, SimpleGrid, Text, Title, UnstyledButton } from "@mantine/core";
import { IconPlayerPlayFilled } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import type { Example } from "millrace/router";
import type { ReactElement } from "react";
import { useNavigate } from "react-router";
import { client, trpc } from "../../api/trpc.ts";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { LANGUAGES } from "../../common/languages.ts";
import { editPath, runPath } from "../../common/paths.ts";
import { livePace } from "../run-dialog/live-pace.ts";
import { createAndRun } from "./create-and-run.ts";

/** Copies an example into a job, and gives the path at which to see that. */
async function copyExample({ name, language, source }: Example, isLive: boolean): Promise<string> {
  if (!isLive) return editPath((await client.jobs.create.mutate({ example: name })).id);
  const { description, diagnostics } = await client.jobs.check.mutate({ language, source });
  if (!description) throw new Error(diagnostics[0].message);
  const inputs = [...livePace(description.streams)].map(
    ([stream, pace]) => [stream, { kind: "generator", ...pace }] as const,
  );
  return runPath(await createAndRun({ example: name }, { inputs: Object.fromEntries(inputs), keepOutput: false }));
}

function ExampleCard({ example }: { example: Example }): ReactElement {
  const { name, language, summary, features } = example;
  const navigate = useNavigate();
  const copy = useMutation({ mutationFn: async (isLive: boolean) => navigate(await copyExample(example, isLive)) });
  return (
    <div className="panel choice-card">
      <UnstyledButton
        p="sm"
        pb={8}
        flex={1}
        display="flex"
        style={{ flexDirection: "column" }}
        title="Open a copy in the editor"
        disabled={copy.isPending}
        onClick={() => copy.mutate(false)}
      >
        <Group justify="space-between" align="baseline" w="100%">
          <Text span size="sm" fw={600}>
            {name}
          </Text>
          <Text span fz={11} c="dimmed">
            {LANGUAGES[language].label}
          </Text>
        </Group>
        <Text span size="xs" c="dimmed" mt={2}>
          {summary}
        </Text>
      </UnstyledButton>
      <ErrorAlert title="The job was not created" error={copy.error} />
      <Group px="sm" pb="sm" gap="xs" wrap="nowrap" align="last baseline">
        <Text fz={11} fw={500} flex={1}>
          {features.join(" · ")}
        </Text>
        <Button
          variant="light"
          size="compact-xs"
          aria-label={`Run live: ${name}`}
          leftSection={<IconPlayerPlayFilled size={11} />}
          loading={copy.isPending && copy.variables}
          onClick={() => copy.mutate(true)}
        >
          Run live
        </Button>
      </Group>
    </div>
  );
}

export function ExampleGallery(): ReactElement {
  const { data: examples, error } = useQuery(trpc.examples.list.queryOptions(undefined, { staleTime: Infinity }));
  return (
    <>
      <Group gap="xs" align="baseline" mt="md">
        <Title order={2} fz="md">
          Examples
        </Title>
        <Text size="xs" c="dimmed">
          Click one to edit your own copy. Run live also starts it, on an hour of generated events at a steady pace.
        </Text>
      </Group>
      <ErrorAlert title="The examples could not be loaded" error={error} />
      <SimpleGrid cols={{ base: 1, xs: 2, sm: 3 }} spacing="sm">
        {examples?.map((example) => (
          <ExampleCard key={example.name} example={example} />
        ))}
      </SimpleGrid>
    </>
  );
}

import { FileButton, Group, SimpleGrid, Text, Title, UnstyledButton } from "@mantine/core";
import { IconBrandTypescript, IconFileImport, IconSql, IconTable, type TablerIcon } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useRef, type ReactElement } from "react";
import { useNavigate } from "react-router";
import { trpc } from "../../api/trpc.ts";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { editPath } from "../../common/paths.ts";
import { useOfferFiles } from "./file-drop.tsx";
import { JOB_FILE_TYPES } from "./job-file.ts";

interface CardProps {
  icon: TablerIcon;
  title: string;
  children: string;
}

function Card({
  icon: Icon,
  title,
  children,
  ...button
}: CardProps & { disabled?: boolean; onClick: () => void }): ReactElement {
  return (
    <UnstyledButton className="panel choice-card" p="sm" {...button}>
      <Group gap={6} wrap="nowrap">
        <Icon size={17} color="var(--mantine-color-anchor)" />
        <Text span size="sm" fw={600}>
          {title}
        </Text>
      </Group>
      <Text span size="xs" c="dimmed" mt={2}>
        {children}
      </Text>
    </UnstyledButton>
  );
}

function FileCard({ accept, ...card }: CardProps & { accept?: string }): ReactElement {
  const offer = useOfferFiles();
  const resetRef = useRef<() => void>(null);

  function choose(file: File | null): void {
    if (file) offer([file]);
    // Lets the same file be picked again after it has been corrected.
    resetRef.current?.();
  }

  return (
    <FileButton accept={accept} onChange={choose} resetRef={resetRef}>
      {({ onClick }) => <Card {...card} onClick={onClick} />}
    </FileButton>
  );
}

export function NewJobCards(): ReactElement {
  const navigate = useNavigate();
  const creation = useMutation(trpc.jobs.create.mutationOptions({ onSuccess: (job) => navigate(editPath(job.id)) }));
  return (
    <>
      <Title order={2} fz="md" mt="md">
        New job
      </Title>
      <ErrorAlert title="The job was not created" error={creation.error} />
      <SimpleGrid cols={{ base: 1, xs: 2, sm: 4 }} spacing="sm">
        <FileCard icon={IconTable} title="From a data file">
          Choose a CSV, JSON or Parquet file, or drop it anywhere on the page.
        </FileCard>
        <Card
          icon={IconBrandTypescript}
          title="Blank job"
          disabled={creation.isPending}
          onClick={() => creation.mutate({})}
        >
          TypeScript, for transactions, queries and calls to a database.
        </Card>
        <Card
          icon={IconSql}
          title="Blank CQL job"
          disabled={creation.isPending}
          onClick={() => creation.mutate({ language: "cql" })}
        >
          Continuous SQL over streams and windows.
        </Card>
        <FileCard icon={IconFileImport} title="Import a job" accept={JOB_FILE_TYPES}>
          A .ts or .cql file, as the command line runs it.
        </FileCard>
      </SimpleGrid>
    </>
  );
}

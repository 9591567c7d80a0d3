import { Button, Code, Container, Group, Modal, Stack, Text, Title } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { trpc } from "../../api/trpc.ts";
import { EmptyState } from "../../common/empty-state.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { Loading } from "../../common/loading.tsx";
import { useJob } from "../jobs/job-context.ts";
import { WRAPS } from "./cells.tsx";
import { Dashboard } from "./dashboard.tsx";
import { InstanceGuide } from "./instance-guide.tsx";
import { usePartitioning } from "./use-partitioning.ts";

const POLL_MS = 1000;

export function InstancesPage(): ReactElement {
  const { job } = useJob();
  const { isPartitioned, description } = usePartitioning(job);
  const { data: view, error } = useQuery(
    trpc.instances.get.queryOptions({ jobId: job.id }, { refetchInterval: POLL_MS }),
  );
  const [isGuideOpen, guideDialog] = useDisclosure();
  if (view === undefined && error)
    return <EmptyState title="The instances could not be read">{error.message}</EmptyState>;
  if (view === undefined) return <Loading />;
  const guide = <InstanceGuide job={job} description={description} folder={view?.folder} />;

  if (view?.status && view.status.instances.length > 0) {
    const trouble = error?.message ?? view.trouble;
    return (
      <Stack p="sm" gap="sm">
        <Group gap="sm" mih={30} wrap="nowrap">
          <Title order={1} fz="md" style={WRAPS}>
            Instances of {view.status.job}
          </Title>
          <Text size="xs" c="dimmed" flex={1} truncate>
            {view.folder}
          </Text>
          <Button variant="default" onClick={guideDialog.open}>
            Set up…
          </Button>
        </Group>
        <ErrorAlert title="These figures are out of date" error={trouble === null ? null : { message: trouble }} />
        <Dashboard view={view} status={view.status} />
        <Modal title="Set up instances" size="lg" opened={isGuideOpen} onClose={guideDialog.close}>
          {guide}
        </Modal>
      </Stack>
    );
  }

  if (isPartitioned === undefined) return <Loading />;
  if (!isPartitioned && view === null) {
    return (
      <EmptyState title="This job has no partitions">
        A TypeScript job can run on several machines once it declares <Code>{"{ partitions: 8 }"}</Code>, and gives its
        streams and tables a <Code>partitionBy</Code>.
      </EmptyState>
    );
  }
  return (
    <Container size={760} py="sm" w="100%">
      <Stack className="panel" p="md" gap="md">
        <div>
          <Title order={1} fz="md">
            {view ? "No instance is reporting" : "No instances are watched yet"}
          </Title>
          <Text size="sm" c="dimmed" role="status" style={WRAPS}>
            {view
              ? (view.trouble ?? "They appear here as soon as they start.")
              : "Instances divide this job's partitions among them, and report to a folder that they share."}
          </Text>
        </div>
        {guide}
      </Stack>
    </Container>
  );
}

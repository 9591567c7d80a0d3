import { Box, Button, Group, Menu, SimpleGrid, Text, Title, UnstyledButton } from "@mantine/core";
import { IconChevronDown, IconPlayerPlayFilled } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { Link, useNavigate } from "react-router";
import { trpc } from "../../api/trpc.ts";
import { EmptyState } from "../../common/empty-state.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { ListPage } from "../../common/list-page.tsx";
import { Loading } from "../../common/loading.tsx";
import { BusyWarning } from "./busy-warning.tsx";
import { ComparisonList } from "./comparison-list.tsx";
import { comparisonPath, newComparisonPath } from "./paths.ts";

function Presets(): ReactElement {
  const navigate = useNavigate();
  const presets = useQuery(trpc.comparisons.presets.queryOptions());
  const starting = useMutation(
    trpc.comparisons.startPreset.mutationOptions({ onSuccess: ({ id }) => navigate(comparisonPath(id)) }),
  );
  return (
    <>
      <ErrorAlert title="The presets could not be loaded" error={presets.error} />
      <ErrorAlert title="The comparison did not start" error={starting.error} />
      <SimpleGrid role="group" aria-label="Presets" cols={{ base: 1, xs: 2, sm: 3 }} spacing="sm">
        {presets.data?.map(({ name, title, summary }) => (
          <UnstyledButton
            key={name}
            className="panel choice-card"
            p="sm"
            disabled={starting.isPending}
            onClick={() => starting.mutate({ preset: name })}
          >
            <Group justify="space-between" wrap="nowrap" w="100%">
              <Text size="sm" fw={600}>
                {title}
              </Text>
              <IconPlayerPlayFilled size={13} color="var(--mantine-color-anchor)" style={{ flex: "none" }} />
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

export function ComparePage(): ReactElement {
  const { data: jobs = [] } = useQuery(trpc.jobs.list.queryOptions());
  const { data: comparisons, error } = useQuery(trpc.comparisons.list.queryOptions({}));
  const jobMenu = (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button rightSection={<IconChevronDown size={14} />}>Compare a job</Button>
      </Menu.Target>
      <Menu.Dropdown mah={360} maw={360} style={{ overflowY: "auto" }}>
        {jobs.map(({ id, name }) => (
          <Menu.Item key={id} component={Link} to={newComparisonPath(id)}>
            {name}
          </Menu.Item>
        ))}
        {jobs.length === 0 && (
          <Menu.Item component={Link} to="/">
            Create a job first
          </Menu.Item>
        )}
      </Menu.Dropdown>
    </Menu>
  );
  return (
    <ListPage title="Compare" control={jobMenu}>
      <Text size="sm" c="dimmed">
        Run variants of a job on identical input, to see whether they agree and which suits it best. A preset repeats an
        experiment from the papers on this machine, and starts with one click.
      </Text>
      <BusyWarning />
      <Presets />
      <Title order={2} fz="md" mt="sm">
        Saved comparisons
      </Title>
      <ErrorAlert title="The comparisons could not be loaded" error={error} />
      {!error && (
        <Box className="panel">
          {!comparisons ? (
            <Loading />
          ) : comparisons.length === 0 ? (
            <EmptyState title="No comparisons yet">Start a preset, or compare a job of your own.</EmptyState>
          ) : (
            <ComparisonList comparisons={comparisons} jobNameOf={(id) => jobs.find((job) => job.id === id)?.name} />
          )}
        </Box>
      )}
    </ListPage>
  );
}

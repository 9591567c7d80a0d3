import { Anchor, Button, Group, Menu, Text, Title } from "@mantine/core";
import { IconAdjustmentsHorizontal, IconDownload, IconPlayerStopFilled, IconRepeat } from "@tabler/icons-react";
import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import type { Comparison } from "millrace/router";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { serverPath } from "../../../api/server-path.ts";
import { trpc } from "../../../api/trpc.ts";
import { ErrorAlert } from "../../../common/error-alert.tsx";
import { formatDateTime, formatDuration } from "../../../common/format.ts";
import { ComparisonBadge, isUnderWay } from "../comparison-status.tsx";
import { newComparisonPath } from "../paths.ts";
import { useRepeat } from "./use-repeat.ts";

export function ComparisonHeader({ comparison }: { comparison: Comparison }): ReactElement {
  const { id, jobId, title, status, startedAt, endedAt, downloads } = comparison;
  const { data: job } = useQuery(trpc.jobs.get.queryOptions(jobId === null ? skipToken : { id: jobId }));
  const cancelling = useMutation(trpc.comparisons.cancel.mutationOptions());
  const repeat = useRepeat(comparison);
  // A yes to writes holds for one comparison.
  const repeating = useMutation({ mutationFn: () => repeat({ allowWrites: false }) });
  return (
    <>
      <Group gap="sm">
        <Title order={1} fz="md" style={{ overflowWrap: "anywhere" }}>
          {job && (
            <>
              <Anchor component={Link} to={newComparisonPath(job.id)} inherit>
                {job.name}
              </Anchor>
              {": "}
            </>
          )}
          {title}
        </Title>
        <Group role="status" aria-label="Comparison status">
          <ComparisonBadge status={status} />
        </Group>
        <Text size="xs" c="dimmed">
          {formatDateTime(startedAt)}
          {endedAt !== null && ` · took ${formatDuration(endedAt - startedAt)}`}
        </Text>
        <Group gap="xs" ml="auto">
          {isUnderWay(comparison) ? (
            <Button
              color="red"
              variant="light"
              leftSection={<IconPlayerStopFilled size={13} />}
              loading={cancelling.isPending}
              onClick={() => cancelling.mutate({ id })}
            >
              Cancel
            </Button>
          ) : (
            <Button
              variant="default"
              leftSection={<IconRepeat size={14} />}
              loading={repeating.isPending}
              onClick={() => repeating.mutate()}
            >
              Run again
            </Button>
          )}
          {jobId !== null && (
            <Button
              component={Link}
              to={newComparisonPath(jobId, id)}
              variant="default"
              leftSection={<IconAdjustmentsHorizontal size={14} />}
            >
              Change and run…
            </Button>
          )}
          {downloads && (
            <Menu position="bottom-end">
              <Menu.Target>
                <Button variant="default" leftSection={<IconDownload size={14} />}>
                  Export
                </Button>
              </Menu.Target>
              <Menu.Dropdown>
                <Menu.Item component="a" href={serverPath(downloads.csv)} download>
                  CSV, a line for each round
                </Menu.Item>
                <Menu.Item component="a" href={serverPath(downloads.json)} download>
                  JSON, with all that is drawn
                </Menu.Item>
                <Menu.Label>Each chart has its own button for images.</Menu.Label>
              </Menu.Dropdown>
            </Menu>
          )}
        </Group>
      </Group>
      <ErrorAlert title="The comparison was not cancelled" error={cancelling.error} />
      <ErrorAlert title="The comparison did not start" error={repeating.error} />
    </>
  );
}

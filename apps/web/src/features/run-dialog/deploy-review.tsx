import { Badge, Button, Checkbox, Group, Stack, Table, Text } from "@mantine/core";
import type { StateDiff, StateEffect } from "@millrace/shared";
import { useMutation } from "@tanstack/react-query";
import type { RunSetup, RunSummary } from "millrace/router";
import { useState, type ReactElement } from "react";
import { trpc } from "../../api/trpc.ts";
import { ErrorAlert } from "../../common/error-alert.tsx";

export interface Deploy {
  version: number;
  setup: RunSetup;
  diff: StateDiff;
}

/** The gravest first, which is also the order of the rows. */
const COLORS: Record<StateEffect, string> = {
  refused: "red",
  dropped: "red",
  reset: "orange",
  converted: "blue",
  renamed: "blue",
  changed: "blue",
  added: "teal",
  removed: "gray",
  kept: "gray",
};

function Changes({ diff: { changes, isSameCode } }: Pick<Deploy, "diff">): ReactElement {
  if (changes.length === 0) {
    const cause = isSameCode ? "The code and its parameters are unchanged" : "No stored data is affected";
    return <Text size="sm">{cause}, so all state is kept.</Text>;
  }
  const sorted = Object.keys(COLORS).flatMap((effect) => changes.filter((change) => change.effect === effect));
  return (
    <div className="panel">
      <Table aria-label="Changes to the state" layout="fixed">
        <Table.Tbody>
          {sorted.map(({ effect, subject, name, detail }, at) => (
            <Table.Tr key={at} style={{ verticalAlign: "baseline", overflowWrap: "anywhere" }}>
              <Table.Td w={110}>
                <Badge color={COLORS[effect]} tt="capitalize">
                  {effect}
                </Badge>
              </Table.Td>
              <Table.Td w="36%">
                <Text span inherit c="dimmed">
                  {subject}
                </Text>{" "}
                <b>{name}</b>
              </Table.Td>
              <Table.Td>{detail}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}

interface DeployReviewProps {
  run: RunSummary;
  deploy: Deploy;
  onBack: () => void;
  onDeployed: (run: RunSummary) => Promise<void>;
}

/** Shows what a deploy would do to a run's state, and makes it. */
export function DeployReview({
  run,
  deploy: { version, setup, diff },
  onBack,
  onDeployed,
}: DeployReviewProps): ReactElement {
  const [dropData, setDropData] = useState(false);
  const redeploy = useMutation(trpc.runs.redeploy.mutationOptions({ onSuccess: onDeployed }));
  const versions =
    version === run.jobVersion ? `stays on version ${version}` : `goes from version ${run.jobVersion} to ${version}`;
  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        {diff.isRefused
          ? "This code can't take over the state. Change it as the refused lines say, or start a new run."
          : `Run ${run.number} ${versions}. If the deploy fails, the run stays as it is.`}
      </Text>
      <Changes diff={diff} />
      {diff.dropsData && !diff.isRefused && (
        <Checkbox
          size="xs"
          color="red"
          label="Drop this data for good"
          description="To keep what was only renamed, give it renamedFrom in the code."
          checked={dropData}
          onChange={({ target }) => setDropData(target.checked)}
        />
      )}
      <ErrorAlert title="Not deployed" error={redeploy.error} />
      <Group justify="end" gap="xs" className="dialog-actions">
        <Button variant="default" disabled={redeploy.isPending} onClick={onBack} autoFocus>
          Back
        </Button>
        <Button
          color={diff.dropsData ? "red" : undefined}
          disabled={diff.isRefused || (diff.dropsData && !dropData)}
          loading={redeploy.isPending}
          onClick={() => redeploy.mutate({ id: run.id, version, setup, dropData })}
        >
          Deploy
        </Button>
      </Group>
    </Stack>
  );
}

import { Anchor, Group, Stack, Table, Text } from "@mantine/core";
import type { FailureCount, Failures } from "@millrace/shared";
import type { BatchOverview } from "millrace/router";
import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import { countOf, formatCount, formatShare, spaceOut, truncate } from "../../common/format.ts";
import { Panel } from "../../common/panel.tsx";
import { SourceExcerpt } from "../../common/source-excerpt.tsx";
import { useRun } from "../runs/run-layout.tsx";
import { WhyLink } from "../why/why-link.tsx";
import { usePartNavigation } from "./graph/use-part.ts";
import { transactionNumber } from "./names.ts";

const MAX_TEXT_LENGTH = 600;

function FirstOf({ batch, failure: { transaction } }: { batch: number; failure: FailureCount }): ReactElement {
  const { searchFor } = usePartNavigation();
  return (
    <Group component="span" gap="sm" wrap="nowrap" justify="end">
      <Anchor component={Link} to={{ search: searchFor({ kind: "around", transaction }) }} inherit>
        {transactionNumber(transaction)}
      </Anchor>
      <WhyLink run={useRun()} about={{ batch, index: transaction }} />
    </Group>
  );
}

function Unlisted({ commonest, total }: Failures): ReactNode {
  const unlisted = commonest.reduce((rest, { count }) => rest - count, total);
  return (
    unlisted > 0 && (
      <Text size="xs" c="dimmed" px="sm" py={8}>
        And {formatCount(unlisted)} more, for rarer reasons.
      </Text>
    )
  );
}

export function AbortsPanel({ summary: { batch, aborts, transactions } }: { summary: BatchOverview }): ReactNode {
  if (aborts.total === 0) return null;
  return (
    <Panel title="Aborts by reason" note="whole batch">
      <Table>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Reason</Table.Th>
            <Table.Th>Where</Table.Th>
            <Table.Th className="numeric">Transactions</Table.Th>
            <Table.Th className="numeric">Share</Table.Th>
            <Table.Th className="numeric">First</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {aborts.commonest.map((failure) => (
            <Table.Tr key={failure.transaction}>
              <Table.Td style={{ overflowWrap: "anywhere" }}>{truncate(failure.reason, MAX_TEXT_LENGTH)}</Table.Td>
              <Table.Td>
                {failure.operator}
                {failure.location && `, line ${failure.location.line}`}
              </Table.Td>
              <Table.Td className="numeric">{formatCount(failure.count)}</Table.Td>
              <Table.Td className="numeric">{formatShare(failure.count, transactions)}</Table.Td>
              <Table.Td className="numeric">
                <FirstOf batch={batch} failure={failure} />
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Unlisted {...aborts} />
    </Panel>
  );
}

export function ErrorsPanel({ summary }: { summary: BatchOverview }): ReactNode {
  const run = useRun();
  const { batch, errors } = summary;
  if (errors.total === 0) return null;
  return (
    <Panel title="Errors" note="thrown by the job's code">
      <Stack gap="md" px="sm" pb="sm">
        {errors.commonest.map((failure) => (
          <div key={`${failure.transaction} ${failure.reason}`} className="batch-columns">
            <Stack gap={4}>
              <Text size="sm" c="red" fw={500} style={{ overflowWrap: "anywhere" }}>
                {truncate(failure.reason, MAX_TEXT_LENGTH)}
              </Text>
              <Group gap={6} fz="xs">
                <Text inherit c="dimmed">
                  {countOf(failure.count, "time")} in {failure.operator}, first on
                </Text>
                <FirstOf batch={batch} failure={failure} />
              </Group>
              <div className="batch-event">{truncate(spaceOut(failure.event), MAX_TEXT_LENGTH)}</div>
            </Stack>
            {failure.location && (
              <SourceExcerpt run={{ ...run, ...summary }} location={failure.location} before={1} after={1} />
            )}
          </div>
        ))}
      </Stack>
      <Unlisted {...errors} />
    </Panel>
  );
}

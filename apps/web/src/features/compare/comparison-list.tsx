import { Anchor, Group, Table, Text } from "@mantine/core";
import type { ComparisonSummary } from "millrace/router";
import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import { client } from "../../api/trpc.ts";
import { ConfirmDelete } from "../../common/confirm-delete.tsx";
import { formatDateTime, formatShare } from "../../common/format.ts";
import { ComparisonBadge } from "./comparison-status.tsx";
import { comparisonPath } from "./paths.ts";

function outcomeOf({ status, agreement, winner, progress }: ComparisonSummary): ReactNode {
  if (status === "running" && progress.total > 0)
    return (
      <>
        <ComparisonBadge status={status} /> {formatShare(Math.floor((100 * progress.done) / progress.total), 100)}
      </>
    );
  if (status !== "finished") return <ComparisonBadge status={status} />;
  if (agreement === "different")
    return (
      <Text span inherit c="red" fw={500}>
        Results differ
      </Text>
    );
  return winner === null ? "No winner" : `${winner} wins`;
}

interface ComparisonListProps {
  comparisons: ComparisonSummary[];
  /** Without it the list is a narrow one, of one job. */
  jobNameOf?: (jobId: number) => string | undefined;
}

export function ComparisonList({ comparisons, jobNameOf }: ComparisonListProps): ReactElement {
  return (
    <Table highlightOnHover aria-label="Saved comparisons">
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Comparison</Table.Th>
          {jobNameOf && <Table.Th>Job</Table.Th>}
          {jobNameOf && <Table.Th>Outcome</Table.Th>}
          {jobNameOf && <Table.Th className="numeric">Started</Table.Th>}
          <Table.Td w={48} />
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {comparisons.map((comparison) => {
          const { id, jobId, title, startedAt } = comparison;
          return (
            <Table.Tr key={id}>
              <Table.Td style={{ overflowWrap: "anywhere" }}>
                <Anchor component={Link} to={comparisonPath(id)} inherit fw={500}>
                  {title}
                </Anchor>
                {!jobNameOf && (
                  <Group justify="space-between" style={{ gap: "0 8px" }}>
                    <div>{outcomeOf(comparison)}</div>
                    <span className="quiet">{formatDateTime(startedAt)}</span>
                  </Group>
                )}
              </Table.Td>
              {jobNameOf && <Table.Td>{jobId === null ? "Preset" : jobNameOf(jobId)}</Table.Td>}
              {jobNameOf && <Table.Td>{outcomeOf(comparison)}</Table.Td>}
              {jobNameOf && (
                <Table.Td className="numeric" c="dimmed">
                  {formatDateTime(startedAt)}
                </Table.Td>
              )}
              <Table.Td>
                <ConfirmDelete
                  name={`comparison ${id}`}
                  consequence={`The figures of “${title}” will be deleted for good.`}
                  onDelete={() => client.comparisons.delete.mutate({ id })}
                />
              </Table.Td>
            </Table.Tr>
          );
        })}
      </Table.Tbody>
    </Table>
  );
}

import { Anchor, Progress, Table, Text, VisuallyHidden } from "@mantine/core";
import { MAX_ABORT_REASONS, type OperatorAborts } from "@millrace/shared";
import type { RunSummary } from "millrace/router";
import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import { countOf, formatCount, formatShare } from "../../common/format.ts";
import { TIME_PARTS } from "../../common/palette.ts";
import { Panel } from "../../common/panel.tsx";
import { runPath } from "../../common/paths.ts";

const ABORT_COLOR = TIME_PARTS.find(({ part }) => part === "abort")?.color;

interface Line {
  operator: string;
  what: ReactNode;
  count: number;
}

function linesOf(run: RunSummary, aborts: OperatorAborts[]): Line[] {
  const asked = aborts.flatMap(({ operator, reasons }) =>
    reasons.map(({ reason, count }) => ({ operator, what: reason === "" ? <i>No reason given</i> : reason, count })),
  );
  const others = <i>Other reasons, beyond the first {MAX_ABORT_REASONS}</i>;
  const errors = (
    <Anchor component={Link} to={`${runPath(run)}/problems?kind=error`} inherit>
      Thrown errors
    </Anchor>
  );
  return [
    ...aborts.map(({ operator, errors: count }) => ({ operator, what: errors, count })),
    ...asked.sort((a, b) => b.count - a.count),
    ...aborts.map(({ operator, otherReasons }) => ({ operator, what: others, count: otherReasons })),
  ].filter(({ count }) => count > 0);
}

/** An abort is a business outcome, and an error a fault in the code, so errors come first and apart. */
export function AbortsPanel({ run, aborts }: { run: RunSummary; aborts: OperatorAborts[] }): ReactElement {
  const lines = linesOf(run, aborts);
  const total = lines.reduce((sum, { count }) => sum + count, 0);
  const transactions = run.totals.committed + total;
  return (
    <Panel
      title="Aborts by reason"
      note={total > 0 && `${formatShare(total, transactions)} of ${countOf(transactions, "transaction")}`}
      aside={
        total > 0 && (
          <Anchor component={Link} to={`${runPath(run)}/aborts`} size="xs">
            Aborted transactions
          </Anchor>
        )
      }
      mah={320}
    >
      {total === 0 ? (
        <Text size="xs" c="dimmed" px="sm" pb="sm">
          No transaction has aborted. Those that do are counted here by the reason given to abort().
        </Text>
      ) : (
        <div className="scroll-area" tabIndex={0}>
          <Table layout="fixed" stickyHeader>
            <Table.Thead>
              <Table.Tr>
                <Table.Th>Reason</Table.Th>
                <Table.Th w="22%">Operator</Table.Th>
                <Table.Th w={100} className="numeric">
                  Aborts
                </Table.Th>
                <Table.Th w={70} className="numeric">
                  Share
                </Table.Th>
                <Table.Th w="16%">
                  <VisuallyHidden>Share as a bar</VisuallyHidden>
                </Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody style={{ overflowWrap: "anywhere" }}>
              {lines.map(({ operator, what, count }, at) => (
                <Table.Tr key={at}>
                  <Table.Td>{what}</Table.Td>
                  <Table.Td c="dimmed">{operator}</Table.Td>
                  <Table.Td className="numeric">{formatCount(count)}</Table.Td>
                  <Table.Td className="numeric">{formatShare(count, total)}</Table.Td>
                  <Table.Td>
                    <Progress aria-hidden size="sm" color={ABORT_COLOR} value={(100 * count) / total} />
                  </Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </div>
      )}
    </Panel>
  );
}

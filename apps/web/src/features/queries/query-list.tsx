import { Anchor, Table, UnstyledButton } from "@mantine/core";
import type { QueryDescription } from "@millrace/shared";
import type { RunDetail } from "millrace/router";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { client } from "../../api/trpc.ts";
import { ConfirmDelete } from "../../common/confirm-delete.tsx";
import { EmptyState } from "../../common/empty-state.tsx";
import { formatRate } from "../../common/format.ts";
import { Panel } from "../../common/panel.tsx";
import { outputPath } from "../../common/paths.ts";

interface QueryListProps {
  run: RunDetail;
  queries: QueryDescription[];
  /** Rows out a second, by name. */
  rates: Map<string, number | null>;
  focus: string | null;
  onFocus: (name: string | null) => void;
}

export function QueryList({ run, queries, rates, focus, onFocus }: QueryListProps): ReactElement {
  const isRunning = run.status === "running";
  const outputs = new Set(run.description?.outputs.map(({ name }) => name));
  return (
    <Panel title="Queries" note={queries.length > 1 && "choose one to see only its plan"} mah={440}>
      {queries.length === 0 && (
        <EmptyState title="No queries">{isRunning && "Add one at the top of the page."}</EmptyState>
      )}
      <div className="scroll-area">
        <Table highlightOnHover verticalSpacing={0}>
          <Table.Tbody>
            {queries.map(({ name, isRelation, text, isRemovable }) => (
              <Table.Tr key={name} h={31} data-chosen={name === focus || undefined}>
                <Table.Td style={{ overflowWrap: "anywhere" }}>
                  <UnstyledButton
                    fz="xs"
                    fw={500}
                    w="100%"
                    aria-pressed={name === focus}
                    onClick={() => onFocus(name === focus ? null : name)}
                  >
                    {name}
                  </UnstyledButton>
                </Table.Td>
                <Table.Td c="dimmed" px={0} title={text ?? undefined}>
                  {isRelation ? "relation" : "stream"}
                  {text !== null && ", added"}
                </Table.Td>
                <Table.Td className="numeric" pr={0} w={64} title="Rows out a second">
                  {formatRate(rates.get(name) ?? 0)}
                </Table.Td>
                <Table.Td className="numeric" w={50}>
                  {outputs.has(name) && (
                    <Anchor component={Link} to={outputPath(run, name)} inherit aria-label={`Rows of ${name}`}>
                      Rows
                    </Anchor>
                  )}
                </Table.Td>
                {isRunning && (
                  <Table.Td w={36} p={0}>
                    {isRemovable && (
                      <ConfirmDelete
                        verb="Remove"
                        name={name}
                        consequence="It stops, and the state that only it needs is freed. Its output so far stays, and the job's code doesn't change."
                        onDelete={() => client.runs.removeQuery.mutate({ id: run.id, name })}
                      />
                    )}
                  </Table.Td>
                )}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </div>
    </Panel>
  );
}

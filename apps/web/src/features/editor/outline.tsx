import { Anchor, Badge, Group, Stack, Text } from "@mantine/core";
import type { ColumnDescription, JobDescription, TopologyNodeKind } from "@millrace/shared";
import type { Language } from "millrace/router";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { columnsIn } from "../../common/languages.ts";
import { editPath } from "../../common/paths.ts";
import { FactList } from "../../common/stats.tsx";

interface Entry {
  kind: string;
  nodeKind: TopologyNodeKind;
  name: string;
  columns: ColumnDescription[];
}

function noted({ name, type }: ColumnDescription, note: string | false): ColumnDescription {
  return { name, type: note ? `${type}, ${note}` : type };
}

function notingPartition(partitionBy: string | undefined): (column: ColumnDescription) => ColumnDescription {
  return (column) => noted(column, column.name === partitionBy && "partition");
}

function entriesOf({ streams, tables, outputs }: JobDescription, language: Language): Entry[] {
  const typed = (columns: ColumnDescription[]): ColumnDescription[] => columnsIn(language, columns);
  return [
    ...streams.map(({ name, columns, timeColumn, partitionBy }): Entry => ({
      kind: "stream",
      nodeKind: "source",
      name,
      columns: typed(columns)
        .map((column) => noted(column, column.name === timeColumn && "time"))
        .map(notingPartition(partitionBy)),
    })),
    ...tables.map(({ name, key, columns, partitionBy }): Entry => ({
      kind: "table",
      nodeKind: "table",
      name,
      columns: [...typed(key).map((column) => noted(column, "key")), ...typed(columns)].map(
        notingPartition(partitionBy),
      ),
    })),
    ...outputs.map(({ name, columns, isRelation }): Entry => ({
      kind: isRelation ? "output, a relation" : "output",
      nodeKind: "output",
      name,
      columns: typed(columns),
    })),
  ];
}

interface OutlineProps {
  description: JobDescription;
  language: Language;
  /** The job in whose editor each name is linked to. */
  jobId?: number;
}

/** The job's streams, tables and outputs, with their columns. */
export function Outline({ description, language, jobId }: OutlineProps): ReactElement {
  return (
    <Stack component="section" aria-label="Streams and tables" tabIndex={0} className="scroll-area" gap="sm" p="sm">
      {entriesOf(description, language).map(({ kind, nodeKind, name, columns }) => {
        const location = description.topology.nodes.find(
          (node) => node.kind === nodeKind && node.label === name,
        )?.location;
        return (
          <div key={`${kind} ${name}`}>
            <Group gap={6} mb={4}>
              {location && jobId !== undefined ? (
                <Anchor component={Link} to={editPath(jobId, location)} replace size="xs" fw={600} c="inherit">
                  {name}
                </Anchor>
              ) : (
                <Text size="xs" fw={600}>
                  {name}
                </Text>
              )}
              <Badge size="sm" color="gray">
                {kind}
              </Badge>
            </Group>
            <FactList facts={columns.map((column) => ({ label: column.name, value: column.type }))} />
          </div>
        );
      })}
    </Stack>
  );
}

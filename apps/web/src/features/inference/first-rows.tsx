import { Alert, Table, Text } from "@mantine/core";
import type { InferredSchema } from "@millrace/shared";
import type { ReactElement } from "react";
import { countOf, formatCount, truncate } from "../../common/format.ts";
import { Section } from "../run-dialog/section.tsx";

/** What a run would make of the file's first records, and what it would reject. */
export function FirstRows({ schema }: { schema: InferredSchema }): ReactElement {
  const { read, streamColumns, ambiguities, rejected, records } = schema;
  const classes = streamColumns.map(({ type }) => (/^(int|bigint|float|decimal)/.test(type) ? "numeric" : undefined));
  return (
    <>
      {ambiguities.map(({ column, value, line, option }) => (
        <Alert key={`${column} ${option}`} color="orange" p="xs" styles={{ message: { fontSize: "inherit" } }} fz="xs">
          {value} in {column}, line {line}, can be read in more than one way. Choose the{" "}
          {option === "dateOrder" ? "date order" : "decimal mark"}.
        </Alert>
      ))}
      {rejected > 0 && (
        <Alert color="orange" p="xs" styles={{ message: { fontSize: "inherit" } }} fz="xs">
          <b>
            A run would reject {formatCount(rejected)} of these {countOf(records, "record")}.
          </b>
          {read.rejections.slice(0, 3).map(({ line, column, cause }, at) => (
            <div key={at}>
              Line {line}
              {column !== null && `, ${column}`}: {cause}
            </div>
          ))}
        </Alert>
      )}
      {ambiguities.length === 0 && read.rows.length > 0 && (
        <Section title="First rows, as the job reads them">
          <div
            className="panel"
            role="group"
            aria-label="First rows"
            tabIndex={0}
            style={{ maxHeight: "24dvh", overflow: "auto", display: "block" }}
          >
            <Table
              stickyHeader
              className="data-table"
              aria-label="First rows, as the job reads them"
              verticalSpacing={3}
            >
              <Table.Thead>
                <Table.Tr>
                  {streamColumns.map(({ name }, at) => (
                    <Table.Th key={name} className={classes[at]}>
                      {name}
                    </Table.Th>
                  ))}
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {read.rows.map((row, index) => (
                  <Table.Tr key={index}>
                    {row.map((text, at) => (
                      <Table.Td key={at} className={classes[at]}>
                        {text === null ? (
                          <Text span inherit c="dimmed" fs="italic">
                            null
                          </Text>
                        ) : (
                          truncate(text, 60)
                        )}
                      </Table.Td>
                    ))}
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
          </div>
        </Section>
      )}
    </>
  );
}

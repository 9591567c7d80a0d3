import { Anchor, Text } from "@mantine/core";
import type { PreviewInput, PreviewPart } from "@millrace/shared/preview";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { EmptyState } from "../../../common/empty-state.tsx";
import { countOf } from "../../../common/format.ts";
import { columnsIn } from "../../../common/languages.ts";
import { editPath } from "../../../common/paths.ts";
import { RowsTable } from "../../data/rows-table.tsx";
import { useJob } from "../../jobs/job-context.ts";
import { inputNote } from "./notes.ts";

/** The first rows of one operator or table. */
export function PartRows({ part, input }: { part: PreviewPart; input?: PreviewInput }): ReactElement {
  const { job } = useJob();
  const { kind, label, location, columns, rows, total } = part;
  const isState = kind === "table" || kind === "relation";
  return (
    <>
      <Text size="xs" c="dimmed" px="sm" pt={6} flex="none" truncate>
        <Text span inherit fw={600} c="var(--mantine-color-text)">
          {label}
        </Text>{" "}
        {kind}
        {input && ` ${inputNote(input)}`}
        {location && (
          <>
            {" · "}
            <Anchor component={Link} to={editPath(job.id, location)} replace inherit underline="always">
              line {location.line}
            </Anchor>
          </>
        )}
        {` · ${rows.length < total ? `the first ${rows.length} of ` : ""}${countOf(total, "row")}${isState ? " at the end" : ""}`}
      </Text>
      {total === 0 ? (
        <EmptyState title="No rows">Look at the operators before it, or choose a larger sample.</EmptyState>
      ) : (
        <RowsTable
          label={`Rows of ${label}`}
          columns={columnsIn(job.language, columns)}
          rows={rows.map((row, index) => ({ ...row, index }))}
        />
      )}
    </>
  );
}

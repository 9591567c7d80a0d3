import { Alert, Button, Group, Pagination } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import type { SqlRequest } from "millrace/router";
import { useState, type ReactElement } from "react";
import { serverPath } from "../../api/server-path.ts";
import { EmptyState } from "../../common/empty-state.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { formatCount, formatDuration } from "../../common/format.ts";
import { Panel } from "../../common/panel.tsx";
import { saveFile } from "../../common/save-file.ts";
import { RowsTable } from "../data/rows-table.tsx";
import type { SqlAnswer } from "./use-sql.ts";

const PAGE_ROWS = 100;
const FORMATS = [
  { format: "csv", label: "CSV" },
  { format: "jsonl", label: "JSON Lines" },
];

/** Runs the query again, without the page's limit on rows. */
async function save(request: SqlRequest, format: string): Promise<void> {
  const response = await fetch(serverPath("/downloads/sql"), {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ ...request, maxRows: undefined, format }),
  });
  if (!response.ok) throw new Error(((await response.json()) as { error: string }).error);
  saveFile(`result.${format}`, await response.blob());
}

export function ResultPanel({ request, result }: SqlAnswer): ReactElement {
  const { columns, rows, truncation, batch, isAligned, durationMs } = result;
  const [page, setPage] = useState(1);
  const download = useMutation({ mutationFn: (format: string) => save(request, format) });
  const from = (page - 1) * PAGE_ROWS;
  const note = [
    `${formatCount(rows.length)} ${rows.length === 1 ? "row" : "rows"} in ${formatDuration(durationMs)}`,
    ...(batch ? [`at batch ${formatCount(batch)}`] : []),
    ...(isAligned ? [] : ["its sources may stand at different instants"]),
  ];
  const controls = (
    <Group gap="xs">
      <Pagination
        size="xs"
        total={Math.ceil(rows.length / PAGE_ROWS)}
        value={page}
        onChange={setPage}
        hideWithOnePage
        getControlProps={(control) => ({ "aria-label": `${control} page` })}
      />
      {FORMATS.map(({ format, label }) => (
        <Button
          key={format}
          variant="default"
          leftSection={<IconDownload size={14} />}
          loading={download.isPending && download.variables === format}
          onClick={() => download.mutate(format)}
        >
          {label}
        </Button>
      ))}
    </Group>
  );
  return (
    <Panel title="Result" note={note.join(", ")} aside={controls}>
      <ErrorAlert title="The download failed" error={download.error} />
      {truncation && (
        <Alert color="yellow" p="xs" radius={0}>
          {truncation}
        </Alert>
      )}
      {rows.length === 0 ? (
        <EmptyState title="No rows" />
      ) : (
        <RowsTable
          label="Result rows"
          columns={columns.map(({ name, type }) => ({ name, type: type.toLowerCase() }))}
          rows={rows.slice(from, from + PAGE_ROWS).map((cells, at) => ({ index: from + at, cells: [...cells] }))}
        />
      )}
    </Panel>
  );
}

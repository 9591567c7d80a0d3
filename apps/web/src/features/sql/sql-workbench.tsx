import { Alert, Flex, Stack, Text } from "@mantine/core";
import { useSessionStorage } from "@mantine/hooks";
import { DEFAULT_SQL_LIMITS } from "@millrace/shared";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState, type ReactElement } from "react";
import { client } from "../../api/trpc.ts";
import { ResultChart } from "./result-chart.tsx";
import { ResultPanel } from "./result-panel.tsx";
import { SqlEditor } from "./sql-editor.tsx";
import { TableList } from "./table-list.tsx";
import { useSql } from "./use-sql.ts";

interface SqlWorkbenchProps {
  /** Without a run, there are only archives. */
  runId?: number;
  /** The text is kept under it for as long as the browser's tab lives. */
  draftKey: string;
  /** The tables are listed again when it changes. */
  shape?: string;
  /** What the first query reads. Default: the first table. */
  table?: string;
}

function queryOf(table: string): string {
  return `SELECT *\nFROM "${table.replaceAll('"', '""')}"\nLIMIT 100`;
}

export function SqlWorkbench({ runId, draftKey, shape, table }: SqlWorkbenchProps): ReactElement {
  const tables = useQuery({
    queryKey: ["sql-tables", runId, shape],
    queryFn: ({ signal }) => client.sql.tables.query({ runId }, { signal }),
    placeholderData: keepPreviousData,
  });
  const [draft, setDraft] = useSessionStorage<string | null>({
    key: `millrace-sql-${draftKey}`,
    defaultValue: null,
    getInitialValueInEffect: false,
  });
  const [limits, setLimits] = useState(DEFAULT_SQL_LIMITS);
  const { answer, error, isRunning, run, cancel } = useSql();
  const first = table ?? tables.data?.at(0)?.name;
  const text = draft ?? (first === undefined ? "" : queryOf(first));

  function start(sql: string): void {
    run({ runId, sql, ...limits });
  }

  function preview(name: string): void {
    setDraft(queryOf(name));
    start(queryOf(name));
  }

  return (
    <Flex gap="sm" align={{ md: "flex-start" }} direction={{ base: "column-reverse", md: "row" }}>
      <TableList tables={tables.data} error={tables.error} onPreview={preview} />
      <Stack gap="sm" flex={1} miw={0}>
        <SqlEditor
          text={text}
          onChange={setDraft}
          limits={limits}
          onLimits={setLimits}
          isRunning={isRunning}
          onRun={() => start(text)}
          onCancel={cancel}
        />
        {error && (
          // The message points at its place with a line of carets.
          <Alert color="red" title="The query failed" p="sm">
            <Text size="xs" ff="monospace" style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
              {error.message}
            </Text>
          </Alert>
        )}
        {answer && <ResultChart key={answer.result.columns.map(({ name }) => name).join()} result={answer.result} />}
        {answer && <ResultPanel key={answer.id} {...answer} />}
      </Stack>
    </Flex>
  );
}

import { Box, Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { QueryAddition, RunDetail } from "millrace/router";
import { useEffect, useMemo, useState, type ReactElement } from "react";
import { trpc } from "../../api/trpc.ts";
import { DiagnosticList } from "../../common/diagnostic-list.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { CodeEditor } from "../editor/code-editor.tsx";
import { checkAsTyped } from "../editor/cql-check.ts";
import { quoted } from "../editor/language/cql-names.ts";
import { hostJobs } from "../editor/language/cql-providers.ts";
import { monaco } from "../editor/monaco.ts";
import { Outline } from "../editor/outline.tsx";
import { useDiagnostics } from "../editor/use-diagnostics.ts";

/** A query that would run, under a name that is free. */
function suggestedText({ description }: RunDetail): string {
  const taken = new Set(description?.outputs.map(({ name }) => name.toLowerCase()));
  let number = 1;
  while (taken.has(`added${number}`)) number++;
  const from = quoted(description?.streams.at(0)?.name ?? "");
  return `CREATE QUERY added${number} AS\n  Select Count(*) As events\n  From ${from} [Range 1 Minute];\n`;
}

/** What is found as the query is typed, and why the run refused it. */
function QueryProblems({ model, refusal }: { model: monaco.editor.ITextModel; refusal?: QueryAddition }): ReactElement {
  const check = useMemo(() => refusal && { diagnostics: refusal.diagnostics, description: null }, [refusal]);
  return <DiagnosticList diagnostics={useDiagnostics(model, check)} />;
}

export function AddQueryDialog({ run, onClose }: { run: RunDetail; onClose: () => void }): ReactElement {
  const [initialText] = useState(() => suggestedText(run));
  const [model, setModel] = useState<monaco.editor.ITextModel | null>(null);
  const addition = useMutation(
    trpc.runs.addQuery.mutationOptions({ onSuccess: ({ diagnostics }) => diagnostics.length === 0 && onClose() }),
  );
  const { reset, data } = addition;

  useEffect(() => {
    const created = monaco.editor.createModel(initialText, "cql");
    created.onDidChangeContent(reset);
    setModel(created);
    return () => created.dispose();
  }, [initialText, reset]);
  const { description } = run;
  useEffect(() => {
    if (!model || model.isDisposed() || !description?.queryable) return;
    hostJobs.set(model, description);
    return checkAsTyped(model);
  }, [model, description]);

  const add = (): void => addition.mutate({ id: run.id, text: model?.getValue() ?? "" });
  return (
    <Modal
      opened
      onClose={onClose}
      title={`Add a query to run ${run.number}`}
      size={860}
      closeOnClickOutside={false}
      closeOnEscape={false}
    >
      <Stack gap="sm">
        <Group gap="sm" align="stretch" wrap="nowrap" h={260}>
          <Box className="panel" flex={1}>
            {model && <CodeEditor model={model} label="Query" onRun={add} />}
          </Box>
          {run.description && (
            <Box className="panel" w={240}>
              <Outline language="cql" description={{ ...run.description, outputs: [] }} />
            </Box>
          )}
        </Group>
        <Box mih={19}>{model && <QueryProblems model={model} refusal={data} />}</Box>
        <ErrorAlert title="The query was not added" error={addition.error} />
        <Group gap="xs" wrap="nowrap">
          <Text size="xs" c="dimmed" flex={1}>
            It sees the streams from the next instant on, and the tables in full. It lasts for this run only.
          </Text>
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button loading={addition.isPending} title="Ctrl+Enter" onClick={add}>
            Add
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}

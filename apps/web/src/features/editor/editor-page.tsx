import { Box, Stack, Text } from "@mantine/core";
import { useDebouncedValue, useHotkeys } from "@mantine/hooks";
import type { JobDescription } from "@millrace/shared";
import { useQuery } from "@tanstack/react-query";
import type { TypeFile } from "millrace/router";
import { useEffect, useMemo, useState, type ReactElement } from "react";
import { useNavigate } from "react-router";
import { trpc } from "../../api/trpc.ts";
import { DiagnosticList } from "../../common/diagnostic-list.tsx";
import { EmptyState, ErrorAlert, Loading } from "../../common/empty-state.tsx";
import { LANGUAGES } from "../../common/languages.ts";
import { Panel } from "../../common/panel.tsx";
import { editPath } from "../../common/paths.ts";
import { useJob } from "../jobs/job-context.ts";
import { endAtLine, isTooLarge } from "../topology/plan-parts.ts";
import { TopologyPanel } from "../topology/topology-panel.tsx";
import { CodeEditor } from "./code-editor.tsx";
import { checkAsTyped } from "./cql-check.ts";
import { loadApiTypes, modelOf } from "./monaco.ts";
import { Outline } from "./outline.tsx";
import { SaveFailure } from "./save-failure.tsx";
import { useDiagnostics } from "./use-diagnostics.ts";
import { jobKey, useCheck, useDraft } from "./use-draft.ts";

const CHECK_DELAY_MS = 600;
const SAVE_LABELS = { saved: "Saved", unsaved: "Saving…", failed: "Not saved" };

function Workbench({ typeFiles }: { typeFiles: TypeFile[] }): ReactElement {
  const { job, openRunDialog } = useJob();
  const { language } = job;
  const navigate = useNavigate();
  const [{ source, status, error }, draft] = useDraft(job);
  const key = jobKey(job);
  const model = useMemo(() => {
    loadApiTypes(typeFiles);
    return modelOf(key, language, draft);
  }, [typeFiles, key, language, draft]);
  useEffect(() => (language === "cql" ? checkAsTyped(model) : undefined), [language, model]);
  useHotkeys([["mod+S", () => void draft.save()]], [], true);

  const [checkedSource] = useDebouncedValue(source, CHECK_DELAY_MS);
  const check = useCheck(language, checkedSource);
  const result = checkedSource === source ? check.data : undefined;
  const diagnostics = useDiagnostics(model, result);

  // While the job doesn't build, its last good shape stays in view.
  const [description, setDescription] = useState<JobDescription | null>(null);
  if (check.data?.description && check.data.description !== description) setDescription(check.data.description);
  const broken = check.data?.description === null || check.isError;

  const [focus, setFocus] = useState<string | null>(null);
  function followCursor(line: number): void {
    if (language === "cql" && description && isTooLarge(description.topology))
      setFocus(endAtLine(description.topology, line));
  }

  return (
    <Box
      className="with-sidebar"
      p="sm"
      h="calc(100dvh - var(--header-height))"
      style={{ gridTemplateRows: "minmax(0, 1fr)" }}
    >
      <Stack gap="sm">
        <Panel
          title={LANGUAGES[language].fileName}
          flex={1}
          aside={
            <Text size="xs" c="dimmed" role="status">
              {SAVE_LABELS[status]}
            </Text>
          }
        >
          {error && <SaveFailure job={job} draft={draft} error={error} />}
          <CodeEditor model={model} label="Job source" onRun={openRunDialog} onLine={followCursor} />
        </Panel>
        <Panel
          title="Problems in the code"
          note={diagnostics.length > 0 && String(diagnostics.length)}
          h={128}
          flex="none"
        >
          <Box px="sm" pb="sm" style={{ overflowY: "auto" }}>
            <ErrorAlert title="The job could not be checked" error={check.error} />
            <DiagnosticList jobId={job.id} diagnostics={diagnostics} />
            {diagnostics.length === 0 && !check.error && (
              <Text size="xs" c="dimmed">
                {result ? "None. Press Ctrl+Enter to run the job." : "Checking…"}
              </Text>
            )}
          </Box>
        </Panel>
      </Stack>
      <Stack gap="sm">
        {description ? (
          <TopologyPanel
            flex="3 1 0"
            note={broken && "as it last built"}
            topology={description.topology}
            focus={focus}
            onFocus={setFocus}
            onChoose={({ location }) => location && void navigate(editPath(job.id, location), { replace: true })}
          />
        ) : (
          <Panel title="Topology" flex={1}>
            {broken ? (
              <EmptyState title="The job doesn't build">
                Fix its problems to see its streams, operators and tables.
              </EmptyState>
            ) : (
              <Loading />
            )}
          </Panel>
        )}
        {description && (
          <Panel title="Streams and tables" flex="2 1 0">
            <Outline description={description} language={language} jobId={job.id} />
          </Panel>
        )}
      </Stack>
    </Box>
  );
}

export function EditorPage(): ReactElement {
  const { data, error } = useQuery(trpc.typeFiles.queryOptions(undefined, { staleTime: Infinity, gcTime: Infinity }));
  if (data) return <Workbench typeFiles={data} />;
  return error ? (
    <Box p="sm">
      <ErrorAlert title="The job API's types could not be loaded" error={error} />
    </Box>
  ) : (
    <Loading />
  );
}

import "./editor.css";
import { Box } from "@mantine/core";
import { useDebouncedValue, useHotkeys, useMediaQuery } from "@mantine/hooks";
import type { JobDescription, TopologyNode } from "@millrace/shared";
import { useQuery } from "@tanstack/react-query";
import type { TypeFile } from "millrace/router";
import { useEffect, useMemo, useState, type ReactElement } from "react";
import { useNavigate } from "react-router";
import { trpc } from "../../api/trpc.ts";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { Loading } from "../../common/loading.tsx";
import { editPath } from "../../common/paths.ts";
import { useJob } from "../jobs/job-context.ts";
import { endAtLine, isTooLarge } from "../topology/plan-parts.ts";
import { checkAsTyped } from "./cql-check.ts";
import { hostJobs } from "./language/cql-providers.ts";
import { LowerPanel } from "./lower-panel.tsx";
import { loadApiTypes, modelOf } from "./monaco.ts";
import { PreviewTab } from "./preview/preview-tab.tsx";
import { usePreview } from "./preview/use-preview.ts";
import { ProblemsTab } from "./problems-tab.tsx";
import { SidePanels } from "./side-panels.tsx";
import { SourcePanel } from "./source-panel.tsx";
import { Split } from "./split.tsx";
import { useDiagnostics } from "./use-diagnostics.ts";
import { jobKey, useCheck, useDraft } from "./use-draft.ts";
import { useTab } from "./use-tab.ts";

const CHECK_DELAY_MS = 600;

function Workbench({ typeFiles }: { typeFiles: TypeFile[] }): ReactElement {
  const { job } = useJob();
  const { language } = job;
  const navigate = useNavigate();
  const [{ source }, draft] = useDraft(job);
  const key = jobKey(job);
  const model = useMemo(() => {
    loadApiTypes(typeFiles);
    return modelOf(key, language, draft);
  }, [typeFiles, key, language, draft]);
  useEffect(() => checkAsTyped(model), [model]);

  const [checkedSource] = useDebouncedValue(source, CHECK_DELAY_MS);
  const check = useCheck(language, checkedSource);
  const result = checkedSource === source ? check.data : undefined;
  const problems = useDiagnostics(model, result);

  // While the job doesn't build, its last good shape stays in view.
  const [description, setDescription] = useState<JobDescription | null>(null);
  if (check.data?.description && check.data.description !== description) setDescription(check.data.description);

  useEffect(
    () => void (language === "typescript" && description && hostJobs.set(model, description)),
    [language, model, description],
  );

  const [tab, setTab] = useTab("tab", "problems");
  const [partId, setPartId] = useTab("part", "");
  const preview = usePreview(() => model.getValue(), description);
  function showPreview(): void {
    setTab("preview");
    preview.start();
  }
  useHotkeys([["mod+shift+Enter", showPreview]]);
  /** Goes to its line, and to its rows in the preview. */
  function showNode({ id, location }: TopologyNode): void {
    const search = new URLSearchParams({
      ...(location && { line: String(location.line), column: String(location.column) }),
      ...(tab === "preview" && { tab, part: id }),
    });
    void navigate(`${editPath(job.id)}?${search}`, { replace: true });
  }

  const [focus, setFocus] = useState<string | null>(null);
  function followCursor(line: number): void {
    if (language === "cql" && description && isTooLarge(description.topology))
      setFocus(endAtLine(description.topology, line));
  }

  // Leaves a topology of three nodes abreast room enough.
  const isNarrow = useMediaQuery("(max-width: 1200px)", false, { getInitialValueInEffect: false });

  return (
    <Box display="flex" p={10} h="calc(100dvh - var(--header-height))">
      <Split label="Width of the code" orientation="horizontal" firstPercent={isNarrow ? 64 : 70}>
        <Split
          label="Height of the code"
          orientation="vertical"
          firstPercent={82}
          roomyPercent={tab === "problems" ? undefined : 44}
        >
          <SourcePanel model={model} onLine={followCursor} onPreview={showPreview} />
          <LowerPanel
            tab={tab}
            onTab={setTab}
            problems={problems}
            problemsTab={
              <ProblemsTab
                jobId={job.id}
                problems={problems}
                isChecked={!!result}
                error={check.error}
                onRetry={check.isFetching ? null : () => void check.refetch()}
              />
            }
            previewTab={
              <PreviewTab
                preview={preview}
                source={source}
                description={description}
                partId={partId}
                onPart={setPartId}
              />
            }
          />
        </Split>
        <SidePanels
          description={description}
          isBroken={check.data?.description === null || check.isError}
          focus={focus}
          onFocus={setFocus}
          onChoose={showNode}
        />
      </Split>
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

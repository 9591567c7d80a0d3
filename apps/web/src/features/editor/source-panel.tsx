import { Button, Group, Text } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { trpc } from "../../api/trpc.ts";
import { LANGUAGES } from "../../common/languages.ts";
import { Panel } from "../../common/panel.tsx";
import { versionsPath } from "../../common/paths.ts";
import { useJob } from "../jobs/job-context.ts";
import { NoteButton } from "../versions/note-button.tsx";
import { CodeEditor } from "./code-editor.tsx";
import { FormatButton } from "./format-button.tsx";
import type { monaco } from "./monaco.ts";
import { SaveFailure } from "./save-failure.tsx";
import { keepVersion, useDraft } from "./use-draft.ts";

const SAVE_LABELS = { saved: "Draft saved", unsaved: "Saving…", failed: "Not saved" };

interface SourcePanelProps {
  model: monaco.editor.ITextModel;
  onLine: (line: number) => void;
  onPreview: () => void;
}

/** The job's text, under a header that says whether it is saved. */
export function SourcePanel({ model, onLine, onPreview }: SourcePanelProps): ReactElement {
  const { job, openRunDialog } = useJob();
  const [{ source, status, error }, draft] = useDraft(job);
  const { data: versions } = useQuery(trpc.versions.list.queryOptions({ jobId: job.id }));
  const keeping = useMutation({ mutationFn: (note?: string) => keepVersion(job, note) });
  useHotkeys([["mod+S", () => keeping.mutate(undefined)]], [], true);
  const isKept = status === "saved" && versions?.[0].version === job.version && job.source === source;

  return (
    <Panel
      title={LANGUAGES[job.language].fileName}
      flex={1}
      aside={
        <Group gap="xs" my={-4}>
          <Text size="xs" c="dimmed" role="status">
            {isKept ? `Saved as version ${job.version}` : SAVE_LABELS[status]}
          </Text>
          <FormatButton model={model} />
          <NoteButton label="Save version…" title="Ctrl+S saves one without a note" onSave={keeping.mutateAsync} />
          <Button variant="default" size="compact-xs" component={Link} to={versionsPath(job.id)}>
            Versions
          </Button>
        </Group>
      }
    >
      {error && <SaveFailure job={job} draft={draft} error={error} />}
      <CodeEditor model={model} label="Job source" onRun={openRunDialog} onPreview={onPreview} onLine={onLine} />
    </Panel>
  );
}

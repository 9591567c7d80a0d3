import { Box, Button, Group, NativeSelect, Text } from "@mantine/core";
import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import type { VersionSummary } from "millrace/router";
import type { ReactElement } from "react";
import { useNavigate, useSearchParams } from "react-router";
import { client, trpc } from "../../api/trpc.ts";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { Loading } from "../../common/loading.tsx";
import { Panel } from "../../common/panel.tsx";
import { editPath } from "../../common/paths.ts";
import { keepVersion, saveOrThrow, useDraft } from "../editor/use-draft.ts";
import { exportSource } from "../jobs/job-file.ts";
import { useJob } from "../jobs/job-context.ts";
import { CodeDiff } from "./code-diff.tsx";
import { NoteButton } from "./note-button.tsx";
import { versionLabel } from "./version-label.ts";
import { VersionList } from "./version-list.tsx";

/** Null stands for the draft. */
function useSide(version: number | null): {
  label: string;
  source: string | undefined;
  error: { message: string } | null;
} {
  const { job } = useJob();
  const [{ source }] = useDraft(job);
  const { data, error } = useQuery(trpc.versions.get.queryOptions(version ? { jobId: job.id, version } : skipToken));
  return {
    label: version ? `Version ${version}` : "Draft",
    source: version ? data?.source : source,
    error,
  };
}

function History({ versions }: { versions: VersionSummary[] }): ReactElement {
  const { job } = useJob();
  const navigate = useNavigate();
  const [{ source, status }, draft] = useDraft(job);
  const [query, setQuery] = useSearchParams();
  const newest = versions[0].version;
  const hasEdits = job.version > newest || status !== "saved";
  const chosen = Number(query.get("version")) || (hasEdits ? null : newest);
  const previous = versions.find(({ version }) => version < (chosen ?? Infinity))?.version ?? chosen;
  const against = query.get("against") === "draft" ? null : Number(query.get("against")) || previous;
  const [shown, other] = [useSide(chosen), useSide(against)];
  const [before, after] = (against ?? Infinity) <= (chosen ?? Infinity) ? [other, shown] : [shown, other];

  const restore = useMutation({
    async mutationFn(version: number) {
      await saveOrThrow(draft);
      draft.receive(await client.versions.restore.mutate({ jobId: job.id, version }));
      await navigate(editPath(job.id));
    },
  });
  const choices = versions.map((each) => ({ value: String(each.version), label: versionLabel(each) }));
  const controls = (
    <Group gap="xs" my={-4}>
      <Text size="xs" c="dimmed" aria-hidden>
        Compare with
      </Text>
      <NativeSelect
        aria-label="Compare with"
        maw={180}
        styles={{ input: { height: 22, minHeight: 22, lineHeight: "20px" } }}
        data={[{ value: "draft", label: "The draft" }, ...choices]}
        value={String(against ?? "draft")}
        onChange={({ target }) =>
          setQuery({ ...(chosen && { version: String(chosen) }), against: target.value }, { replace: true })
        }
      />
      {chosen === null ? (
        <NoteButton label="Save version…" onSave={(note) => keepVersion(job, note)} />
      ) : (
        <>
          <NoteButton
            label="Note…"
            note={versions.find(({ version }) => version === chosen)?.note}
            onSave={(note) => client.versions.annotate.mutate({ jobId: job.id, version: chosen, note })}
          />
          <Button
            variant="default"
            size="compact-xs"
            disabled={shown.source === undefined}
            onClick={() => exportSource(`${job.name}-v${chosen}`, job.language, shown.source!)}
          >
            Export
          </Button>
          <Button
            size="compact-xs"
            title="Makes this the draft. The present draft stays as a version."
            disabled={(shown.source ?? source) === source}
            loading={restore.isPending}
            onClick={() => restore.mutate(chosen)}
          >
            Restore
          </Button>
        </>
      )}
    </Group>
  );
  const error = shown.error ?? other.error;
  return (
    <>
      <Panel title="Versions" w={250} flex="none">
        <VersionList job={job} versions={versions} chosen={chosen} hasEdits={hasEdits} />
      </Panel>
      <Panel
        title={shown.label}
        note={chosen !== against && !error && shown.source && shown.source === other.source && "No differences"}
        flex={1}
        aside={controls}
      >
        <ErrorAlert title="Not restored" error={restore.error} />
        <ErrorAlert title="The version could not be loaded" error={error} />
        {before.source !== undefined && after.source !== undefined ? (
          <CodeDiff
            language={job.language}
            before={{ label: before.label, source: before.source }}
            after={{ label: after.label, source: after.source }}
          />
        ) : (
          !error && <Loading />
        )}
      </Panel>
    </>
  );
}

export function VersionsPage(): ReactElement {
  const { data: versions, error } = useQuery(trpc.versions.list.queryOptions({ jobId: useJob().job.id }));
  return (
    <Box display="flex" p="sm" h="calc(100dvh - var(--header-height))" style={{ gap: "var(--mantine-spacing-sm)" }}>
      {versions ? (
        <History versions={versions} />
      ) : error ? (
        <ErrorAlert title="The versions could not be loaded" error={error} />
      ) : (
        <Loading />
      )}
    </Box>
  );
}

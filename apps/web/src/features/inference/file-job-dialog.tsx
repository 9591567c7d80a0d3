import { Button, Group, Loader, Modal, NativeSelect, Stack, Text } from "@mantine/core";
import type { InferredSchema } from "@millrace/shared";
import { useMutation } from "@tanstack/react-query";
import type { Language, Upload } from "millrace/router";
import { useState, type ReactElement } from "react";
import { useNavigate } from "react-router";
import { client } from "../../api/trpc.ts";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { countOf } from "../../common/format.ts";
import { LANGUAGES } from "../../common/languages.ts";
import { Loading } from "../../common/loading.tsx";
import { outputPath } from "../../common/paths.ts";
import { createAndRun } from "../jobs/create-and-run.ts";
import { withoutExtension } from "../jobs/job-file.ts";
import { FORMAT_LABELS, ReadOptionFields } from "../run-dialog/read-option-fields.tsx";
import { ColumnEditor, typeOf } from "./column-editor.tsx";
import { FirstRows } from "./first-rows.tsx";
import { useInference } from "./use-inference.ts";

/** Shows what an uploaded file holds, lets the user correct that, and makes a job that reads it. */
export function FileJobDialog({ upload, onClose }: { upload: Upload; onClose: () => void }): ReactElement {
  const navigate = useNavigate();
  const [language, setLanguage] = useState<Language>("typescript");
  const inference = useInference(upload);
  const { schema, isCurrent, error, options, corrections } = inference;
  const changes = corrections.columns ?? [];

  const creation = useMutation({
    async mutationFn({ stream, starters, options: settled }: InferredSchema) {
      const job = { nameHint: withoutExtension(upload.name), language, source: starters[language] };
      // The run dialog starts from the last run's choices, so it will know the file too.
      const input = { kind: "upload", uploadId: upload.id, options: { ...options, ...settled } } as const;
      const run = await createAndRun(job, { inputs: { [stream]: input } });
      await navigate(outputPath(run, "results"));
    },
    onSuccess: onClose,
  });

  function cancel(): void {
    if (creation.isPending) return;
    // If this fails, the file merely stays among the uploads.
    client.uploads.delete.mutate({ id: upload.id }).catch(() => {});
    onClose();
  }

  const timeChoices = (schema?.columns ?? []).flatMap((column) => {
    const change = changes.find((each) => each.column === column.name);
    const fits = !change?.isLeftOut && ["int", "timestamp"].includes(typeOf(column, change));
    return fits ? { value: column.name, label: change?.name || column.name } : [];
  });
  return (
    <Modal opened onClose={cancel} title={`New job from ${upload.name}`} size={920} closeOnClickOutside={false}>
      <Stack gap="sm" data-autofocus tabIndex={-1} style={{ outline: "none" }}>
        {!schema && !error && <Loading />}
        {schema && (
          <>
            <Text size="xs" c="dimmed">
              {{ ...FORMAT_LABELS, parquet: "Parquet" }[schema.format]}, judged by{" "}
              {schema.isWholeFile ? "its" : "the first"} {countOf(schema.records, "record")}.{" "}
              <Text span inherit c="orange">
                {schema.notes.join(" ")}
              </Text>
            </Text>
            <ColumnEditor schema={schema} changes={changes} onChange={inference.correctColumn} />
          </>
        )}
        <ReadOptionFields values={options} onChange={inference.setOptions}>
          <NativeSelect
            label="Event time"
            data={[{ value: "", label: "The record's place" }, ...timeChoices]}
            value={(corrections.timeColumn === undefined ? schema?.timeColumn : corrections.timeColumn) ?? ""}
            onChange={({ target }) => inference.setTimeColumn(target.value || null)}
          />
        </ReadOptionFields>
        <ErrorAlert title={schema ? "The file can't be read that way" : "The file can't be read"} error={error} />
        {schema && !error && <FirstRows schema={schema} />}
        <ErrorAlert title="The job was not created" error={creation.error} />
        <Group gap="xs" className="dialog-actions">
          <NativeSelect
            mr="auto"
            aria-label="Language"
            data={Object.entries(LANGUAGES).map(([value, { label }]) => ({ value, label }))}
            value={language}
            onChange={({ target }) => setLanguage(target.value as Language)}
          />
          {schema && !isCurrent && !error && <Loader size="xs" aria-label="Reading the file again" />}
          <Button variant="default" onClick={cancel}>
            Cancel
          </Button>
          <Button
            disabled={!isCurrent || schema?.ambiguities.length !== 0}
            loading={creation.isPending}
            onClick={() => schema && creation.mutate(schema)}
          >
            Create and run
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}

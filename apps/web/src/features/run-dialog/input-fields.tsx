import { Button, FileButton, Group, NativeSelect, Paper, Progress, Stack, Text } from "@mantine/core";
import type { ColumnDescription, GeneratorDescription } from "@millrace/shared";
import { IconUpload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useRef, useState, type ReactElement } from "react";
import { refresh } from "../../api/live.ts";
import { trpc } from "../../api/trpc.ts";
import { uploadFile } from "../../api/upload.ts";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { GeneratorFields } from "./generator-fields.tsx";
import { choiceOf, type InputChoice } from "./input-choices.ts";
import { LiveSourceFields } from "./live-source-fields.tsx";
import { ReadOptionFields } from "./read-option-fields.tsx";
import { ReplayFields } from "./replay-fields.tsx";
import type { InputForm } from "./run-form.ts";

export const UPLOAD_KEY = ["upload"];

interface InputFieldsProps {
  kind: "Stream" | "Table";
  name: string;
  columns: ColumnDescription[];
  generators: GeneratorDescription[];
  choices: InputChoice[];
  /** Whether a generator can be given a rate. */
  canPace?: boolean;
  value: InputForm;
  onChange: (value: InputForm) => void;
}

/** Chooses what feeds one stream, or fills one table. */
export function InputFields({
  kind,
  name,
  columns,
  generators,
  choices,
  canPace = true,
  value,
  onChange,
}: InputFieldsProps): ReactElement {
  const [sentShare, setSentShare] = useState(0);
  const resetFileRef = useRef<() => void>(null);
  const upload = useMutation({
    mutationKey: UPLOAD_KEY,
    mutationFn: (file: File) => uploadFile(file, setSentShare),
    onSuccess: async ({ id }) => {
      await refresh(trpc.uploads.list.queryKey());
      onChange({ kind: "upload", uploadId: id, options: {} });
    },
  });

  function send(file: File | null): void {
    setSentShare(0);
    if (file) upload.mutate(file);
    // Lets the same file be picked again after it has been corrected.
    resetFileRef.current?.();
  }

  const chosen = choiceOf(value);
  const isGone = !choices.some((choice) => choice.value === chosen);
  return (
    <Paper withBorder p="xs" role="group" aria-label={`${kind} ${name}`}>
      <Stack gap={8}>
        <Group gap="xs" wrap="nowrap">
          <Text size="xs" c="dimmed" w={150} truncate title={name}>
            {kind}{" "}
            <Text span inherit fw={600} c="var(--mantine-color-text)">
              {name}
            </Text>
          </Text>
          <NativeSelect
            flex={1}
            miw={0}
            aria-label={`Input of ${name}`}
            data={isGone ? [...choices, { value: chosen, label: "Deleted: choose another input" }] : choices}
            value={chosen}
            onChange={({ target }) => onChange(choices.find((choice) => choice.value === target.value)?.form ?? value)}
          />
          <FileButton onChange={send} resetRef={resetFileRef}>
            {(props) => (
              <Button {...props} variant="default" loading={upload.isPending} leftSection={<IconUpload size={14} />}>
                Upload a file
              </Button>
            )}
          </FileButton>
        </Group>
        {upload.isPending && <Progress size="xs" value={sentShare * 100} aria-label="Upload progress" />}
        <ErrorAlert title="The file was not uploaded" error={upload.error} />
        {value.kind === "generator" && (
          <GeneratorFields
            generator={generators.find((other) => other.name === value.name)!}
            canPace={canPace}
            value={value}
            onChange={onChange}
          />
        )}
        {value.kind === "archive" && <ReplayFields value={value} onChange={onChange} />}
        {("path" in value || "topic" in value) && <LiveSourceFields value={value} onChange={onChange} />}
        {(value.kind === "upload" || "path" in value || "topic" in value) && (
          <ReadOptionFields values={value.options ?? {}} onChange={(options) => onChange({ ...value, options })} />
        )}
        {value.kind !== "none" && value.kind !== "generator" && (
          <Text size="xs" c="dimmed">
            {value.kind === "http" && "The job's HTTP page has the URL to post to, and tokens. "}
            Fields are matched by name: {columns.map((column) => column.name).join(", ")}.
          </Text>
        )}
      </Stack>
    </Paper>
  );
}

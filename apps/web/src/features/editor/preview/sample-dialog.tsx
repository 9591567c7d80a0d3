import {
  Button,
  FileButton,
  Group,
  Modal,
  NativeSelect,
  NumberInput,
  SimpleGrid,
  Stack,
  TextInput,
} from "@mantine/core";
import type { GeneratorDescription, JobDescription } from "@millrace/shared";
import { PREVIEW_LIMITS } from "@millrace/shared/preview";
import { useIsMutating, useMutation, useQuery } from "@tanstack/react-query";
import type { SampleBinding } from "millrace/router";
import { useRef, type ReactElement } from "react";
import { trpc } from "../../../api/trpc.ts";
import { uploadFile } from "../../../api/upload.ts";
import { ErrorAlert } from "../../../common/error-alert.tsx";
import type { Preview } from "./use-preview.ts";

const UPLOAD_KEY = ["sample-upload"];

interface InputChoiceProps {
  label: string;
  generators: GeneratorDescription[];
  /** What it is called to choose no generator and no file. */
  nothing: string;
  value: SampleBinding | null;
  onChange: (input: SampleBinding | null) => void;
}

function InputChoice({ label, generators, nothing, value, onChange }: InputChoiceProps): ReactElement {
  const uploads = useQuery(trpc.uploads.list.queryOptions());
  const resetFileRef = useRef<() => void>(null);
  const upload = useMutation({
    mutationKey: UPLOAD_KEY,
    async mutationFn(file: File) {
      const { id } = await uploadFile(file, () => {});
      await uploads.refetch();
      onChange({ kind: "upload", uploadId: id });
    },
    // Lets the same file be picked again after it has been corrected.
    onSettled: () => resetFileRef.current?.(),
  });
  const choices = [
    ...generators.map(({ name }) => ({
      value: `generator:${name}`,
      label: `Generator: ${name}`,
      input: { kind: "generator", name } as const,
    })),
    ...(generators.length > 0 ? [] : [{ value: "", label: nothing, input: null }]),
    ...(uploads.data ?? []).map(({ id, name }) => ({
      value: `upload:${id}`,
      label: name,
      input: { kind: "upload", uploadId: id } as const,
    })),
  ];
  const wanted = value?.kind === "upload" ? `upload:${value.uploadId}` : `generator:${value?.name}`;
  const isGone = value?.kind === "upload" && uploads.isSuccess && !choices.some((choice) => choice.value === wanted);
  if (isGone) choices.push({ value: wanted, label: "A file that has been deleted", input: value });
  return (
    <>
      <Group gap="xs" align="end" wrap="nowrap">
        <NativeSelect
          label={label}
          flex={1}
          data={choices.map(({ value, label }) => ({ value, label }))}
          value={(choices.find((choice) => choice.value === wanted) ?? choices[0]).value}
          onChange={({ target }) => onChange(choices.find((choice) => choice.value === target.value)?.input ?? null)}
        />
        <FileButton onChange={(file) => file && upload.mutate(file)} resetRef={resetFileRef}>
          {(props) => (
            <Button {...props} variant="default" loading={upload.isPending} aria-label={`Upload a file for ${label}`}>
              Upload…
            </Button>
          )}
        </FileButton>
      </Group>
      <ErrorAlert title="The file was not uploaded" error={upload.error} />
    </>
  );
}

interface SampleDialogProps {
  description: JobDescription;
  preview: Preview;
  onClose: () => void;
}

export function SampleDialog({ description, preview, onClose }: SampleDialogProps): ReactElement {
  const { sample, choose, start } = preview;
  const isUploading = useIsMutating({ mutationKey: UPLOAD_KEY }) > 0;
  const fed = [
    ...description.streams.map(({ name, generators }) => ({
      name,
      generators,
      label: `Stream ${name}`,
      nothing: "No events",
    })),
    ...description.tables.map(({ name }) => ({
      name,
      generators: [],
      label: `Table ${name}`,
      nothing: "As the job declares it",
    })),
  ];
  return (
    <Modal opened onClose={onClose} title="Sample for previews" size={520}>
      <Stack
        component="form"
        gap="sm"
        onSubmit={(event) => {
          event.preventDefault();
          start();
          onClose();
        }}
      >
        <NumberInput
          label="Events of each stream"
          description="So many are generated, or read from the start of a file."
          data-autofocus
          min={1}
          max={PREVIEW_LIMITS.maxEvents}
          clampBehavior="strict"
          allowDecimal={false}
          hideControls
          thousandSeparator=","
          defaultValue={sample.events}
          onChange={(events) => choose({ events: Number(events) || PREVIEW_LIMITS.defaultEvents })}
        />
        {fed.map(({ name, ...choice }) => (
          <InputChoice
            key={choice.label}
            {...choice}
            value={Object.hasOwn(sample.inputs, name) ? sample.inputs[name] : null}
            onChange={(input) => choose({ inputs: { [name]: input } })}
          />
        ))}
        <SimpleGrid cols={2} spacing="sm">
          {description.params.map(({ name, defaultText }) => (
            <TextInput
              key={name}
              label={`Parameter ${name}`}
              placeholder={defaultText ?? undefined}
              required={defaultText === null}
              value={Object.hasOwn(sample.params, name) ? sample.params[name] : ""}
              onChange={({ target }) => choose({ params: { [name]: target.value } })}
            />
          ))}
        </SimpleGrid>
        <Group justify="end" className="dialog-actions">
          <Button type="submit" disabled={isUploading}>
            Preview
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}

import {
  Button,
  FileButton,
  Group,
  NativeSelect,
  NumberInput,
  Paper,
  Progress,
  SimpleGrid,
  Stack,
  Text,
} from "@mantine/core";
import type { ColumnDescription, GeneratorDescription } from "@millrace/shared";
import { IconUpload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import type { Upload } from "millrace/router";
import { useRef, useState, type ReactElement } from "react";
import { refresh } from "../../api/live.ts";
import { trpc } from "../../api/trpc.ts";
import { uploadFile } from "../../api/upload.ts";
import { ErrorAlert } from "../../common/empty-state.tsx";
import { formatBytes, formatCount, formatDateTime } from "../../common/format.ts";
import { WHOLE_NUMBER } from "../runs/execution-fields.tsx";
import { ParameterFields } from "./parameter-fields.tsx";
import { ReadOptionFields } from "./read-option-fields.tsx";
import { generatorForm, type GeneratorForm, type InputForm } from "./run-form.ts";

export const UPLOAD_KEY = ["upload"];

interface GeneratorFieldsProps {
  generator: GeneratorDescription;
  value: GeneratorForm;
  onChange: (value: GeneratorForm) => void;
}

function GeneratorFields({ generator, value, onChange }: GeneratorFieldsProps): ReactElement {
  return (
    <SimpleGrid cols={4} spacing="xs">
      <NumberInput
        label="Events"
        {...WHOLE_NUMBER}
        placeholder={formatCount(generator.events)}
        value={value.events}
        onChange={(events) => onChange({ ...value, events })}
      />
      <NumberInput
        label="Events a second"
        {...WHOLE_NUMBER}
        allowDecimal
        placeholder="As fast as possible"
        value={value.rate}
        onChange={(rate) => onChange({ ...value, rate })}
      />
      <NumberInput
        label="Seed"
        allowDecimal={false}
        hideControls
        placeholder="Default"
        value={value.seed}
        onChange={(seed) => onChange({ ...value, seed })}
      />
      <ParameterFields
        parameters={generator.settings}
        values={value.settings}
        onChange={(settings) => onChange({ ...value, settings })}
      />
    </SimpleGrid>
  );
}

function toChoice(form: InputForm): string {
  return form.kind === "none" ? "none" : `${form.kind}:${form.kind === "upload" ? form.uploadId : form.name}`;
}

function fromChoice(choice: string): InputForm {
  const name = choice.slice(choice.indexOf(":") + 1);
  if (choice.startsWith("generator:")) return generatorForm(name);
  return choice.startsWith("upload:") ? { kind: "upload", uploadId: name, options: {} } : { kind: "none" };
}

interface InputFieldsProps {
  kind: "Stream" | "Table";
  name: string;
  columns: ColumnDescription[];
  generators: GeneratorDescription[];
  uploads: Upload[];
  value: InputForm;
  onChange: (value: InputForm) => void;
}

/** Chooses what feeds one stream, or fills one table. */
export function InputFields({
  kind,
  name,
  columns,
  generators,
  uploads,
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

  const choices = [
    { value: "none", label: kind === "Stream" ? "No events" : "No file" },
    ...generators.map((generator) => ({
      value: `generator:${generator.name}`,
      label: generators.length === 1 ? "Generator" : `Generator: ${generator.name}`,
    })),
    ...uploads.map((file) => ({
      value: `upload:${file.id}`,
      label: `File: ${file.name} (${formatBytes(file.sizeBytes)}, ${formatDateTime(file.createdAt)})`,
    })),
  ];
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
            data={choices}
            value={toChoice(value)}
            onChange={(event) => onChange(fromChoice(event.target.value))}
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
            value={value}
            onChange={onChange}
          />
        )}
        {value.kind === "upload" && (
          <ReadOptionFields
            columns={columns}
            values={value.options}
            onChange={(options) => onChange({ ...value, options })}
          />
        )}
      </Stack>
    </Paper>
  );
}

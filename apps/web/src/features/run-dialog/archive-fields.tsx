import { ActionIcon, Group, NativeSelect, Paper, SimpleGrid, Stack, TagsInput, Text, TextInput } from "@mantine/core";
import type { NamedArchive } from "@millrace/shared";
import { IconX } from "@tabler/icons-react";
import type { ReactElement } from "react";
import { DAY_MS, formatSpan, HOUR_MS, MINUTE_MS } from "../archives/spans.ts";
import { REQUIRED_TEXT } from "./live-source-fields.tsx";

const RETENTIONS_MS = [null, HOUR_MS, ...[1, 7, 30, 90, 365].map((days) => days * DAY_MS)];

interface SpanFieldProps<Span> {
  label: string;
  /** What holds for a new archive if nothing is chosen. */
  unset: string;
  spansMs: Span[];
  value: Span | undefined;
  onChange: (value: Span | undefined) => void;
}

function SpanField<Span extends number | null>(props: SpanFieldProps<Span>): ReactElement {
  const { label, unset, spansMs, value, onChange } = props;
  const choices = [...new Set([undefined, ...spansMs, value])];
  const labelOf = (span: Span | undefined): string =>
    span === undefined ? `As it is (${unset} if new)` : span === null ? "For ever" : formatSpan(span);
  return (
    <NativeSelect
      label={label}
      data={choices.map((span) => ({ value: String(span), label: labelOf(span) }))}
      value={String(value)}
      onChange={({ target }) => onChange(choices[target.selectedIndex])}
    />
  );
}

interface ArchiveFieldsProps {
  value: NamedArchive;
  streams: string[];
  onChange: (value: NamedArchive) => void;
  onRemove: () => void;
}

/** Keeps one stream in one archive. */
export function ArchiveFields({ value, streams, onChange, onRemove }: ArchiveFieldsProps): ReactElement {
  const { downsample } = value;
  return (
    <Paper withBorder p="xs" role="group" aria-label={`Archive of ${value.stream}`}>
      <Stack gap={8}>
        <Group gap="xs" wrap="nowrap">
          <NativeSelect
            w={150}
            aria-label="Stream"
            data={[...new Set([...streams, value.stream])]}
            value={value.stream}
            onChange={({ target }) => onChange({ ...value, stream: target.value })}
          />
          <Text size="xs" c="dimmed" flex="none">
            in the archive
          </Text>
          <TextInput
            flex={1}
            aria-label="Name of the archive"
            {...REQUIRED_TEXT}
            pattern="[a-z][a-z0-9_]{0,62}"
            title="A small letter, then small letters, digits and underscores"
            value={value.name}
            onChange={({ target }) => onChange({ ...value, name: target.value })}
          />
          <ActionIcon variant="subtle" color="gray" aria-label="Don't archive this stream" onClick={onRemove}>
            <IconX size={15} />
          </ActionIcon>
        </Group>
        <SimpleGrid cols={3} spacing="xs">
          <SpanField
            label="Rows stay"
            unset="for ever"
            spansMs={RETENTIONS_MS}
            value={value.retentionMs}
            onChange={(retentionMs) => onChange({ ...value, retentionMs })}
          />
          <SpanField
            label="Partition"
            unset="1 day"
            spansMs={[HOUR_MS, DAY_MS, 7 * DAY_MS]}
            value={value.partitionMs}
            onChange={(partitionMs) => onChange({ ...value, partitionMs })}
          />
          <SpanField
            label="Aggregates of expired rows, every"
            unset="none"
            spansMs={[MINUTE_MS, 5 * MINUTE_MS, HOUR_MS, DAY_MS]}
            value={downsample?.everyMs}
            onChange={(everyMs) => onChange({ ...value, downsample: everyMs ? { ...downsample, everyMs } : undefined })}
          />
        </SimpleGrid>
        {downsample && (
          <TagsInput
            size="xs"
            label="Key columns of the aggregates"
            placeholder={downsample.by ? undefined : "All text and enum columns"}
            value={downsample.by ?? []}
            onChange={(by) => onChange({ ...value, downsample: { ...downsample, by: by.length > 0 ? by : undefined } })}
          />
        )}
      </Stack>
    </Paper>
  );
}

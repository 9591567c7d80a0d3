import { Button, Group, Text } from "@mantine/core";
import type { JobDescription, NamedArchive } from "@millrace/shared";
import { IconPlus } from "@tabler/icons-react";
import type { ReactElement } from "react";
import { ArchiveFields } from "./archive-fields.tsx";

interface ArchiveListProps {
  description: JobDescription;
  archives: NamedArchive[];
  onChange: (archives: NamedArchive[]) => void;
}

function archivableStreams({ streams, outputs }: JobDescription): string[] {
  const inputs = streams.map(({ name }) => name);
  const results = outputs.filter(({ isRelation }) => !isRelation);
  return [...inputs, ...results.map(({ name }) => (inputs.includes(name) ? `output:${name}` : name))];
}

function nameFor(stream: string): string {
  const name = stream.toLowerCase().replace(/[^a-z\d]+/g, "_");
  return name.replace(/^[^a-z]+/, "").slice(0, 63) || "history";
}

export function ArchiveList({ description, archives, onChange }: ArchiveListProps): ReactElement {
  const streams = archivableStreams(description);
  const next = streams.find((name) => !archives.some(({ stream }) => stream === name));
  return (
    <>
      {archives.map((archive, at) => (
        <ArchiveFields
          key={at}
          value={archive}
          streams={streams}
          onChange={(changed) => onChange(archives.map((other) => (other === archive ? changed : other)))}
          onRemove={() => onChange(archives.filter((other) => other !== archive))}
        />
      ))}
      <Group gap="xs" wrap="nowrap">
        <Text size="xs" c="dimmed" flex={1}>
          History for SQL and replay. An archive that exists is added to.
        </Text>
        <Button
          variant="default"
          leftSection={<IconPlus size={14} />}
          disabled={!next}
          onClick={() => next && onChange([...archives, { stream: next, name: nameFor(next) }])}
        >
          Archive a stream
        </Button>
      </Group>
    </>
  );
}

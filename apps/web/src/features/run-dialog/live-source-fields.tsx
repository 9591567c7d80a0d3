import { Box, SimpleGrid, TextInput } from "@mantine/core";
import type { InputBinding } from "millrace/router";
import type { ReactElement } from "react";
import { ChoiceField } from "../../common/choice-field.tsx";
import { TOPIC_LABELS } from "../connections/connection-kinds.ts";

type LiveSource = Extract<InputBinding, { path: string } | { topic: string }>;

export const REQUIRED_TEXT = { required: true, withAsterisk: false, spellCheck: false, autoComplete: "off" };

export function LiveSourceFields({
  value,
  onChange,
}: {
  value: LiveSource;
  onChange: (value: LiveSource) => void;
}): ReactElement {
  return (
    <SimpleGrid cols={4} spacing="xs">
      <Box style={{ gridColumn: "span 2" }}>
        {value.kind === "follow" ? (
          <TextInput
            label="Full path"
            {...REQUIRED_TEXT}
            value={value.path}
            onChange={({ target }) => onChange({ ...value, path: target.value })}
          />
        ) : (
          <TextInput
            label={TOPIC_LABELS[value.kind]}
            {...REQUIRED_TEXT}
            value={value.topic}
            onChange={({ target }) => onChange({ ...value, topic: target.value })}
          />
        )}
      </Box>
      {(value.kind === "kafka" || value.kind === "jetstream") && (
        <ChoiceField
          label="Start at"
          choices={{ oldest: "The oldest message", next: "The next message" }}
          value={value.start ?? "oldest"}
          onChange={(start) => onChange({ ...value, start })}
        />
      )}
      <ChoiceField
        label="If unread records are lost"
        choices={{ stop: "Stop", skip: "Go on" }}
        value={value.whenLost ?? "stop"}
        onChange={(whenLost) => onChange({ ...value, whenLost })}
      />
    </SimpleGrid>
  );
}

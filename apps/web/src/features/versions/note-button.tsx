import { Button, Popover, Stack, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState, type ReactElement, type SyntheticEvent } from "react";

interface NoteButtonProps {
  label: string;
  title?: string;
  note?: string;
  onSave: (note: string) => Promise<unknown>;
}

/** Asks for a version's note. */
export function NoteButton({ label, title, note = "", onSave }: NoteButtonProps): ReactElement {
  const [text, setText] = useState<string | null>(null);
  const saving = useMutation({ mutationFn: (typed: string) => onSave(typed), onSuccess: () => setText(null) });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    saving.mutate(text ?? "");
  }

  return (
    <Popover opened={text !== null} onDismiss={() => setText(null)} trapFocus returnFocus position="bottom-end">
      <Popover.Target>
        <Button variant="default" size="compact-xs" title={title} onClick={() => setText(note)}>
          {label}
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <form onSubmit={submit}>
          <Stack gap="xs" w={280}>
            <TextInput
              label="Note"
              placeholder="What changed (optional)"
              value={text ?? ""}
              error={saving.error?.message}
              onChange={({ target }) => setText(target.value)}
            />
            <Button type="submit" loading={saving.isPending}>
              Save
            </Button>
          </Stack>
        </form>
      </Popover.Dropdown>
    </Popover>
  );
}

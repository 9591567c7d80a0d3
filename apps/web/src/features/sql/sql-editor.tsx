import { Button, Group, NumberInput, Popover, Stack, Textarea } from "@mantine/core";
import { getHotkeyHandler } from "@mantine/hooks";
import { HIGHEST_SQL_LIMITS, LOWEST_SQL_LIMITS, type SqlLimits } from "@millrace/shared";
import { IconPlayerPlay } from "@tabler/icons-react";
import type { ReactElement } from "react";
import { MONOSPACE_FAMILY } from "../../common/palette.ts";
import { Panel } from "../../common/panel.tsx";

const LIMIT_FIELDS: readonly { name: keyof SqlLimits; label: string; unit: number }[] = [
  { name: "timeLimitMs", label: "Time limit (s)", unit: 1000 },
  { name: "memoryLimitBytes", label: "Memory limit (MiB)", unit: 2 ** 20 },
  { name: "maxRows", label: "Most rows", unit: 1 },
];

interface SqlEditorProps {
  text: string;
  onChange: (text: string) => void;
  limits: SqlLimits;
  onLimits: (limits: SqlLimits) => void;
  isRunning: boolean;
  onRun: () => void;
  onCancel: () => void;
}

function LimitsMenu({ limits, onLimits }: Pick<SqlEditorProps, "limits" | "onLimits">): ReactElement {
  return (
    <Popover position="bottom-end" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button variant="default">Limits</Button>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap="xs">
          {LIMIT_FIELDS.map(({ name, label, unit }) => (
            <NumberInput
              key={name}
              label={label}
              description={name}
              allowDecimal={false}
              min={Math.ceil(LOWEST_SQL_LIMITS[name] / unit)}
              max={HIGHEST_SQL_LIMITS[name] / unit}
              defaultValue={limits[name] / unit}
              onChange={(value) => typeof value === "number" && onLimits({ ...limits, [name]: value * unit })}
            />
          ))}
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}

export function SqlEditor({ text, onChange, isRunning, onRun, onCancel, ...limits }: SqlEditorProps): ReactElement {
  // The same keys open the run dialog elsewhere on a job's pages.
  const runFromKeys = (event: { stopPropagation(): void }): void => {
    event.stopPropagation();
    onRun();
  };
  const controls = (
    <Group gap="xs">
      <LimitsMenu {...limits} />
      {isRunning && (
        <Button variant="default" onClick={onCancel}>
          Cancel
        </Button>
      )}
      <Button leftSection={<IconPlayerPlay size={14} />} loading={isRunning} disabled={!text.trim()} onClick={onRun}>
        Run query
      </Button>
    </Group>
  );
  return (
    <Panel title="Query" note="DuckDB's SQL, read-only. Ctrl-Enter runs it" aside={controls}>
      <Textarea
        aria-label="SQL"
        value={text}
        onChange={(event) => onChange(event.currentTarget.value)}
        onKeyDown={getHotkeyHandler([
          ["ctrl+Enter", runFromKeys],
          ["meta+Enter", runFromKeys],
        ])}
        autosize
        minRows={5}
        maxRows={20}
        spellCheck={false}
        autoCapitalize="off"
        px="sm"
        pb="sm"
        styles={{ input: { fontFamily: MONOSPACE_FAMILY, fontSize: 13, paddingBlock: 8 } }}
      />
    </Panel>
  );
}

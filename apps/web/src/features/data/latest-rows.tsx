import { Button, Group, Text } from "@mantine/core";
import { IconPlayerPauseFilled, IconPlayerPlayFilled } from "@tabler/icons-react";
import { useState, type ReactElement } from "react";
import { isActive } from "../../api/live.ts";
import { countOf, formatCount } from "../../common/format.ts";
import { columnsIn } from "../../common/languages.ts";
import { NoRows, Pending, type RowsProps } from "./output-rows.tsx";
import { RowsTable } from "./rows-table.tsx";
import { useLatestRows } from "./use-latest-rows.ts";

export function LatestRows({ run, output: { name, columns } }: RowsProps): ReactElement {
  const [isPaused, setPaused] = useState(false);
  const { rows, error } = useLatestRows(run, name, isPaused);
  if (!rows) return <Pending error={error} />;
  if (rows.length === 0) return <NoRows run={run} name={name} />;
  const total = rows[0].index + 1;
  const skipped = total - rows[rows.length - 1].index - rows.length;
  const Icon = isPaused ? IconPlayerPlayFilled : IconPlayerPauseFilled;
  return (
    <>
      <Group px="sm" pb={8} gap="sm" wrap="nowrap">
        {(isActive(run) || isPaused) && (
          <Button
            variant={isPaused ? "light" : "default"}
            flex="none"
            leftSection={<Icon size={12} />}
            onClick={() => setPaused(!isPaused)}
          >
            {isPaused ? "Follow again" : "Hold the view"}
          </Button>
        )}
        <Text size="xs" c="dimmed" style={{ fontVariantNumeric: "tabular-nums" }}>
          {formatCount(rows.length)} of {countOf(total, "row")}, newest first.
          {skipped > 0 && ` ${formatCount(skipped)} between them were skipped.`}
          {isPaused && isActive(run) && " The job goes on."}
          {error && ` No more could be loaded: ${error.message}`}
        </Text>
      </Group>
      <RowsTable
        label={`Latest rows of ${name}`}
        columns={columnsIn(run.language, columns)}
        rows={rows}
        job={run.description}
      />
    </>
  );
}

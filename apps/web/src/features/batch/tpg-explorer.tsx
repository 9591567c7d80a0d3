import { ActionIcon, Checkbox, Group, NativeSelect, NumberInput, Text } from "@mantine/core";
import type { BatchGraph } from "@millrace/shared";
import { IconChevronLeft, IconChevronRight } from "@tabler/icons-react";
import { useMemo, type ReactElement } from "react";
import { useSearchParams } from "react-router";
import { EmptyState } from "../../common/empty-state.tsx";
import { countOf, formatCount, truncate, unquote } from "../../common/format.ts";
import { useCanvasColors } from "../../common/palette.ts";
import { MAX_SHOWN_VERTICES, selectPart, type Focus, type GraphPart } from "./graph-part.ts";
import { TpgCanvas } from "./tpg-canvas.tsx";

const DEFAULT_COUNT = 10;
const COUNTS = [5, DEFAULT_COUNT, 25, 50, 100, 250];

/** The query string that opens a focus. */
export function focusQuery(focus: Focus): string {
  const query: Record<string, string> = focus.kind === "key" ? { table: focus.table, key: focus.key } : {};
  return new URLSearchParams({ show: focus.kind, ...query }).toString();
}

function readFocus(query: URLSearchParams): Focus {
  const [show, table, key] = ["show", "table", "key"].map((name) => query.get(name));
  if (show === "key" && table !== null && key !== null) return { kind: "key", table, key };
  return { kind: show === "transactions" ? "transactions" : "path" };
}

function readWholeNumber(query: URLSearchParams, name: string, fallback: number): number {
  const value = Number(query.get(name));
  return Number.isInteger(value) && value > 0 ? value : fallback;
}

function focusName(focus: Focus): string {
  if (focus.kind === "key") return truncate(`Key ${focus.table}[${unquote(focus.key)}]`, 36);
  return focus.kind === "path" ? "Critical path" : "Transactions";
}

function describePart(graph: BatchGraph, focus: Focus, part: GraphPart): string {
  const range = `${formatCount(part.from + 1)}–${formatCount(part.to)} of ${formatCount(part.total)}`;
  const steps = {
    path: `steps ${range} on the critical path, with their transactions`,
    key: `operations ${range} on this key, with their transactions`,
    transactions: `transactions ${range}`,
  }[focus.kind];
  const cap = part.capped ? ` No more than ${MAX_SHOWN_VERTICES} are drawn at once.` : "";
  return `Showing ${formatCount(part.vertices.length)} of ${countOf(graph.vertices.length, "operation")}: ${steps}${part.shortened ? ", shortened" : ""}.${cap}`;
}

function VertexKey({ focus }: { focus: Focus }): ReactElement {
  const { text, failure } = useCanvasColors();
  const marks = [
    ...(focus.kind === "transactions" ? [] : [["●", text, focus.kind === "path" ? "on the path" : "on the key"]]),
    ["◆", failure, "failed"],
    ["◇", failure, "aborted with it"],
    ["◌", text, "skipped"],
  ];
  return (
    <Group gap="sm">
      {marks.map(([mark, color, meaning]) => (
        <Text key={meaning} size="xs" c="dimmed">
          <span style={{ color }}>{mark}</span> {meaning}
        </Text>
      ))}
      <Text size="xs" c="dimmed">
        Hover for details; click to follow a key.
      </Text>
    </Group>
  );
}

/** Shows a readable part of a batch's graph. Which part is kept in the URL. */
export function TpgExplorer({ graph }: { graph: BatchGraph }): ReactElement {
  const [query, setQuery] = useSearchParams();
  const count = readWholeNumber(query, "count", DEFAULT_COUNT);
  const focus = useMemo(() => readFocus(query), [query]);
  const start = readWholeNumber(query, "from", 1) - 1;
  const whole = query.has("whole");
  const part = useMemo(() => selectPart(graph, focus, start, count, whole), [graph, focus, start, count, whole]);

  const hotKeys = graph.statistics.hottestKeys.map(({ table, key }): Focus => ({ kind: "key", table, key }));
  const choices: Focus[] = [{ kind: "path" }, { kind: "transactions" }, ...hotKeys, focus];
  const options = new Map(choices.map((choice) => [focusQuery(choice), focusName(choice)]));

  function show(focusText: string, from: number, size = count, inFull = whole): void {
    setQuery(`${focusText}&from=${Math.max(0, from) + 1}&count=${size}${inFull ? "&whole=1" : ""}`, {
      replace: focusText === focusQuery(focus),
      preventScrollReset: true,
    });
  }

  function followKey(id: number): void {
    const { table, key } = graph.vertices[id];
    if (table === null || key === null) return;
    const position = graph.vertices.filter(
      (other) => other.id < id && other.table === table && other.key === key,
    ).length;
    show(focusQuery({ kind: "key", table, key }), position - Math.floor(count / 2));
  }

  const current = focusQuery(focus);
  return (
    <>
      <Group gap="xs" px="sm">
        <NativeSelect
          aria-label="Part to show"
          value={current}
          data={[...options].map(([value, label]) => ({ value, label }))}
          onChange={(event) => show(event.target.value, 0)}
        />
        <Group gap={4}>
          <ActionIcon
            variant="default"
            size={30}
            aria-label="Earlier"
            disabled={part.from === 0}
            onClick={() => show(current, part.from - count)}
          >
            <IconChevronLeft size={15} />
          </ActionIcon>
          <NumberInput
            aria-label="First step shown"
            w={72}
            hideControls
            min={1}
            allowDecimal={false}
            value={part.from + 1}
            onChange={(value) => typeof value === "number" && show(current, value - 1)}
          />
          <ActionIcon
            variant="default"
            size={30}
            aria-label="Later"
            disabled={part.to >= part.total}
            onClick={() => show(current, part.to)}
          >
            <IconChevronRight size={15} />
          </ActionIcon>
        </Group>
        <NativeSelect
          aria-label="How many to show"
          value={count}
          data={[...new Set([...COUNTS, count])].map((size) => ({ value: String(size), label: `${size} at a time` }))}
          onChange={(event) => show(current, part.from, Number(event.target.value))}
        />
        {(whole || part.shortened) && (
          <Checkbox
            size="xs"
            label="Whole transactions"
            checked={whole}
            onChange={() => show(current, part.from, count, !whole)}
          />
        )}
      </Group>
      {part.vertices.length === 0 ? (
        <EmptyState title="No operations here">Choose another part of the graph above.</EmptyState>
      ) : (
        <>
          <Text size="xs" c="dimmed" px="sm" pt={8}>
            {describePart(graph, focus, part)}
          </Text>
          <TpgCanvas graph={graph} part={part} onSelect={({ id }) => followKey(id)} />
          <Group px="sm" pb={8}>
            <VertexKey focus={focus} />
          </Group>
        </>
      )}
    </>
  );
}

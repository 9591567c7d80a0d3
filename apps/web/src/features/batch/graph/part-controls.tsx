import { ActionIcon, Button, Checkbox, Group, NativeSelect, NumberInput } from "@mantine/core";
import type { GraphFocus, GraphPart, HotKey } from "@millrace/shared";
import { IconChevronLeft, IconChevronRight } from "@tabler/icons-react";
import { useState, type ReactElement } from "react";
import { countOf, formatCount } from "../../../common/format.ts";
import { keyName, transactionNumber } from "../names.ts";
import { DEFAULT_COUNT, MAX_COUNT } from "./part-query.ts";
import { usePartNavigation } from "./use-part.ts";

const COUNTS = [1, DEFAULT_COUNT, 10, 25, 50, 100, MAX_COUNT];

function focusName(focus: GraphFocus): string {
  if (focus.kind === "key") return `Key ${keyName(focus)}`;
  return { path: "Critical path", events: "Range of events", around: "Around a transaction" }[focus.kind];
}

/** Says how much of the whole a part is. */
export function describePart(part: GraphPart, focus: GraphFocus, operations: number): string {
  const range = `${formatCount(part.from + 1)}–${formatCount(part.to)} of ${formatCount(part.total)}`;
  const steps =
    focus.kind === "around"
      ? `transaction ${transactionNumber(focus.transaction)} and ${formatCount(part.to - 1)} of the ${formatCount(part.total - 1)} connected to it`
      : {
          path: `steps ${range} on the critical path, with their transactions`,
          key: `operations ${range} on this key, with their transactions`,
          events: `events ${range}`,
        }[focus.kind];
  const cap = part.capped ? " No more are drawn at once." : "";
  return `Showing ${formatCount(part.vertices.length)} of ${countOf(operations, "operation")}: ${steps}${part.shortened ? ", shortened" : ""}.${cap}`;
}

interface PartControlsProps {
  part: GraphPart;
  hottestKeys: readonly HotKey[];
  transactions: number;
}

export function PartControls({ part, hottestKeys, transactions }: PartControlsProps): ReactElement {
  const { view, adjust, follow } = usePartNavigation();
  const { focus, count, whole, expanded } = view;
  const [typed, setTyped] = useState<number | string | null>(null);
  const nearby = part.vertices.find(({ id }) => id === view.selected) ?? part.vertices.at(0);
  const choices: GraphFocus[] = [
    { kind: "path" },
    { kind: "events" },
    focus.kind === "around" ? focus : { kind: "around", transaction: nearby?.transaction ?? 0 },
    ...hottestKeys.map(({ table, key }): GraphFocus => ({ kind: "key", table, key })),
    focus,
  ];
  const options = new Map(choices.map((choice) => [JSON.stringify(choice), focusName(choice)]));

  const isAround = focus.kind === "around";
  const [place, stride, total] = isAround ? [focus.transaction, 1, transactions] : [part.from, count, part.total];
  function moveTo(wanted: number): void {
    const to = Math.max(0, Math.min(wanted, total - 1));
    adjust({ expanded: [], selected: null, ...(isAround ? { focus: { ...focus, transaction: to } } : { from: to }) });
  }
  function moveToTyped(): void {
    if (typeof typed === "number" && typed - 1 !== place) moveTo(typed - 1);
    setTyped(null);
  }

  return (
    <Group gap="xs">
      <NativeSelect
        aria-label="Part to show"
        maw={230}
        value={JSON.stringify(focus)}
        data={[...options].map(([value, label]) => ({ value, label }))}
        onChange={(event) => follow(JSON.parse(event.target.value) as GraphFocus)}
      />
      <Group gap={4}>
        <ActionIcon
          variant="default"
          size={30}
          aria-label="Earlier"
          disabled={place === 0}
          onClick={() => moveTo(place - stride)}
        >
          <IconChevronLeft size={15} />
        </ActionIcon>
        <NumberInput
          aria-label={isAround ? "Transaction" : "First step shown"}
          w={68}
          hideControls
          min={1}
          allowDecimal={false}
          value={typed ?? place + 1}
          onValueChange={({ floatValue }, { source }) => String(source) === "event" && setTyped(floatValue ?? "")}
          onBlur={moveToTyped}
          onKeyDown={(event) => event.key === "Enter" && moveToTyped()}
        />
        <ActionIcon
          variant="default"
          size={30}
          aria-label="Later"
          disabled={place + stride >= total}
          onClick={() => moveTo(place + stride)}
        >
          <IconChevronRight size={15} />
        </ActionIcon>
      </Group>
      <NativeSelect
        aria-label="How many to show"
        value={count}
        data={[...new Set([...COUNTS, count])].map((size) => ({ value: String(size), label: `${size} at a time` }))}
        onChange={(event) => adjust({ count: Number(event.target.value) })}
      />
      {(whole || part.shortened) && (
        <Checkbox size="xs" label="Whole transactions" checked={whole} onChange={() => adjust({ whole: !whole })} />
      )}
      {expanded.length > 0 && (
        <Button variant="subtle" onClick={() => adjust({ expanded: [] })}>
          Collapse
        </Button>
      )}
    </Group>
  );
}

import { ActionIcon, Button, Group, Text } from "@mantine/core";
import { IconChevronLeft, IconChevronRight, IconZoomIn, IconZoomOut } from "@tabler/icons-react";
import type { ReactElement } from "react";
import { formatMoment } from "../../../common/chart/units.ts";
import { pan, zoom } from "./moves.ts";
import { useTimeline, type Timeline } from "./use-history.ts";
import { PRESETS, type Preset } from "./view.ts";

const MOVES = [
  { label: "Earlier", key: "Shift+←", Icon: IconChevronLeft, act: (timeline: Timeline) => pan(timeline, -1) },
  { label: "Zoom out", key: "−", Icon: IconZoomOut, act: (timeline: Timeline) => zoom(timeline, 2) },
  { label: "Zoom in", key: "+", Icon: IconZoomIn, act: (timeline: Timeline) => zoom(timeline, 1 / 2) },
  { label: "Later", key: "Shift+→", Icon: IconChevronRight, act: (timeline: Timeline) => pan(timeline, 1) },
];

/** Chooses the part of the run that all charts show. */
export function TimeBar(): ReactElement {
  const timeline = useTimeline();
  const { view, range, show } = timeline;
  const isZoomed = typeof view !== "string";
  const [from, to] = [range.fromAt, range.toAt].map((at) => formatMoment(at, (range.toAt - range.fromAt) / 3));
  return (
    <Group role="group" aria-label="Time range" gap="xs" wrap="nowrap" flex={1} miw={0}>
      <Button.Group>
        {(Object.keys(PRESETS) as Preset[]).map((preset) => (
          <Button
            key={preset}
            px={10}
            variant={preset === view ? "filled" : "default"}
            aria-pressed={preset === view}
            onClick={() => show(preset)}
          >
            {PRESETS[preset].label}
          </Button>
        ))}
      </Button.Group>
      <ActionIcon.Group>
        {MOVES.map(({ label, key, Icon, act }) => (
          <ActionIcon
            key={label}
            variant="default"
            size={30}
            aria-label={label}
            title={`${label} (${key} on a chart)`}
            onClick={() => act(timeline)}
          >
            <Icon size={15} />
          </ActionIcon>
        ))}
      </ActionIcon.Group>
      <Text size="xs" c="dimmed" truncate style={{ fontVariantNumeric: "tabular-nums" }}>
        {from} to {to}
        {!isZoomed && " · Drag across a chart to zoom"}
      </Text>
      {isZoomed && (
        <Button variant="subtle" flex="none" px={8} onClick={() => show(null)}>
          Reset zoom
        </Button>
      )}
    </Group>
  );
}

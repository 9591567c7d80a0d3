import { Group, Text } from "@mantine/core";
import type { ReactElement } from "react";
import { useCanvasColors, VERTEX_COLORS, type CanvasColors } from "../../../common/palette.ts";
import { VERTEX_RADIUS_PX as RADIUS } from "./tpg-geometry.ts";

/** How a vertex ended, or in a replay its state. No two differ by colour alone. */
export type Look =
  ("committed" | "followed" | "skipped" | "failed" | "undone") | ("blocked" | "ready" | "executed" | "aborted");

const DIAMOND = `M0 ${-RADIUS - 2}L${RADIUS + 2} 0L0 ${RADIUS + 2}L${-RADIUS - 2} 0Z`;

function drawings({ text, dimmed, fill, background, failure }: CanvasColors): Record<Look, ReactElement> {
  const dashed = <circle r={RADIUS} fill={background} stroke={dimmed} strokeWidth={1.5} strokeDasharray="3 3" />;
  const failed = <path d={DIAMOND} fill={failure} />;
  return {
    committed: <circle r={RADIUS} fill={fill} stroke={dimmed} strokeWidth={1.5} />,
    followed: <circle r={RADIUS} fill={text} />,
    skipped: dashed,
    failed,
    undone: <path d={DIAMOND} fill={background} stroke={failure} strokeWidth={2} />,
    blocked: dashed,
    ready: <circle r={RADIUS - 1} fill={background} stroke={VERTEX_COLORS.ready} strokeWidth={4} />,
    executed: (
      <>
        <circle r={RADIUS + 0.5} fill={VERTEX_COLORS.executed} />
        <path d="M-5 0L-1.5 3.5L5 -3.5" fill="none" stroke={background} strokeWidth={2.2} />
      </>
    ),
    aborted: failed,
  };
}

/** Drawn around the origin. */
export function useVertexMarks(): Record<Look, ReactElement> {
  return drawings(useCanvasColors());
}

export function MarkLegend({ items }: { items: readonly [Look, string][] }): ReactElement {
  const marks = useVertexMarks();
  return (
    <Group style={{ gap: "2px 12px" }}>
      {items.map(([look, meaning]) => (
        <Group key={look} gap={4} wrap="nowrap">
          <svg width={13} height={13} viewBox="-13 -13 26 26" aria-hidden>
            {marks[look]}
          </svg>
          <Text size="xs" c="dimmed" style={{ fontVariantNumeric: "tabular-nums" }}>
            {meaning}
          </Text>
        </Group>
      ))}
    </Group>
  );
}
